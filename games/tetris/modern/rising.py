"""Modern Tetris on garbage that keeps coming, for an exercise."""

from games.tetris.modern.game import ModernTetris
from games.tetris.modern.garbage import MessyRows
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup

RISING = "rising"  # among a goal's rules
FIRST_ROWS = 4
PIECES_FOR_A_ROW = 7


class RisingTetris(ModernTetris):
    """One such game."""

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        super().__init__(rules, setup)
        self._rows = MessyRows(setup.seed)
        for _ in range(FIRST_ROWS):
            self._rows.push_into(self.well)

    def _raise_garbage(self, has_cleared: bool) -> bool:
        return bool(self.pieces % PIECES_FOR_A_ROW) or self._rows.push_into(self.well)
