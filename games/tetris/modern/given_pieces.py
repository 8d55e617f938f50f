"""Modern Tetris with no pieces but those that an exercise gives."""

from games.tetris.modern.game import ModernTetris
from games.tetris.queue import GivenQueue


class GivenPiecesTetris(ModernTetris):
    """One such game. When the queue is empty, the held piece comes by itself."""

    queue_type = GivenQueue

    def hold(self) -> bool:
        return bool(self._held or self.queue.preview) and super().hold()

    def _spawn_next(self) -> None:
        if self.queue.preview:
            super()._spawn_next()
        elif last := self._held:
            self._held = None
            self._spawn(last)
        else:
            self.end("over")
