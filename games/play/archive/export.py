"""All that is stored of a player, as one JSON text, written a part at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from games.core.setup import SetupError
from games.play.threaded_reader import ThreadedReader
from games.store.reader import Reader
from games.store.records import Controls, MatchRecord, Played
from games.store.sql import UnreadableError

FORMAT = "tilehall-player"
GAMES_PER_PART = 200


def game_as_json(played: Played) -> dict[str, object]:
    return {
        "game": played.title,
        "mode": played.mode,
        "size": played.size,
        "score": played.score,
        "ms": played.ms,
        "turns": played.turns,
        "ranked": bool(played.ranked),
        "won": bool(played.won),
        "place": played.place,
        "players": played.seats,
        "replay": played.replay,
        "at": played.at,
    }


def export(
    threaded_reader: ThreadedReader,
    player: str,
    name: str,
    bests: dict[str, int],
    controls: Controls,
) -> Iterator[bytes]:
    head = {"format": FORMAT, "name": name, "bests": bests, "controls": controls}
    yield msgspec.json.encode(head | threaded_reader.query(player, partial(_lists, player)))[:-1]
    yield from _field("games", _games(threaded_reader, player))
    saves = threaded_reader.query(
        player, lambda reader: reader.player_data.saves(player) + reader.player_data.clashes(player)
    )
    yield from _field(
        "saved", _each(threaded_reader, player, _saved_game, (each.match for each in saves))
    )
    replays = threaded_reader.query(player, lambda reader: reader.player_data.replay_ids(player))
    yield from _field("replays", _each(threaded_reader, player, Reader.replay, replays))
    yield b"}\n"


def _lists(player: str, reader: Reader) -> dict[str, object]:
    shown = ("title", "day", "won", "score", "ms", "turns", "replay")
    attempts = map(asdict, reader.dailies.attempts_of(player))
    return {
        "dailies": [{name: each[name] for name in shown} for each in attempts],
        "entries": reader.player_data.entries(player),
        "devices": [each.label for each in reader.player_data.devices(player)],
    }


def _saved_game(reader: Reader, match_id: str) -> MatchRecord:
    """Without its seed, which would tell what is to come, unless the player chose that."""
    match = reader.match(match_id)
    if match.setup.day or not match.setup.practice:
        match.setup = replace(match.setup, seed="")
    return match


def _games(threaded_reader: ThreadedReader, player: str) -> Iterator[bytes]:
    def part(before: int | None, reader: Reader) -> list[Played]:
        return reader.history.page(player, before, GAMES_PER_PART)

    before = None
    while games := threaded_reader.query(player, partial(part, before)):
        yield msgspec.json.encode(list(map(game_as_json, games)))[1:-1]
        before = games[-1].number


def _each(
    threaded_reader: ThreadedReader,
    player: str,
    read: Callable[[Reader, str], object],
    ids: Iterable[str],
) -> Iterator[bytes]:
    def encoded(wanted: str, reader: Reader) -> bytes:
        try:
            return msgspec.json.encode(read(reader, wanted))
        except (UnreadableError, SetupError):
            return b"null"

    return (
        part
        for each in ids
        if (part := threaded_reader.query(player, partial(encoded, each))) != b"null"
    )


def _field(name: str, parts: Iterator[bytes]) -> Iterator[bytes]:
    yield b',\n"%b":[' % name.encode()
    for index, part in enumerate(parts):
        yield b",\n" * (index > 0) + part
    yield b"]"
