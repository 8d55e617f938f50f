"""Gathers what has changed, and writes it in one batch while play goes on."""

import logging
from collections.abc import Callable
from typing import Protocol, TypeVar

from games.play.runtime.slots import Slots
from games.store.records import Batch
from games.store.writer import Writer

log = logging.getLogger(__name__)

T = TypeVar("T")


class Offload(Protocol):
    """A way to run work that blocks."""

    def __call__(self, work: Callable[[], T]) -> T:
        """Run blocking work to its end. The server's version lets others play meanwhile."""


class NotSavedError(Exception):
    """What was asked for exists, but only in memory, because saving fails."""


class Saveable(Protocol):
    """Anything that the saver can ask for its changes."""

    def save(self, batch: Batch) -> None:
        """Add what has changed since the last call."""


class Saver:
    """Collects what has changed, and writes it in batches."""

    def __init__(self, writer: Writer, offload: Offload) -> None:
        self.batch = Batch()  # the next one, for records that belong to no living object
        self.healthy = True
        self._renamed: set[Saveable] = set()  # the players whose new name is not written yet
        self.offload = offload
        self._writer = writer
        self._changed: dict[Saveable, None] = {}  # a set that keeps its order
        self._in_flight: dict[Saveable, None] = {}
        self._unwritten: Batch | None = None
        self._lock = Slots()

    def mark(self, thing: Saveable) -> None:
        self._changed[thing] = None

    def mark_renamed(self, player: Saveable) -> None:
        self._renamed.add(player)

    def unmark(self, thing: Saveable) -> None:
        self._changed.pop(thing, None)

    def needs(self, thing: object) -> bool:
        """Whether the database is behind on this thing, which must therefore stay in memory."""
        return thing in self._changed or thing in self._in_flight

    def flush(self) -> bool:
        """Write everything. A batch that fails is kept, and goes first next time."""
        with self._lock.held_by():
            if self._unwritten and not self._write(self._unwritten):
                return False
            batch, self.batch = self.batch, Batch()
            self._in_flight, self._changed = self._changed, {}
            for thing in self._in_flight:
                thing.save(batch)
            return self._write(batch)

    def flush_results(self) -> None:
        """Make sure that a query finds a game that has just ended, and a name just chosen."""
        if self.healthy and (self._renamed or self._unsaved_replays()):
            self.flush()

    def flush_replay(self, replay_id: str) -> None:
        """The same for one replay. Raises `NotSavedError` if it exists and cannot be written."""
        self.flush_results()
        if not self.healthy and replay_id in self._unsaved_replays():
            raise NotSavedError

    def write_apart(self, batch: Batch) -> None:
        """Write a batch between two saves. If that fails it raises, and is not tried again."""
        with self._lock.held_by():
            self.offload(lambda: self._writer.write(batch))

    def _unsaved_replays(self) -> list[str]:
        batches = filter(None, (self._unwritten, self.batch))
        return [replay.id for batch in batches for replay in batch.replays]

    def _write(self, batch: Batch) -> bool:
        self._unwritten = batch
        try:
            if batch != Batch():
                self.offload(lambda: self._writer.write(batch))
        except Exception as error:
            if self.healthy:
                log.error("could not save, and will keep trying: %s", error)
            self.healthy = False
            return False
        if not self.healthy:
            log.warning("saving works again")
        self.healthy = True
        self._unwritten = None
        self._in_flight = {}
        self._renamed = set(filter(self.needs, self._renamed))
        return True
