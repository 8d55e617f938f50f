"""Clearing out what has outlived its use, in steps so small that no save waits long."""

import logging
import sqlite3
from collections.abc import Container, Iterator
from itertools import takewhile
from typing import TypeVar

from games.play.runtime.clock import Clock
from games.play.runtime.saver import Saver
from games.play.runtime.slots import Requester
from games.store.records import Batch
from games.store.sweeper import Sweeper
from games.store.writer import PAGES_PER_SHRINK

log = logging.getLogger(__name__)

REMOVALS_PER_BATCH = 200

T = TypeVar("T")


class Housekeeping:
    """Removes what the sweeper finds, a small batch at a time."""

    def __init__(self, sweeper: Sweeper, saver: Saver, clock: Clock) -> None:
        self._sweeper = sweeper
        self._saver = saver
        self._clock = clock
        self._aged_to_s = clock.now() // 1000

    def remove_guests(self) -> None:
        """At the start: with no cookie, a guest of the last run cannot come back."""
        self._saver.batch.removed_players += self._sweeper.guests()
        self._saver.flush()

    def sweep(self, present: Container[str], requester: Requester) -> None:
        """`present` holds the players who are in memory, whom no sweep removes."""
        players = replays = entries = 0
        try:
            for batch in takewhile(lambda _: requester.is_waiting(), self._steps(present)):
                self._saver.write_apart(batch)
                players += len(batch.removed_players)
                replays += len(batch.removed_replays)
                entries += len(batch.removed_entries)
        except sqlite3.Error as error:
            log.error("could not clear out old data: %s", error)
        if players or replays or entries:
            text = "cleared out %d players, %d replays and %d leaderboard entries"
            log.info(text, players, replays, entries)

    def _steps(self, present: Container[str]) -> Iterator[Batch]:
        offload, now_s = self._saver.offload, self._clock.now() // 1000
        yield Batch(aged_s=now_s - self._aged_to_s)
        self._aged_to_s = now_s
        now = int(self._clock.wall())
        found = offload(lambda: self._sweeper.leftovers(now))
        for duels in _slices(found.overdue_duels):
            yield Batch(overdue_duels=[(each, now) for each in duels])
        yield from (Batch(removed_duels=part) for part in _slices(found.old_duels))
        yield from (Batch(ended_months=[month]) for month in found.months)  # before anyone goes
        for players in _slices(found.players):
            yield Batch(removed_players=[each for each in players if each not in present])
        yield from (Batch(removed_replays=part) for part in _slices(found.replays))
        yield from (Batch(removed_entries=part) for part in _slices(found.entries))
        yield from (Batch(unshown_entries=part) for part in _slices(found.unshown_entries))
        yield from (Batch(old_days=[day]) for day in found.days)
        for _ in range(0, offload(self._sweeper.free_pages), PAGES_PER_SHRINK):
            yield Batch(shrink=True)


def _slices(items: list[T]) -> Iterator[list[T]]:
    return (items[at : at + REMOVALS_PER_BATCH] for at in range(0, len(items), REMOVALS_PER_BATCH))
