"""A piece as it was played, and as it is judged."""

from typing import Literal

from games.core.review import Judgement, Move
from games.tetris.bot.observation import TetrisObservation
from games.tetris.views import Spin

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


class JudgedPiece(Judgement, kw_only=True):
    """How good a piece's place was, and its keys."""

    kind: str
    cells: list[tuple[int, int]]
    best_kind: str
    best_cells: list[tuple[int, int]]
    presses: int | None  # None where finesse is not judged, as are the next two
    least_presses: int | None
    least_keys: tuple[int, ...] | None
