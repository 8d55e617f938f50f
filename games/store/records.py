"""What goes into the database and comes out of it."""

from datetime import date
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import UNSET, Meta, Struct, UnsetType, convert, field, json
from msgspec.structs import asdict, replace

from games.core.exercise import Exercise
from games.core.performance import Performance
from games.core.progress_curve import ProgressCurve
from games.core.rating import Rating
from games.core.result import Withdrawal
from games.core.setup import Setup
from games.replay_file import ReplayPlayer
from games.store.rooms import RoomRecord


def day_of(wall: float) -> str:
    """The leaderboard's day changes at the server's local midnight."""
    return date.fromtimestamp(wall).isoformat()


ROUNDS_TO_BE_SURE = 10

Wait = Annotated[int, Meta(ge=0, le=1000)]

# What another device, or the server's owner, did to this device's player.
Notice = Literal["signed_out", "erased", "removed"]


class Controls(Struct, forbid_unknown_fields=True, rename="camel"):
    """A player's keys and timing, under the page's names. What is unset has never been chosen."""

    delay: Wait | UnsetType = UNSET
    repeat: Wait | UnsetType = UNSET
    soft_drop: Wait | UnsetType = UNSET
    das_cut: Wait | UnsetType = UNSET
    bindings: dict[str, dict[str, list[str]]] = {}  # by title, then by action

    def over(self, older: "Controls") -> "Controls":
        chosen = {name: value for name, value in asdict(self).items() if value is not UNSET}
        return replace(older, **chosen | {"bindings": older.bindings | self.bindings})


class News(Struct, frozen=True):
    """What has happened to a player without a device's doing."""

    kind: Literal["secret_used", "link_used", "name_reset"]
    subject: str = ""  # the device that came


class Profile(Struct):
    """What is stored of a player besides their name, as one JSON text."""

    bests: dict[str, int] = {}  # by leaderboard: a score, or a time where that ranks
    current: dict[str, tuple[str, int | None]] = {}  # by title: the mode and size opened last
    best_matches: dict[str, str] = {}  # by leaderboard: the match that set the best
    is_named: bool = False  # they have chosen a name, or accepted the one that they were given
    side_slots: dict[str, str] = {}  # by title: the slot of a current game that is no mode's own
    earlier_bests: dict[str, int] = {}  # by leaderboard: what the best match beat
    best_splits: dict[str, list[int]] = {}  # by leaderboard: the times on the way to the best
    earlier_splits: dict[str, list[int]] = {}  # the same, of the best before it
    # By leaderboard: the devices whose cookie is from before a reset.
    stale_cookies: dict[str, list[str]] = {}
    controls: Controls = field(default_factory=Controls)
    was_offered_secret: bool = False
    news: dict[str, list[News]] = {}  # by device, until it is told
    notice: Notice | None = None  # until a page has shown it

    def copy(self) -> "Profile":
        """For a batch, which is written while play goes on."""
        return json.decode(json.encode(self), type=Profile)


class PlayerRecord(Struct, array_like=True):
    """A row of `players`."""

    id: str
    name: str
    guest: bool
    profile: Profile
    visited: int = 0


class MatchRecord(Struct):
    """A stored match with its whole log."""

    id: str
    setup: Setup
    ms: int
    log: list[int]


class ReplayRecord(Struct, array_like=True):
    """A row of `replays`."""

    id: str
    match: str
    length: int
    ms: int
    players: list[ReplayPlayer]
    uploaded: bool = False


class ReviewRecord(Struct, array_like=True):
    """A row of `reviews`, and what its player's history keeps of it."""

    replay: str
    seat: int
    text: str  # as JSON
    version: int
    exercises: dict[str, Exercise]  # its turning points, by id
    accuracy: float | None  # None for a game with undo or hints
    habits: dict[str, int]  # the heaviest is what the review said to practise
    at: int


class ExerciseResult(Struct, array_like=True, gc=False):
    """How one player has done at one exercise."""

    player: str
    exercise: str
    tries: int = 0
    solved: bool = False
    at: int = 0  # of the last try
    recent: str = ""  # at a drill: the newest tries, oldest first, each a 1 or a 0


class RatingRecord(Struct, frozen=True):
    """A player's rating at one title's rounds, or at its tactics."""

    rating: Rating = Rating()
    count: int = 0  # of the rounds or tries that it rests on

    @property
    def shown(self) -> int | None:
        return self.rating.shown if self.count else None

    @property
    def is_uncertain(self) -> bool:
        return self.count < ROUNDS_TO_BE_SURE


class Entry(Struct):
    """A result that is offered to a leaderboard."""

    leaderboard: str = field(name="variant")
    player: str
    name: str
    score: int
    ms: int
    merit: int  # the higher, the better the rank
    made: float
    replay: str
    inhuman: bool


class LeaderboardRow(Struct):
    """A line of a leaderboard, or of a day's table."""

    player: str
    name: str
    score: int
    ms: int
    replay: str | None
    inhuman: bool
    made: float
    merit: int
    turns: int | None = None  # of a daily
    won: bool | None = None  # the same
    open_match: str | None = None  # of a daily attempt that is not over
    handle: str | None = None  # while the server knows the player

    @property
    def is_unfinished(self) -> bool:
        return self.open_match is not None


class Save(Struct, array_like=True):
    """Which match a player has in a slot, and what the hall says of it."""

    player: str
    slot: str = field(name="variant")
    match: str
    is_open: bool  # begun, and not finished
    score: int | None
    touched: int


