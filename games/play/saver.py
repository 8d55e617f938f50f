"""Gathers what has changed, and writes it in one batch while play goes on."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Protocol

from games.store.records import Batch
from games.store.writer import Writer

log = logging.getLogger(__name__)

# Runs blocking work, and returns when it is done. The server's version lets others play meanwhile.
Offload = Callable[[Callable[[], None]], None]


class Saveable(Protocol):
    def save(self, batch: Batch) -> None:
        """Add what has changed since the last call."""


class Saver:
    def __init__(self, writer: Writer, offload: Offload) -> None:
        self.batch = Batch()  # the next one, for records that belong to no living object
        self.healthy = True
        self._writer = writer
        self._offload = offload
        self._changed: dict[Saveable, None] = {}  # a set that keeps its order
        self._in_flight: dict[Saveable, None] = {}
        self._unwritten: Batch | None = None
        self._lock = threading.Lock()

    def mark(self, thing: Saveable) -> None:
        self._changed[thing] = None

    def unmark(self, thing: Saveable) -> None:
        self._changed.pop(thing, None)

    def needs(self, thing: Saveable) -> bool:
        """Whether the database is behind on this thing, which must therefore stay in memory."""
        return thing in self._changed or thing in self._in_flight

    def flush(self) -> bool:
        """Write everything. A batch that fails is kept, and goes first next time."""
        with self._lock:
            if self._unwritten and not self._write(self._unwritten):
                return False
            batch, self.batch = self.batch, Batch()
            self._in_flight, self._changed = self._changed, {}
            for thing in self._in_flight:
                thing.save(batch)
            return self._write(batch)

    def flush_results(self) -> None:
        """Make sure that a game which has just ended can be found by a query."""
        if self.healthy and (self.batch.replays or (self._unwritten and self._unwritten.replays)):
            self.flush()

    def sweep(self, find: Callable[[], list[Batch]]) -> None:
        """Write the removals that `find` comes up with, letting saves go between them."""
        removals: list[Batch] = []
        error = self._attempt(lambda: removals.extend(find()))
        for batch in removals:
            with self._lock:
                error = error or self._attempt(partial(self._writer.write, batch))
        if error:
            log.error("could not clear out old data: %s", error)

    def _write(self, batch: Batch) -> bool:
        self._unwritten = batch
        if batch != Batch() and (error := self._attempt(lambda: self._writer.write(batch))):
            if self.healthy:
                log.error("could not save, and will keep trying: %s", error)
            self.healthy = False
            return False
        if not self.healthy:
            log.warning("saving works again")
        self.healthy = True
        self._unwritten = None
        self._in_flight = {}
        return True

    def _attempt(self, work: Callable[[], None]) -> Exception | None:
        failures: list[Exception] = []

        def guarded() -> None:
            try:
                work()
            except Exception as error:
                failures.append(error)

        self._offload(guarded)
        return failures[0] if failures else None
