"""Zen: no gravity and no end, and any piece can be taken back."""

import zlib
from typing import ClassVar

import msgspec
from msgspec import Struct

from games.core import keys
from games.tetris.game import Actions
from games.tetris.modern.game import ModernTetris, spawned
from games.tetris.modern.rules import Rules
from games.tetris.queue import RewindableQueue
from games.tetris.setup import TetrisSetup
from games.tetris.views import Dealt, FinesseFault, ModernView
from games.tetris.well import Well

TURNS_PER_BLOCK = 64


class _Turn(Struct, frozen=True, array_like=True, gc=False):
    """The game as a piece first appeared."""

    stack: list[str]
    taken: int
    held: Dealt | None
    score: int
    lines: int
    clears_in_a_row: int
    difficult_in_a_row: int


class _Past:
    """A stack of turns. All but the newest are compressed, since a game has no end."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []
        self._newest: list[_Turn] = []

    def push(self, turn: _Turn) -> None:
        self._newest.append(turn)
        if len(self._newest) == 2 * TURNS_PER_BLOCK:
            block, self._newest = self._newest[:TURNS_PER_BLOCK], self._newest[TURNS_PER_BLOCK:]
            self._packed.append(zlib.compress(msgspec.msgpack.encode(block), 1))

    def pop(self) -> _Turn:
        if not self._newest:
            block = zlib.decompress(self._packed.pop())
            self._newest = msgspec.msgpack.decode(block, type=list[_Turn])
        return self._newest.pop()


class ZenTetris(ModernTetris):
    """One game of zen."""

    queue_type = RewindableQueue
    queue: RewindableQueue
    actions: ClassVar[Actions] = ModernTetris.actions | {keys.UNDO: lambda game: game.undo()}

    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        super().__init__(rules, setup)
        self._timed = False
        self._past = _Past()
        self._turn = self._present_turn(taken=0)

    def view(self) -> ModernView:
        view, lock = super().view(), self.last_lock
        if lock and lock.is_finesse_fault:
            view.finesse = FinesseFault(lock.presses, list(lock.shortest or ()))
        return view

    def undo(self) -> bool:
        if not self.pieces:
            return False
        turn = self._turn = self._past.pop()
        self.well = Well.with_stack(len(self.well.rows), turn.stack)
        self.pieces -= 1
        self.score, self.lines, self._held = turn.score, turn.lines, turn.held
        self._streak.clears_in_a_row = turn.clears_in_a_row
        self._streak.difficult_in_a_row = turn.difficult_in_a_row
        self._last_clear, self.last_lock, self._may_hold = None, None, True
        self.tally.presses = 0
        self.queue.rewind(turn.taken)
        self._spawn(self.queue.take())
        return True

    def _lock(self) -> None:
        self._past.push(self._turn)
        taken = self.queue.taken
        super()._lock()
        self._turn = self._present_turn(taken)

    def _spawn(self, dealt: Dealt) -> None:
        if not self.well.fits(spawned(dealt.kind)):
            self.well = Well(len(self.well.rows), None)
        super()._spawn(dealt)

    def _top_out(self) -> None:
        """The last piece locked above the well."""
        self.well = Well(len(self.well.rows), None)
        self._may_hold = True
        self._spawn(self.queue.take())

    def _present_turn(self, taken: int) -> _Turn:
        streak = self._streak
        chain = (streak.clears_in_a_row, streak.difficult_in_a_row)
        return _Turn(self.well.stack, taken, self._held, self.score, self.lines, *chain)
