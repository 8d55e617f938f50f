"""A game of modern Tetris that a top-out interrupts, and does not end."""

from games.tetris.modern.game import ModernTetris
from games.tetris.well import Well

TOP_OUT_COSTS_MS = 2000


class RevivingTetris(ModernTetris):
    """A game that goes on after a top-out."""

    top_outs = 0
    back_at: int | None = None  # while sitting out

    @property
    def has_piece(self) -> bool:
        return self.back_at is None and super().has_piece

    def _top_out(self) -> None:
        self.top_outs += 1
        self.back_at = self._now + TOP_OUT_COSTS_MS
        self.well = Well(len(self.well.rows), None)
        self.garbage.waiting.clear()
        self.tally.presses = 0

    def _set_timer(self) -> None:
        self.wake_at = self.back_at  # which runs without gravity too
        if self.back_at is None:
            super()._set_timer()

    def _run_timer(self) -> None:
        if self.back_at is None:
            super()._run_timer()
        else:
            self.back_at = None
            self._may_hold = True
            self._spawn(self.queue.take())
