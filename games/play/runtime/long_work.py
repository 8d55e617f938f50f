"""Loading and seeking in long games: a few at a time, and only while someone waits for them."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count

from games.core.recording import Checkpoint
from games.play.runtime.slots import AbandonedError, Requester, Slots

FREE_CHECKPOINTS = 50  # an ordinary game needs no more, so it never waits behind a very long one


class LongWork:
    """Runs long jobs in short steps, between which everyone else gets a turn."""

    def __init__(self, let_others_run: Callable[[Requester], None], at_once: int) -> None:
        self._let_others_run = let_others_run
        self._slots = Slots(at_once)

    @contextmanager
    def job(self, requester: Requester) -> Iterator[Checkpoint]:
        """Gives the function that the work calls now and then. It may raise `AbandonedError`."""
        checkpoints = count()

        def checkpoint() -> None:
            self._let_others_run(requester)
            if next(checkpoints) == FREE_CHECKPOINTS:
                held.enter_context(self._slots.held_by(requester))
            if not requester.is_waiting():
                raise AbandonedError

        with ExitStack() as held:
            yield checkpoint
