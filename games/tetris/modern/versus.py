"""Versus: the same pieces for all, garbage between them, and the last side standing wins."""

from collections.abc import Sequence

from games.tetris.modern.attack_contest import AttackContest
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup


class Versus(AttackContest[ModernTetris]):
    """A round of versus."""

    merit_names = ("survival", "knockouts", "sent", "score")

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        super().__init__(rules, setup, ModernTetris)

    def live_places(self) -> Sequence[int | None]:
        """Only those whose side is out have one."""
        return self.places

    def _after_out(self, seat: int) -> None:
        super()._after_out(seat)
        self._place([each for each in self.ended_at if not self._is_side_in(each)])
        if self._sides_in <= 1:
            # Let this millisecond run out: whoever else loses in it shares the place.
            self.deadline = self.now + 1

    def _merit(self, seat: int) -> tuple[int, ...]:
        mates = self._mates[seat]
        if not self._is_side_in(seat):
            return (False, max(self.ended_at[mate] for mate in mates))
        # These part the sides that are still in when a round is called.
        tallies = (self._knockouts, self._sent, [game.score for game in self.games])
        return (True, *(sum(tally[mate] for mate in mates) for tally in tallies))
