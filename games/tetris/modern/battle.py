"""Battle: versus against the clock, where nobody stays out and knockouts decide."""

from games.core.round_events import Figures
from games.tetris.modern.attack_contest import AttackContest
from games.tetris.modern.reviving import RevivingTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup


class Battle(AttackContest[RevivingTetris]):
    """A round of battle."""

    merit_names = ("left", "knockouts", "sent")

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        self._top_outs = [0] * setup.seats  # those already told
        super().__init__(rules, setup, RevivingTetris)

    def figures(self, seat: int) -> Figures:
        figures = super().figures(seat)
        figures.top_outs = self._top_outs[seat]
        return figures

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        if self._top_outs[seat] < self.games[seat].top_outs:
            self._top_outs[seat] += 1
            self._after_top_out(seat)

    def _after_out(self, seat: int) -> None:
        super()._after_out(seat)
        if self._sides_in <= 1:
            self._decide()

    def _merit(self, seat: int) -> tuple[int, ...]:
        net = sent = 0
        for mate in self._mates[seat]:
            net += self._knockouts[mate] - self._top_outs[mate]
            sent += self._sent[mate]
        return (self._is_side_in(seat), net, sent)
