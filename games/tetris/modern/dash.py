"""Dash: the same pieces for all, no garbage, and the first to clear enough lines wins."""

from games.core import keys
from games.core.match import Contest
from games.core.round_events import Figures
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup


class Dash(Contest[ModernTetris]):
    """A round of dash."""

    merit_names = ("goal", "goal", "lines")

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        games = [ModernTetris(rules, setup) for _ in range(setup.seats)]
        super().__init__(setup, games, rules.round_ms)
        for seat in range(setup.seats):
            self.press(seat, keys.ENTER)

    def figures(self, seat: int) -> Figures:
        figures = Figures(lines=self.games[seat].lines, pace=self._pace(seat))
        if seat in self.reached_goal:
            figures.ms = self.ended_at[seat]
        return figures

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        if self.games[seat].finished and self._has_nobody_to_beat:
            self._decide()

    def _after_goal(self, seat: int) -> None:
        super()._after_goal(seat)
        ends_at = self.now + self.games[seat].rules.play_on_ms
        if self.deadline is None or ends_at < self.deadline:
            self.deadline = ends_at
            for each, game in enumerate(self.games):
                game.round_ends_at = self.deadline
                self.changed.add(each)

    def _merit(self, seat: int) -> tuple[int, ...]:
        lines = self.games[seat].lines
        if seat in self.reached_goal:
            return (True, -self.ended_at[seat], lines)
        return (False, seat not in self.withdrawn, lines)
