"""All that is stored of a player, as one JSON text, written a part at a time."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

import msgspec

from games.core.setup import SetupError
from games.play.runtime.threaded_reader import ThreadedReader
from games.store.player_tables import PLAYER_TABLES, PlayerTable, Row
from games.store.reader import Reader
from games.store.sql import UnreadableError

FORMAT = "tilehall-player"
ROWS_PER_PART = 200


def export(reader: ThreadedReader, player: str, profile: dict[str, object]) -> Iterator[bytes]:
    """`profile` has the fields that come before the tables."""
    yield msgspec.json.encode({"format": FORMAT, **profile})[:-1]
    for field, tables in groupby(PLAYER_TABLES, lambda table: table.export_as):
        yield b',\n"%b":[' % field.encode()
        parts = (part for table in tables for part in _parts(reader, player, table) if part)
        for index, part in enumerate(parts):
            yield b",\n" * (index > 0) + part
        yield b"]"
    yield b"}\n"


def _parts(reader: ThreadedReader, player: str, table: PlayerTable) -> Iterator[bytes]:
    rows = reader.query(player, lambda each: each.rows_of(player, table.name))
    step = 1 if table.is_large else ROWS_PER_PART
    for start in range(0, len(rows), step):
        yield reader.query(player, partial(_encoded, table, rows[start : start + step]))


def _encoded(table: PlayerTable, rows: list[Row], reader: Reader) -> bytes:
    with suppress(UnreadableError, SetupError):
        items = (table.export(reader, row) for row in rows)
        return msgspec.json.encode([each for each in items if each is not None])[1:-1]
    return b""
