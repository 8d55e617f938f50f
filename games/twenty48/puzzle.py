"""The puzzle: the same large tiles for all, and whoever makes 2048 in the fewest moves wins."""

from msgspec import UNSET

from games.core.round_events import Figures
from games.core.setup import SetupError
from games.twenty48.race import Race
from games.twenty48.rules import DEFAULT_SIZE, Rules
from games.twenty48.setup import Twenty48Setup


class Puzzle(Race):
    """A round of the puzzle."""

    merit_names = ("goal", "moves", "score")

    def __init__(self, rules: Rules, setup: Twenty48Setup) -> None:
        if setup.board is None and setup.size not in (None, DEFAULT_SIZE):
            raise SetupError(f"a puzzle's size is {DEFAULT_SIZE}, unless its board is given")
        super().__init__(rules, setup)

    def figures(self, seat: int) -> Figures:
        """A score counts only at the end, for whoever did not solve it."""
        figures = super().figures(seat)
        if seat in self.reached_goal or not self.finished:
            figures.score = UNSET
        return figures

    @property
    def _is_settled(self) -> bool:
        return self._has_nobody_to_beat

    def _merit(self, seat: int) -> tuple[int, ...]:
        if seat in self.reached_goal:
            return (True, -self.games[seat].moves)
        return super()._merit(seat)
