"""The order in which pieces come."""

from abc import ABC, abstractmethod

from games.core.rng import Stream
from games.core.setup import SetupError
from games.tetris.pieces import KINDS
from games.tetris.setup import TetrisSetup
from games.tetris.views import Dealt

CLASSIC_COLORS = "01234"


class Queue(ABC):
    """The pieces given in the setup, then pieces drawn from its seed."""

    shown: int

    def __init__(self, setup: TetrisSetup) -> None:
        if not set(setup.queue) <= set(KINDS):
            raise SetupError(f"queue may hold only the letters {KINDS}")
        self._kinds = list(setup.queue)
        self._stream = Stream(setup.seed, "pieces")
        self.preview = [self._deal() for _ in range(self.shown)]

    @property
    def later(self) -> str:
        """What is left of the given pieces beyond the preview, where that is no secret."""
        return ""

    def take(self) -> Dealt:
        first, *rest = self.preview
        self.preview = [*rest, self._deal()]
        return first

    def _deal(self) -> Dealt:
        self._kinds = self._kinds or self._draw()
        kind = self._kinds.pop(0)
        return Dealt(kind, self._color(kind))

    @abstractmethod
    def _draw(self) -> list[str]: ...

    @abstractmethod
    def _color(self, kind: str) -> str: ...


class EvenQueue(Queue):
    """Each shape and each colour is drawn evenly, on its own."""

    shown = 1

    def __init__(self, setup: TetrisSetup) -> None:
        self._colors = Stream(setup.seed, "colors")
        super().__init__(setup)

    def _draw(self) -> list[str]:
        return [self._stream.pick(KINDS)]

    def _color(self, kind: str) -> str:
        return self._colors.pick(CLASSIC_COLORS)


class BagQueue(Queue):
    """All seven shapes, shuffled, again and again. A shape's colour is its letter."""

    shown = 5

    def _draw(self) -> list[str]:
        return self._stream.shuffled(KINDS)

    def _color(self, kind: str) -> str:
        return kind


class RewindableQueue(BagQueue):
    """Remembers all that it has dealt, so that the same pieces come again."""

    def __init__(self, setup: TetrisSetup) -> None:
        self._dealt = bytearray()
        super().__init__(setup)
        self.taken = 0
        self._given = setup.queue

    @property
    def later(self) -> str:
        return self._given[self.taken + self.shown :]

    def take(self) -> Dealt:
        first = self.preview[0]
        self.rewind(self.taken + 1)
        return first

    def rewind(self, taken: int) -> None:
        self.taken = taken
        while len(self._dealt) < taken + self.shown:
            self._deal()
        kinds = self._dealt[taken : taken + self.shown].decode()
        self.preview = [Dealt(kind, self._color(kind)) for kind in kinds]

    def _deal(self) -> Dealt:
        dealt = super()._deal()
        self._dealt += dealt.kind.encode()
        return dealt


class GivenQueue(BagQueue):
    """Only the pieces of the setup, so its preview runs out."""

    def __init__(self, setup: TetrisSetup) -> None:
        super().__init__(setup)
        self._left = [Dealt(kind, kind) for kind in setup.queue]
        self.preview = self._left[: self.shown]

    @property
    def later(self) -> str:
        return "".join(each.kind for each in self._left[self.shown :])

    def take(self) -> Dealt:
        first, *self._left = self._left
        self.preview = self._left[: self.shown]
        return first
