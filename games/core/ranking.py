"""What makes one result better than another: its score, its time or its moves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from games.core.performance import Performance

_HUGE = 10**9  # above any time, and above any score of a game that is ranked by moves


@dataclass(frozen=True)
class Ranking:
    """One way to compare results."""

    name: Literal["score", "time", "moves"]
    merit: Callable[[Performance], int]  # the higher, the better; it is stored with each entry
    cost: Callable[[Performance], int | None]  # what reaching the goal took, where that ranks
    running_figure: Callable[[Performance], int]  # what is compared until then
    keeps_best: bool = True

    @property
    def lower_is_better(self) -> bool:
        return self.name != "score"

    def figure(self, result: Performance) -> int | None:
        """What a best or a plot shows. It is None for a goal that was not reached."""
        return self.cost(result) if self.lower_is_better else result.score

    def beats(self, figure: int, best: int) -> bool:
        """A figure of 0 is no result."""
        return figure < best if self.lower_is_better and figure and best else figure > best

    def better(self, one: int, other: int) -> int:
        return one if self.beats(one, other) else other


BY_SCORE = Ranking(
    "score",
    merit=lambda result: result.score,
    cost=lambda result: None,
    running_figure=lambda result: result.score,
)
BY_TIME = Ranking(
    "time",
    merit=lambda result: -result.ms if result.won else result.progress - _HUGE,
    cost=lambda result: result.ms if result.won else None,
    running_figure=lambda result: result.progress,
)
BY_MOVES = Ranking(
    "moves",
    merit=lambda result: _HUGE - result.turns if result.won else result.score,
    cost=lambda result: result.turns if result.won else None,
    running_figure=lambda result: result.score,
    keeps_best=False,
)
