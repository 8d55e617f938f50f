"""Dig: clear rows of garbage against the clock. Only those count as lines."""

from games.core.rng import Stream
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup
from games.tetris.views import Spin
from games.tetris.well import WIDTH


class DigTetris(ModernTetris):
    """One game of dig."""

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        super().__init__(rules, setup)
        self._holes = Stream(setup.seed, "garbage")
        self._last_hole: int | None = None
        self._to_come = rules.goal_lines or 0
        self._in_well = 0  # always the bottom rows
        self._raise_garbage(has_cleared=False)

    def _fix_piece(self, spin: Spin = None) -> list[int]:
        rows = super()._fix_piece(spin)
        dug = sum(row >= self.visible_rows - self._in_well for row in rows)
        self._in_well -= dug
        self.lines -= len(rows) - dug
        return rows

    def _raise_garbage(self, has_cleared: bool) -> bool:
        fits = True
        while self._to_come and self._in_well < self.rules.garbage_to_dig_at_once:
            columns = [column for column in range(WIDTH) if column != self._last_hole]
            self._last_hole = self._holes.pick(columns)
            fits &= self.well.push_up(self._last_hole)
            self._to_come -= 1
            self._in_well += 1
        return fits
