"""A piece as it was played, and as it is judged."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from games.core.review import Judgement, Move
from games.tetris.bot.observation import TetrisObservation
from games.tetris.views import Spin

LARGEST_COUNTED_LOSS = 0.25  # or one fatal piece would decide the accuracy of a short game

Aim = Literal["attack", "lines", "dig"]


class PlayedPiece(Move):
    """Where a piece locked, and how it got there."""

    observation: TetrisObservation  # as it appeared
    after_hold: TetrisObservation | None  # if it was held
    aim: Aim
    kind: str
    cells: list[tuple[int, int]]  # as the visible board numbers them
    spin: Spin
    presses: int
    shortest: tuple[int, ...] | None


class LaterPiece(Struct):
    """One that follows the better piece. Rows that were cleared meanwhile are left in."""

    kind: str
    cells: list[tuple[int, int]]


class JudgedPiece(Judgement, kw_only=True):
    """How good a piece's place was, and its keys."""

    kind: str
    cells: list[tuple[int, int]]
    best_kind: str
    best_cells: list[tuple[int, int]]
    presses: int | None  # None where finesse is not judged, as are the next two
    least_presses: int | None
    least_keys: tuple[int, ...] | None
    holes: tuple[int, int]  # before it and after it, garbage aside
    garbage_cleared: int
    blame: Literal["holes", "digging"] | None  # what it did worse than the better piece
    rows_lost: float  # by that
    hold_gain: float  # the rows by which hold had the better piece, if it was not used
    sequel: list[LaterPiece] | UnsetType = UNSET  # of a turning point
    paid_off: int | UnsetType = UNSET  # of what looked like a fault: the move that it set up
