"""Taking turns in one process, so that no piece of work holds up the games."""

from collections.abc import Callable

import gevent
from gevent.lock import Semaphore

_turnstile = Semaphore()


def breathe() -> None:
    """Let the loop poll once. `sleep(0)` would only run callbacks."""
    gevent.sleep(1e-6)


def queue_up() -> None:
    """Let callers through one for each poll, however many of them come at once."""
    with _turnstile:
        breathe()


def offload(work: Callable[[], None]) -> None:
    """Run blocking work on a thread, and wait for it without blocking anyone else."""
    gevent.get_hub().threadpool.apply(work)
