"""Queries that may be long, asked on a thread so that they hold up no game."""

from collections.abc import Callable
from typing import TypeVar

from games.play.runtime.saver import Saver
from games.play.runtime.slots import Requester, Slots
from games.store.reader import Reader

T = TypeVar("T")


class ThreadedReader:
    """Runs queries on a thread, one at a time, with players taking turns."""

    def __init__(self, reader: Reader, saver: Saver) -> None:
        """The reader must have a connection of its own."""
        self._reader = reader
        self._saver = saver
        self._in_use = Slots()

    def query(self, player: str, question: Callable[[Reader], T]) -> T:
        """The answer includes every game that has ended. Others run meanwhile."""
        self._saver.flush_results()
        with self._in_use.held_by(Requester(player)):
            return self._saver.offload(lambda: question(self._reader))
