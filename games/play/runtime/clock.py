"""Time: reading it, and waking things when theirs has come."""

import heapq
import itertools
import time
from collections.abc import Callable
from typing import Protocol

LONGEST_STEP_MS = 1000


class Clock(Protocol):
    """The time, as play is given it."""

    def now(self) -> int:
        """Milliseconds that never go back."""

    def wall(self) -> float:
        """Seconds since the epoch."""


class SteadyClock:
    """Counts only time in which the server ran.

    The server reads it several times a second, so a long gap means that the host slept or the
    process was frozen. No piece may fall during that.
    """

    # Not `monotonic`, which on Windows moves in steps of 15.6 ms before Python 3.13.
    def __init__(self, source_ns: Callable[[], int] = time.perf_counter_ns) -> None:
        self._source_ns = source_ns
        self._last = self._skipped = source_ns() // 1_000_000

    def now(self) -> int:
        reading = self._source_ns() // 1_000_000
        if reading - self._last > LONGEST_STEP_MS:
            self._skipped += reading - self._last - LONGEST_STEP_MS
        self._last = reading
        return reading - self._skipped

    def wall(self) -> float:
        return time.time()


Alarm = Callable[[], None]


class Alarms:
    """A queue of calls. Each has one time, and a call that finds itself early sets a new one."""

    def __init__(self) -> None:
        self.on_earlier: Callable[[], None] = lambda: None  # the first alarm has moved up
        self._due: dict[Alarm, tuple[int, int]] = {}
        self._tickets: dict[int, Alarm] = {}
        self._heap: list[tuple[int, int]] = []
        self._counter = itertools.count()

    @property
    def next_due(self) -> int | None:
        return self._heap[0][0] if self._heap else None

    def set(self, alarm: Alarm, when: int) -> None:
        """Make sure that `alarm` is called by `when`."""
        if (entry := self._due.get(alarm)) and entry[0] <= when:
            return
        self.cancel(alarm)
        entry = self._due[alarm] = (when, next(self._counter))
        self._tickets[entry[1]] = alarm
        heapq.heappush(self._heap, entry)
        if self._heap[0] is entry:
            self.on_earlier()

    def cancel(self, alarm: Alarm) -> None:
        if entry := self._due.pop(alarm, None):
            del self._tickets[entry[1]]
            if len(self._heap) > 2 * len(self._due) + 64:  # mostly cancelled entries by now
                self._heap = sorted(self._due.values())

    def pop_due(self, now: int) -> Alarm | None:
        while self._heap and self._heap[0][0] <= now:
            if alarm := self._tickets.pop(heapq.heappop(self._heap)[1], None):
                del self._due[alarm]
                return alarm
        return None