class Played(Struct, array_like=True):
    """One player's finished game or round."""

    player: str
    number: int  # rises; the database gives it
    at: int | None
    title: str
    mode: str
    size: int | None
    match: str
    replay: str | None
    ranked: bool
    won: bool
    score: int
    ms: int
    turns: int | None
    progress: int | None = field(name="reach")
    seat: int
    seats: int
    place: int | None
    beat: int  # bit n: they came before a bot of level n
    lost_to: int
    accuracy: float | None = None  # once it has been reviewed
    habits: str | None = None  # the same, as JSON
    rival_place: int | None = None  # the place, if the round counts between rivals
    team: int | None = None
    bots: str | None = None  # their names
    series_round: int | None = None
    series_length: int | None = None
    rating_change: int | None = None  # once the rating has settled
    withdrawn: Withdrawal | None = None

    @property
    def performance(self) -> Performance:
        return Performance(self.won, self.score, self.ms, self.turns or 0, self.progress or 0)


class HistoryRow(Struct):
    """A finished game as `/api/me` and the download show it."""

    game: str
    mode: str
    size: int | None
    score: int
    ms: int
    turns: int | None
    ranked: bool
    won: bool
    place: int | None
    players: int
    replay: str | None
    at: int | None
    accuracy: float | None

    @classmethod
    def of(cls, played: Played) -> Self:
        named = {"game": played.title, "players": played.seats}
        return convert(asdict(played) | named, cls, strict=False)


class Attempt(Struct, array_like=True):
    """A player's ranked game of one daily."""

    title: str
    day: str
    player: str
    name: str
    match: str
    began: float
    won: bool = False
    score: int = 0
    ms: int = 0
    turns: int = 0
    merit: int = 0
    inhuman: bool = False
    replay: str | None = None  # once it is over
    curve: ProgressCurve | None = field(default=None, name="course")


DuelEnding = Literal["counted", "declined", "lapsed"]


class NewDuel(Struct, array_like=True):
    """A duel that has just been asked for."""

    id: str
    rules: str
    title: str
    due: int
    players: tuple[str, str]  # by seat


class DuelAttempt(Struct, frozen=True):
    """How one player's game of a duel stands."""

    duel: str
    seat: int
    played: Played
    curve: ProgressCurve
    is_over: bool


class Deal(Struct, array_like=True):
    """Which seed a day's daily has, and its par."""

    title: str
    day: str
    number: int  # how many seeds were passed over
    par: int | None


class Device(Struct, array_like=True):
    """One session cookie, by its hash, and the player that it is."""

    id: str
    player: str
    label: str
    paired: int = 0


class SeriesLine(NamedTuple):
    """One member's total in a series."""

    place: int
    player: str | None
    name: str
    points: int
    handle: str | None = None  # once it is read


class PastSeries(Struct):
    """A series that was played to its end."""

    day: str
    rounds: int
    lines: list[SeriesLine]


class MonthLine(NamedTuple):
    """One player's points in a month."""

    player: str | None
    name: str
    points: int
    handle: str | None


class Batch(Struct):
    """Changes to write in one transaction."""

    players: list[PlayerRecord] = []
    matches: list[tuple[str, Setup]] = []
    progress: list[tuple[str, int, list[int]]] = []  # match, clock, new part of the log
    saves: list[Save] = []
    rooms: dict[str, RoomRecord | None] = {}  # None closes the room
    replays: list[ReplayRecord] = []
    replay_players: list[tuple[str, str, int | None]] = []  # replay, player, seat if they played
    entries: list[Entry] = []
    history: list[Played] = []
    # For older history: player, number, and its replay's ranked, ms, turns, progress.
    history_details: list[tuple[str, int, bool, int, int, int | None]] = []
    attempts: list[Attempt] = []
    deals: list[Deal] = []
    duels: list[NewDuel] = []
    duel_attempts: list[DuelAttempt] = []
    declined_duels: list[tuple[str, int]] = []  # id, date
    overdue_duels: list[tuple[str, int]] = []  # the same
    seen_duels: list[tuple[str, str]] = []  # id, player
    duel_blocks: dict[tuple[str, str], bool] = {}  # by player and other: whether there is one
    removed_duels: list[str] = []
    dropped_saves: list[tuple[str, str]] = []  # player, slot
    devices: list[Device] = []
    secret_words: dict[str, str | None] = {}  # by player, the hash; None removes it
    used_codes: list[str] = []
    merged_players: list[tuple[str, str]] = []  # from, into
    settled_clashes: list[tuple[str, bool]] = []  # the match that waits, and whether it is kept
    reset_names: list[tuple[str, str, str]] = []  # player, old name, and the new one for every copy
    erased_players: list[str] = []  # with their entries and replays
    series: list[PastSeries] = []
    reviews: list[ReviewRecord] = []
    exercise_results: list[ExerciseResult] = []
    tactic_ratings: list[tuple[str, float, float]] = []  # id, mean, deviation
    ratings: list[tuple[str, str, float, float, int]] = []  # player, pool, rating, count
    round_points: list[tuple[str, str, int]] = []  # day, player, points
    ended_months: list[tuple[str, list[MonthLine]]] = []
    released: list[str] = []  # matches to delete, unless a replay needs them
    removed_players: list[str] = []
    removed_replays: list[str] = []
    removed_entries: list[tuple[str, str]] = []  # replay, period
    unshown_entries: list[tuple[str, str]] = []  # the same
    old_days: list[tuple[str, str]] = []  # title, day
    aged_s: int = 0  # more time that the server has run
    shrink: bool = False  # give some free pages back to the disk
