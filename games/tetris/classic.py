"""Classic Tetris: a steady step, no kicks, and a point for each row."""

from typing import ClassVar

from games.core import keys
from games.core.game import Setup
from games.tetris.game import Actions, Tetris
from games.tetris.pieces import CLASSIC_SHAPES, Piece, turns_of
from games.tetris.queue import Dealt, EvenQueue
from games.tetris.rotation import turn_classic

STEP_MS = 1000
SPAWN_COLUMN = 3
_TURNS = turns_of(CLASSIC_SHAPES)


class ClassicTetris(Tetris):
    visible_rows = 16
    hidden_rows = 0
    actions: ClassVar[Actions] = Tetris.actions | {
        keys.UP: lambda game: game.rotate(),
        keys.DOWN: lambda game: game.hard_drop(),
    }

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, EvenQueue(setup))
        self._step_at = STEP_MS

    def rotate(self) -> bool:
        turned = turn_classic(self.well, self.piece)
        if turned is None or turned.cells() == self.piece.cells():
            return False
        self._steer(turned)
        return True

    def hard_drop(self) -> bool:
        self.piece = self.piece.moved(down=self.well.room_below(self.piece))
        self._lock()
        return True

    def _steer(self, piece: Piece) -> None:
        self.piece = piece

    def _spawn(self, dealt: Dealt) -> None:
        kind = dealt["kind"]
        self.piece = Piece(kind, dealt["color"], _TURNS[kind], 0, 0, SPAWN_COLUMN)
        self._step_at = self._now + STEP_MS
        if not self.well.fits(self.piece):
            self.end("over")

    def _next_timer(self) -> int:
        return self._step_at

    def _run_timer(self) -> None:
        if self.well.room_below(self.piece):
            self.piece = self.piece.moved(down=1)
            self._step_at += STEP_MS
        else:
            self._lock()

    def _lock(self) -> None:
        if rows := self._fix_piece():
            self.score += len(rows)
            self._last_clear = {"piece": self.pieces, "rows": rows}
        self._spawn(self.queue.take())
