"""Taking turns in one process, so that no piece of work holds up the games."""

from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import gevent

from games.play.runtime.slots import SERVER, Requester, Slots

T = TypeVar("T")


def yield_to_loop() -> None:
    """Let the loop poll once.

    `sleep(0)` would only run callbacks, and libuv, as on Windows, has no sleep under a millisecond.
    """
    hub = gevent.get_hub()
    with closing(hub.loop.timer(0)) as at_once:
        hub.wait(at_once)


class TurnQueue:
    """Lets callers through one for each poll, in turn, however many of them come at once."""

    def __init__(self) -> None:
        self._gate = Slots()

    def wait_for_turn(self, requester: Requester = SERVER) -> None:
        with self._gate.held_by(requester):
            yield_to_loop()


def offload(work: Callable[[], T]) -> T:
    """Run blocking work on a thread, and wait for it without blocking anyone else."""

    def attempt() -> T | Exception:
        try:
            return work()
        except Exception as error:  # gevent would print it, even though the caller handles it
            return error

    returned: T | Exception = gevent.get_hub().threadpool.apply(attempt)
    if isinstance(returned, Exception):
        raise returned
    return returned
