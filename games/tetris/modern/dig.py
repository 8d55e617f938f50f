"""Dig: clear rows of garbage against the clock. Only those count as lines."""

from games.tetris.modern.game import ModernTetris
from games.tetris.modern.garbage import MessyRows
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup
from games.tetris.views import Spin


class DigTetris(ModernTetris):
    """One game of dig."""

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        super().__init__(rules, setup)
        self._rows = MessyRows(setup.seed)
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
            fits &= self._rows.push_into(self.well)
            self._to_come -= 1
            self._in_well += 1
        return fits
