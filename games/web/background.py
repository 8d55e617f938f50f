"""What keeps a hall going: its alarms, its saving, its workers and its sockets' upkeep."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import gevent
from gevent.event import Event

from games.play.hall import Hall
from games.play.runtime.slots import AbandonedError, Requester
from games.web.transport.registry import SocketRegistry
from games.workers.pool import Pool

log = logging.getLogger(__name__)

SAVE_EVERY_S = 0.2  # with the commit itself, this bounds what a crash can lose
SWEEP_EVERY_S = 600
LONGEST_SLEEP_MS = 250  # the steady clock must be read often


class BackgroundTasks:
    """The timer and the greenlets that work beside the requests."""

    def __init__(self, hall: Hall, registry: SocketRegistry) -> None:
        self._hall = hall
        self._stopping = Event()
        self._server = Requester("", lambda: not self._stopping.is_set())
        limits = hall.services.limits
        self._pool = Pool(hall.services.job_queue, limits.workers, limits.job_ms / 1000)
        self._timer = gevent.get_hub().loop.timer(0)
        hall.alarms.on_earlier = self._set_timer
        chores = [
            (SAVE_EVERY_S, hall.save),
            (registry.limits.check_every_ms / 1000, lambda: registry.check(hall.clock.now())),
            (SWEEP_EVERY_S, lambda: hall.sweep(self._server)),
        ]
        self._greenlets = [gevent.spawn(partial(self._repeat, *chore)) for chore in chores]
        self._greenlets.append(gevent.spawn(_run_guarded, self._take_up_the_last_run))
        self._set_timer()

    def stop(self) -> None:
        self._stopping.set()
        self._hall.alarms.on_earlier = lambda: None
        self._timer.close()
        self._pool.stop()
        gevent.joinall(self._greenlets)

    def _take_up_the_last_run(self) -> None:
        with suppress(AbandonedError):
            self._hall.directory.wake_all(self._server)
            self._hall.sweep(self._server)

    def _repeat(self, period_s: float, chore: Callable[[], object]) -> None:
        spent_s = 0.0
        while not self._stopping.wait(max(period_s - spent_s, period_s / 10)):
            began = self._hall.clock.now()
            _run_guarded(chore)
            spent_s = (self._hall.clock.now() - began) / 1000

    def _set_timer(self) -> None:
        due = self._hall.alarms.next_due
        sleep_ms = (
            LONGEST_SLEEP_MS if due is None else min(due - self._hall.clock.now(), LONGEST_SLEEP_MS)
        )
        self._timer.close()
        self._timer = gevent.get_hub().loop.timer(max(sleep_ms, 0) / 1000)
        self._timer.start(self._ring_alarms, update=True)

    def _ring_alarms(self) -> None:
        """Runs in the event loop itself, so no alarm may block."""
        self._hall.ring_alarms(_run_guarded)
        self._set_timer()


def _run_guarded(work: Callable[[], object]) -> None:
    """One game's fault must not stop the clock or the saving for the rest."""
    try:
        work()
    except Exception:
        log.exception("background work failed")
