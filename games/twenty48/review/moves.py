"""A slide as it was played, and as it is judged."""

from msgspec import UNSET, UnsetType

from games.core.review import Judgement, Move
from games.twenty48.solver.observation import Twenty48Observation


class PlayedSlide(Move):
    """A slide, and the tile that came after it."""

    observation: Twenty48Observation
    key: int
    after: bytes  # the board with its new tile


class JudgedSlide(Judgement, kw_only=True):
    """How good a slide was."""

    code: int
    best: int
    values: dict[int, float]  # by key: its worth as a share of the best slide's
    unlucky: bool = False  # it was sound, and the new tile spoiled it
    board: list[tuple[int, ...]] | UnsetType = UNSET  # of a fault: after it, before the new tile
    best_board: list[tuple[int, ...]] | UnsetType = UNSET
