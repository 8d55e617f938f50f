"""Sharing what only a few can use at once.

gevent's locks let whoever has just released one take it again, so the others can wait for ever.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from games.workers.fair_queue import FairQueue

CHECK_EVERY_S = 0.1


class Requester(NamedTuple):
    """Whom a piece of work is done for, and whether they still wait for it."""

    id: str
    is_waiting: Callable[[], bool] = lambda: True


SERVER = Requester("")


class AbandonedError(Exception):
    """Nobody waits for the work any more."""


class Slots:
    """A lock for a few holders at once. Requesters take turns, and hold one slot each at most."""

    def __init__(self, count: int = 1) -> None:
        self._count = count
        self._holders: set[str] = set()
        self._waiting: FairQueue[threading.Event] = FairQueue()

    @contextmanager
    def held_by(self, requester: Requester = SERVER) -> Iterator[None]:
        """Raises `AbandonedError` if the requester stops waiting before their turn."""
        self._waiting.add(requester.id, turn := threading.Event())
        try:
            self._hand_out()
            while not turn.wait(CHECK_EVERY_S):
                if not requester.is_waiting():
                    raise AbandonedError
            yield
        finally:
            if turn.is_set():
                self._holders.remove(requester.id)
                self._hand_out()
            else:
                self._waiting.remove(requester.id, turn)

    def _hand_out(self) -> None:
        owner = self._waiting.next_owner(skipping=self._holders)
        if owner is not None and len(self._holders) < self._count:
            self._holders.add(owner)
            self._waiting.pop(owner).set()
