"""Loading and seeking in long games: a few at a time, and only while someone waits for them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games.core.recording import Breathe

FREE_BREATHS = 50  # an ordinary game needs no more, so it never waits behind a very long one
LOOK_UP_S = 0.1

IsWanted = Callable[[], bool]


def always() -> bool:
    return True


class Abandoned(Exception):  # noqa: N818
    """Nobody waits for the work any more."""


class LongWork:
    def __init__(self, breathe: Breathe, at_once: int) -> None:
        self._breathe = breathe
        self._slots = threading.Semaphore(at_once)

    @contextmanager
    def job(self, is_wanted: IsWanted) -> Iterator[Breathe]:
        """Gives the function that the work must call now and then. It may raise `Abandoned`."""
        breaths, has_slot = 0, False

        def breathe() -> None:
            nonlocal breaths, has_slot
            breaths += 1
            self._breathe()
            while breaths > FREE_BREATHS and not has_slot and is_wanted():
                has_slot = self._slots.acquire(timeout=LOOK_UP_S)
            if not is_wanted():
                raise Abandoned

        try:
            yield breathe
        finally:
            if has_slot:
                self._slots.release()
