"""What can be seen of a game of Tetris. Rows count from the top visible one, which is 0."""

from typing import Literal

from msgspec import Struct

from games.core.game import View

Spin = Literal["mini", "full"] | None


class Dealt(Struct, frozen=True, gc=False):
    kind: str
    color: str


class Falling(Dealt, frozen=True):
    cells: list[tuple[int, int]]


class Cleared(Struct, gc=False):
    piece: int  # counted from 1
    rows: list[int]


class ModernCleared(Cleared):
    spin: Spin
    back_to_back: bool
    combo: int
    perfect: bool


class TetrisPublicView(View):
    board: list[str]
    piece: Falling | None
    lines: int


class ModernPublicView(TetrisPublicView):
    garbage: int


class TetrisView(TetrisPublicView):
    next: list[Dealt]
    pieces: int
    clear: Cleared | None


class ModernView(TetrisView):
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


class Placement(View):
    """Where the piece would be."""

    cells: list[tuple[int, int]]
    ghost: list[tuple[int, int]]
