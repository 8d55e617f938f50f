"""What the server sends. static/js/messages.d.ts is generated from these."""

from typing import Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from games.core.game import Status, View
from games.core.performance import Performance
from games.core.result import Unrated, Withdrawal
from games.core.round_events import Event, Figures
from games.core.stats import Stats
from games.store.records import Notice

Phase = Literal["waiting", "countdown", "playing", "finished"]
LeaveReason = Literal["asked", "away", "idle", "closed", "removed"]

Row = TypeVar("Row", bound=Struct)


class Outgoing(Struct, tag=str.lower, gc=False):
    """Anything that the server sends."""


class WithView(Generic[Row]):
    """Sent as one object, with the fields of both."""

    __slots__ = ("encoded", "row", "view")

    def __init__(self, row: Row, view: View) -> None:
        self.row = row
        self.view = view
        self.encoded = b""  # kept, since many sockets' messages may hold it


class NoBoard(View):
    """The view of a member who has no game in the round."""

    board: tuple[()] = ()


class Daily(Struct, gc=False):
    """The day that a daily is of."""

    day: str
    is_past: bool
    par: int | None


class Challenge(Struct, gc=False):
    """The result to beat."""

    replay: str
    name: str
    score: int
    ms: int
    turns: int
    won: bool
    progress: int
    had_help: bool
    verdict: Literal["won", "lost", "tied"] | None = None


class Duel(Struct, gc=False):
    """How the duel of this game stands."""

    id: str
    name: str  # the other player's
    handle: str
    is_first: bool
    is_attempt: bool  # this very game counts, and is not over
    turn: Literal["you", "them"] | None
    verdict: Literal["won", "lost", "tied"] | None
    results: list[Performance]  # with the verdict: the player's own, and the other's


class Exercise(Struct, gc=False):
    """How an exercise stands."""

    id: str
    source: Literal["lesson", "tactic", "mistake", "review", "drill", "guide"]
    goal: str
    amount: int
    rules: tuple[str, ...]
    outline: tuple[str, ...]
    turns_left: int
    shown: bool
    rating: int | None
    own_rating: int | None = None  # the player's, at a tactic
    is_first_rating: bool = False  # so its change is from a number that they never saw
    change: int | None = None  # that this try has made to it
    stake: int | None = None  # what a miss would cost, while the try is rated
    is_begun: bool = False  # so that leaving is a miss
    theme: str | None = None  # that the player asked for
    tries: int = 0  # at a drill, lately and without hints
    successes: int = 0  # among those
    fade: float = 0  # of the outline, up to 1
    shuffled: str | None = None  # of a task that has a queue: its id with other orders
    verdict: Literal["solved", "failed"] | None = None
    failure: str | None = None  # a word for what went wrong


class RivalRow(Struct, gc=False):
    """An earlier result as far as the player has come, or the player's own."""

    place: int | None
    name: str
    you: bool
    value: int  # the score; or the lines, where time ranks
    solved_in: int | None  # moves or milliseconds, where those rank


class Split(Struct, gc=False):
    """The time at which a game had so many lines, beside the best."""

    lines: int
    ms: int
    best_ms: int | None


class Snapshot(Outgoing):
    """How a player's game stands. It is sent together with the game's view."""

    game: str
    mode: str
    status: Status | Literal["paused"] = "ready"
    finished: bool = False
    ranked: bool = False
    score: int = 0
    best: int = 0
    best_ms: int | UnsetType | None = UNSET
    ms: int | UnsetType = UNSET
    replay: str | UnsetType = UNSET
    seed: str | UnsetType = UNSET
    record: bool | UnsetType = UNSET
    figures: tuple[str, ...] = ()  # those to show, the leading one first
    kind: str | UnsetType = UNSET  # of a solo game
    assisted: bool | UnsetType = UNSET
    hinted: bool | UnsetType = UNSET
    withdrawn: Withdrawal | UnsetType = UNSET
    earlier_best: int | UnsetType = UNSET  # that this game has beaten
    daily: Daily | UnsetType = UNSET
    challenge: Challenge | UnsetType | None = UNSET  # null once its replay has been cleared out
    duel: Duel | UnsetType | None = UNSET  # null once its other player is gone
    rivals: list[RivalRow] | UnsetType = UNSET
    splits: list[Split] | UnsetType = UNSET
    stats: Stats | UnsetType = UNSET
    exercise: Exercise | UnsetType = UNSET


class Contender(Struct, gc=False):
    """One seat of a match, as others see it."""

    name: str
    status: Status
    score: int
    place: int | None


