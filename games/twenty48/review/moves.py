"""A slide as it was played, and as it is judged."""

from msgspec import UNSET, Struct, UnsetType

from games.core.review import Judgement, Move
from games.twenty48.solver.observation import Twenty48Observation


class PlayedSlide(Move):
    """A slide, and the tile that came after it."""

    observation: Twenty48Observation
    key: int
    after: bytes  # the board with its new tile


class Evidence(Struct):
    """How often one thing went wrong, when both slides were played on."""

    runs: int
    slides: int  # in each run
    is_fatal: bool  # the game ended; or else the largest tile was out of its corner at the end
    own: int
    better: int


class JudgedSlide(Judgement, kw_only=True):
    """How good a slide was."""

    code: int
    best: int
    values: dict[int, float]  # by key: its worth as a share of the best slide's
    ahead: float  # the outlook after the best slide
    doubt: float  # what it gave up by the hint's judge alone
    home: int | None  # where the coach took the player's corner to be
    evidence: Evidence | UnsetType = UNSET  # of a fault that was played out
    unlucky: bool = False  # it was sound, and the new tile spoiled it
    board: list[tuple[int, ...]] | UnsetType = UNSET  # of a fault: after it, before the new tile
    best_board: list[tuple[int, ...]] | UnsetType = UNSET
