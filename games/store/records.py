"""What goes into the database and comes out of it."""

from datetime import date

from msgspec import Struct

from games.core.setup import Setup
from games.replay_file import Result
from games.store.rooms import RoomRecord


def day_of(wall: float) -> str:
    """The leaderboard's day changes at the server's local midnight."""
    return date.fromtimestamp(wall).isoformat()


class Profile(Struct):
    bests: dict[str, int] = {}  # by leaderboard: a score, or a time where that ranks
    current: dict[str, tuple[str, int | None]] = {}  # by title: the mode and size opened last
    best_matches: dict[str, str] = {}  # by leaderboard: the match that set the best
    is_named: bool = False  # they have chosen a name, or accepted the one that they were given


class PlayerRecord(Struct, array_like=True):
    id: str
    name: str
    guest: bool
    profile: Profile


class MatchRecord(Struct):
    id: str
    setup: Setup
    ms: int
    log: list[int]


class ReplayRecord(Struct, array_like=True):
    id: str
    owner: str
    match: str
    length: int
    ms: int
    players: list[Result]
    uploaded: bool = False


class Entry(Struct):
    variant: str
    player: str
    name: str
    score: int
    ms: int
    merit: int  # the higher, the better the rank
    made: float
    replay: str
    inhuman: bool


class PastSeries(Struct):
    day: str
    rounds: int
    standings: list[tuple[int, str, int]]  # place, name, points


class Batch(Struct):
    """Changes to write in one transaction."""

    players: list[PlayerRecord] = []
    matches: list[tuple[str, Setup]] = []
    progress: list[tuple[str, int, list[int]]] = []  # match, clock, new part of the log
    saves: list[tuple[str, str, str]] = []  # player, slot, match
    rooms: dict[str, RoomRecord | None] = {}  # None closes the room
    replays: list[ReplayRecord] = []
    entries: list[Entry] = []
    series: list[PastSeries] = []
    reviews: list[tuple[str, int, str]] = []  # replay, seat, JSON
    released: list[str] = []  # matches to delete, unless a replay needs them
    removed_players: list[str] = []
    removed_replays: list[str] = []
    removed_entries: list[tuple[str, str]] = []  # replay, period
    aged_s: int = 0  # more time that the server has run
    shrink: bool = False  # give some free pages back to the disk
