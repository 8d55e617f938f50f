"""Classic Tetris: a steady step, no kicks, and a point for each row."""

from dataclasses import dataclass
from typing import ClassVar

from games.core import keys
from games.core.setup import SetupError
from games.tetris.finesse import Finesse
from games.tetris.game import Actions, Tetris
from games.tetris.pieces import CLASSIC_SHAPES, Piece, turns_of
from games.tetris.queue import EvenQueue
from games.tetris.rotation import turn_classic
from games.tetris.setup import TetrisSetup
from games.tetris.views import Cleared, Dealt, Placement

SPAWN_COLUMN = 3
_TURNS = turns_of(CLASSIC_SHAPES)


def spawned(kind: str, color: str = "") -> Piece:
    return Piece(kind, color, _TURNS[kind], 0, 0, SPAWN_COLUMN)


@dataclass(frozen=True)
class ClassicRules:
    """The keys and the pace of classic Tetris."""

    keys: frozenset[int] = keys.ARROWS | {keys.ENTER, keys.HOME, keys.END, keys.SPACE}
    step_ms: int = 1000


class ClassicTetris(Tetris):
    """One game by the classic rules."""

    visible_rows = 16
    hidden_rows = 0
    finesse = Finesse(visible_rows, spawned, {keys.UP: turn_classic})
    actions: ClassVar[Actions] = Tetris.actions | {
        keys.UP: lambda game: game.rotate(),
        keys.DOWN: lambda game: game.hard_drop(),
    }

    def __init__(self, rules: ClassicRules, setup: TetrisSetup) -> None:
        if setup.hold:
            raise SetupError("classic Tetris has no hold")
        super().__init__(setup, EvenQueue(setup), rules.keys)
        self._step_ms = self._step_at = rules.step_ms

    def rotate(self) -> bool:
        turned = turn_classic(self.well, self.piece)
        if turned is None or turned.cells() == self.piece.cells():
            return False
        self._steer(turned)
        return True

    def hard_drop(self) -> bool:
        self.piece = self.piece.moved(down=self.well.drop_distance(self.piece))
        self._lock()
        return True

    def _add_outcomes(self, found: dict[int, Placement]) -> None:
        if turned := turn_classic(self.well, self.piece):
            found[keys.UP] = self._placement(turned)
        landed = self.piece.moved(down=self.well.drop_distance(self.piece))
        found[keys.DOWN] = found[keys.SPACE] = self._placement(landed)

    def _steer(self, piece: Piece) -> None:
        self.piece = piece

    def _spawn(self, dealt: Dealt) -> None:
        self.piece = spawned(dealt.kind, dealt.color)
        self._step_at = self._now + self._step_ms
        if not self.well.fits(self.piece):
            self.end("over")

    def _next_timer(self) -> int:
        return self._step_at

    def _run_timer(self) -> None:
        if self.well.drop_distance(self.piece):
            self.piece = self.piece.moved(down=1)
            self._step_at += self._step_ms
        else:
            self._lock()

    def _lock(self) -> None:
        if rows := self._fix_piece():
            self.score += len(rows)
            self._last_clear = Cleared(self.pieces, rows)
        self._spawn(self.queue.take())
