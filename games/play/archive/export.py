"""All that is stored of a player, as one JSON text, written a part at a time."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import msgspec
from msgspec.structs import asdict, replace

from games.core.setup import SetupError
from games.play.archive.desk import Desk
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
    desk: Desk, player: str, name: str, bests: dict[str, int], controls: Controls
) -> Iterator[bytes]:
    head = {"format": FORMAT, "name": name, "bests": bests, "controls": controls}
    yield msgspec.json.encode(head | desk.ask(player, partial(_lists, player)))[:-1]
    yield from _field("games", _games(desk, player))
    saves = desk.ask(
        player, lambda reader: reader.belongings.saves(player) + reader.belongings.clashes(player)
    )
    yield from _field("saved", _each(desk, player, _saved_game, (each.match for each in saves)))
    replays = desk.ask(player, lambda reader: reader.belongings.replay_ids(player))
    yield from _field("replays", _each(desk, player, Reader.replay, replays))
    yield b"}\n"


def _lists(player: str, reader: Reader) -> dict[str, object]:
    shown = ("title", "day", "won", "score", "ms", "turns", "replay")
    attempts = map(asdict, reader.dailies.attempts_of(player))
    return {
        "dailies": [{name: each[name] for name in shown} for each in attempts],
        "entries": reader.belongings.entries(player),
        "devices": [each.label for each in reader.belongings.devices(player)],
    }


def _saved_game(reader: Reader, match_id: str) -> MatchRecord:
    """Without its seed, which would tell what is to come, unless the player chose that."""
    match = reader.match(match_id)
    if match.setup.day or not match.setup.practice:
        match.setup = replace(match.setup, seed="")
    return match


def _games(desk: Desk, player: str) -> Iterator[bytes]:
    def part(before: int | None, reader: Reader) -> list[Played]:
        return reader.history.page(player, before, GAMES_PER_PART)

    before = None
    while games := desk.ask(player, partial(part, before)):
        yield msgspec.json.encode(list(map(game_as_json, games)))[1:-1]
        before = games[-1].number


def _each(
    desk: Desk, player: str, read: Callable[[Reader, str], object], ids: Iterable[str]
) -> Iterator[bytes]:
    def encoded(wanted: str, reader: Reader) -> bytes:
        try:
            return msgspec.json.encode(read(reader, wanted))
        except (UnreadableError, SetupError):
            return b"null"

    return (part for each in ids if (part := desk.ask(player, partial(encoded, each))) != b"null")


def _field(name: str, parts: Iterator[bytes]) -> Iterator[bytes]:
    yield b',\n"%b":[' % name.encode()
    for index, part in enumerate(parts):
        yield b",\n" * (index > 0) + part
    yield b"]"
