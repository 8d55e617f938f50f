"""Pieces of SQL that several writers and readers share."""

import sqlite3
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from games.store.records import Played

T = TypeVar("T")

LIST = "(SELECT value FROM json_each(?))"
_REPLAY_OF_SIDE = f"json_extract(played, '$[{Played.__struct_fields__.index('replay')}]')"
# For a row of `replays`: no leaderboard, recent daily or duel that someone awaits shows it.
IS_SPARE = f"""NOT EXISTS (SELECT 1 FROM scores WHERE replay = id AND keeps_replay)
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE replay = id AND course IS NOT NULL)
    AND id NOT IN (
        SELECT coalesce({_REPLAY_OF_SIDE}, '') FROM duel_sides
        WHERE duel IN (SELECT duel FROM duel_sides WHERE is_pending)
    )"""
OF_KNOWN_PLAYERS = "WHERE player IN (SELECT id FROM players)"
ERASED_NAME = "?"  # what others see in place of an erased player


class UnreadableError(ValueError):
    """One stored thing makes no sense. The rest of the database may be fine."""


def columns(count: int, first: int = 0) -> str:
    """The fields of a row that `run` has handed over."""
    return ", ".join(f"json_extract(value, '$[{index}]')" for index in range(first, count))


def run(db: sqlite3.Connection, statement: str, rows: Sequence[object]) -> list[str]:
    """Hand SQLite all rows as one JSON text: row by row, each would fight for the GIL."""
    if not rows:
        return []
    return [row[0] for row in db.execute(statement, [msgspec.json.encode(rows).decode()])]


def names_of(shape: type[msgspec.Struct]) -> str:
    """A struct's columns, in the order of its fields."""
    return ", ".join(shape.__struct_encode_fields__)


def insert(
    db: sqlite3.Connection, into: str, names: str, rows: Sequence[object], rest: str = "WHERE true"
) -> None:
    """`names` are the columns that each row begins with, and `rest` may use them."""
    each = (f"json_extract(value, '$[{n}]') AS \"{e}\"" for n, e in enumerate(names.split(", ")))
    run(
        db,
        f"{into} ({names}) SELECT * FROM (SELECT {', '.join(each)} FROM json_each(?)) {rest}",
        rows,
    )


def parse(text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, TypeError) as error:
        raise UnreadableError(str(error)) from None
