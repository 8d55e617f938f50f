"""What can be seen of a game of Tetris. Rows count from the top visible one, which is 0."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from games.core.game import View

Spin = Literal["mini", "full"] | None


class Dealt(Struct, frozen=True, gc=False):
    """A piece that waits."""

    kind: str
    color: str


class Falling(Dealt, frozen=True):
    """The piece in play."""

    cells: list[tuple[int, int]]


class Cleared(Struct, gc=False):
    """The rows that a piece cleared."""

    piece: int  # counted from 1
    rows: list[int]


class ModernCleared(Cleared):
    """A clear, with what made it worth more."""

    spin: Spin
    back_to_back: bool
    combo: int
    perfect: bool


class FinesseFault(Struct, gc=False):
    """A piece that took more presses than it needed."""

    presses: int
    keys: list[int]  # the shorter way


class TetrisPublicView(View):
    """What others see of a game."""

    board: list[str]
    piece: Falling | None
    lines: int


class ModernPublicView(TetrisPublicView):
    """What others see of a modern game."""

    garbage: int


class TetrisView(TetrisPublicView):
    """What the player sees of a game."""

    next: list[Dealt]
    pieces: int
    clear: Cleared | None


class ModernView(TetrisView):
    """What the player sees of a modern game."""

    garbage: int
    ghost: list[tuple[int, int]]
    above: list[str]
    hold: Dealt | None
    can_hold: bool
    level: int
    goal_lines: int | None
    goal_ms: int | None
    combo: int
    back_to_backs: int
    later: str | UnsetType = UNSET  # the rest of a given queue, in zen and in an exercise
    finesse: FinesseFault | UnsetType = UNSET  # of the last piece, in zen


class Placement(View):
    """Where the piece would be."""

    cells: list[tuple[int, int]]
    ghost: list[tuple[int, int]]