class ReplaySeat(Contender):
    """One seat of a replay."""

    figures: list[tuple[str, int]]  # each name and value, with the one that ranks the mode first


class MemberRow(Contender):
    """One member of a room."""

    id: int
    standing: int | None
    ready: bool
    away: bool
    left: bool
    in_round: bool
    seat: int | None
    attack: int
    wins: int
    bot: int | None
    look: int  # picks their colour and mark, from 0 to 55
    team: int | None
    points: int
    shield: int
    sitting_out: bool
    figures: Figures | None  # in the round that is shown
    series_wins: int
    side: int | None  # their team in the round that is shown, if that is played in teams
    starting: bool  # they play in the round that starts or resumes next
    rating: int | None
    follows_host: bool  # a bot that plays at the host's rating
    leading: bool  # one of the few whom a big screen shows large, in a large field
    leaving: bool  # the host has removed them, from the end of this round
    withdrawn: Withdrawal | None  # why their game in the round that is shown was ended for them


class SeriesState(Struct, gc=False):
    """How far a series has come."""

    rounds: int
    played: int
    over: bool


class RatingChange(Struct):
    """A player's rating after a round or a tactic."""

    rating: int
    change: int
    uncertain: bool


class Line(Struct):
    """One member's part in a result."""

    id: int
    name: str
    look: int
    bot: int | None
    team: int | None
    place: int
    points: int
    figures: Figures
    seat: int | None = None  # in the round's replay
    rating: RatingChange | None = None
    withdrawn: Withdrawal | None = None


class Verdict(Struct):
    """Who won a round or a series: one member, one team, or several who tied."""

    kind: Literal["member", "team", "tie"]
    winners: list[int]  # their ids
    team: int | None = None


class RoundResult(Struct):
    """How a round ended. Its lines are in order of place, with the points that it gave."""

    game: str
    mode: str
    replay: str
    lines: list[Line]
    decided_by: str | None = None
    superseded: bool = False  # a new series has begun since
    unrated: Unrated | None = None


class Removed(Struct, gc=False):
    """A player whom the host keeps out."""

    id: int
    name: str


class Room(Outgoing):
    """How a room stands."""

    code: str
    game: str
    mode: str
    phase: Phase
    rounds: int
    host: int | None
    watchers: int
    players: list[WithView[MemberRow]]
    next_mode: str  # another than `mode` while a mix shows its results
    mix: bool = False
    teams: bool = False
    balance: bool = False
    listed: bool = True
    locked: bool = False
    manual: bool = False
    series: SeriesState | None = None
    result: RoundResult | None = None  # of the last round, until the next countdown
    verdict: Verdict | None = None  # of that result
    series_verdict: Verdict | None = None  # once the series is over
    can_start: bool = False  # by the host, who would be ready unless they sit out
    against_computer: bool = False
    table: list[Line] = []  # by points, with each member's total; empty while a round is under way
    events: list[Event] = []  # of the last few seconds
    removed: list[Removed] = []
    goal_ms: int | UnsetType | None = UNSET
    starts_in: int | UnsetType = UNSET
    ms: int | UnsetType = UNSET
    replay: str | UnsetType | None = UNSET


class You(Struct, gc=False):
    """Which of a `Room`'s players its reader is."""

    you: int | None


class Left(Outgoing):
    """Says that the socket is out of its room."""

    code: str
    reason: LeaveReason


class Moved(Outgoing):
    """Says that the room now plays the other title."""

    game: str
    code: str


class SignedOut(Outgoing, tag="signed_out"):
    """Says that this device is a new player, by another device's doing."""

    reason: Notice


class HasNews(Outgoing, tag="news"):
    """Says that the page should ask what has happened to its player."""


class Missed(Outgoing):
    """Says that the player has left a rated tactic, and what that did to their rating."""

    rating: int
    change: int
    is_first_rating: bool


class Hint(Outgoing):
    """What the computer would do."""

    keys: list[int]
    cells: list[tuple[int, int]] | UnsetType = UNSET


class Frame(Outgoing):
    """Every game of a replay at one moment."""

    ms: int
    inputs: int
    players: list[WithView[ReplaySeat]]


class SavedGame(Struct, gc=False):
    """The game that a message would have replaced."""

    id: str
    score: int
    finished: bool
    ranked: bool


class Error(Outgoing):
    """Why a message was refused."""

    code: str
    message: str
    game: str | UnsetType = UNSET
    mode: str | UnsetType = UNSET
    saved: WithView[SavedGame] | UnsetType = UNSET


class Pong(Outgoing):
    """The answer to a ping."""


class Busy(Outgoing):
    """Says that a long load goes on."""
