"""The greenlets that keep a hall going: its alarms, its saving and its sockets' upkeep."""

import logging
from collections.abc import Callable
from functools import partial

import gevent
from gevent.event import Event

from games.play.hall import Hall
from games.web.registry import SocketRegistry

log = logging.getLogger(__name__)

SAVE_EVERY_S = 0.2  # with the commit itself, this bounds what a crash can lose
CHECK_SOCKETS_EVERY_S = 1
SWEEP_EVERY_S = 600
LONGEST_NAP_MS = 250  # the steady clock must be read often


class Runner:
    def __init__(self, hall: Hall, registry: SocketRegistry) -> None:
        self._hall = hall
        self._stopping = Event()
        self._alarm_moved = Event()
        hall.alarms.on_earlier = self._alarm_moved.set
        chores = [
            (SAVE_EVERY_S, hall.save),
            (CHECK_SOCKETS_EVERY_S, lambda: registry.check(hall.clock.now())),
            (SWEEP_EVERY_S, hall.sweep),
        ]
        self._greenlets = [gevent.spawn(partial(self._repeat, *chore)) for chore in chores]
        self._greenlets.append(gevent.spawn(self._ring_alarms))

    def stop(self) -> None:
        self._stopping.set()
        self._alarm_moved.set()
        gevent.joinall(self._greenlets)

    def _repeat(self, period_s: float, chore: Callable[[], object]) -> None:
        spent_s = 0.0
        while not self._stopping.wait(max(period_s - spent_s, period_s / 10)):
            began = self._hall.clock.now()
            _guarded(chore)
            spent_s = (self._hall.clock.now() - began) / 1000

    def _ring_alarms(self) -> None:
        alarms, clock = self._hall.alarms, self._hall.clock
        while not self._stopping.is_set():
            now = clock.now()
            while alarm := alarms.pop_due(now):
                _guarded(alarm)
            self._alarm_moved.clear()
            nap_ms = LONGEST_NAP_MS if alarms.next_due is None else alarms.next_due - clock.now()
            self._alarm_moved.wait(max(min(nap_ms, LONGEST_NAP_MS) / 1000, 1e-6))


def _guarded(work: Callable[[], object]) -> None:
    """One game's fault must not stop the clock or the saving for the rest."""
    try:
        work()
    except Exception:
        log.exception("background work failed")
