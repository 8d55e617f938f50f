"""What the server sends. static/js/messages.d.ts is generated from these."""

from typing import Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from games.core.game import Status, View
from games.store.rooms import Withdrawal

Phase = Literal["waiting", "countdown", "playing", "finished"]
Parting = Literal["asked", "away", "idle", "closed"]

Row = TypeVar("Row", bound=Struct)


class Outgoing(Struct, tag=str.lower, gc=False):
    pass


class WithView(Generic[Row]):
    """Sent as one object, with the fields of both."""

    __slots__ = ("row", "view")

    def __init__(self, row: Row, view: View) -> None:
        self.row = row
        self.view = view


class NoBoard(View):
    board: tuple[()] = ()


class Snapshot(Outgoing):
    """Sent together with a game's view."""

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
    assisted: bool | UnsetType = UNSET
    withdrawn: Withdrawal | UnsetType = UNSET


class Contender(Struct, gc=False):
    name: str
    status: Status
    score: int
    place: int | None


class MemberRow(Contender):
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


class Room(Outgoing):
    code: str
    game: str
    mode: str
    phase: Phase
    rounds: int
    host: int | None
    watchers: int
    players: list[WithView[MemberRow]]
    goal_ms: int | UnsetType | None = UNSET
    starts_in: int | UnsetType = UNSET
    ms: int | UnsetType = UNSET
    replay: str | UnsetType | None = UNSET


class You(Struct, gc=False):
    """The part of `Room` that differs between its readers."""

    you: int | None


class Left(Outgoing):
    code: str
    reason: Parting


class Hint(Outgoing):
    keys: list[int]
    cells: list[tuple[int, int]] | UnsetType = UNSET


class Frame(Outgoing):
    ms: int
    inputs: int
    players: list[WithView[Contender]]


class Error(Outgoing):
    code: str
    message: str
    game: str | UnsetType = UNSET
    mode: str | UnsetType = UNSET


class Pong(Outgoing):
    pass


class Busy(Outgoing):
    pass
