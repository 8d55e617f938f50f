import threading
from contextlib import ExitStack

import pytest

from games.play.long_work import FREE_BREATHS, Abandoned, LongWork, always


def work(breathe, breaths):
    for _ in range(breaths):
        breathe()


def test_long_jobs_wait_for_a_slot_and_ordinary_ones_do_not():
    long_work, waiting, done = LongWork(lambda: None, at_once=2), threading.Event(), []
    asked = iter(range(10**6))

    def is_wanted():
        if next(asked) > FREE_BREATHS + 1:  # it has looked up again, still with no slot
            waiting.set()
        return True

    def third():
        with long_work.job(is_wanted) as breathe:
            work(breathe, FREE_BREATHS + 1)
        done.append("long")

    thread = threading.Thread(target=third)
    with ExitStack() as running:
        for _ in range(2):
            work(running.enter_context(long_work.job(always)), FREE_BREATHS + 1)
        thread.start()
        assert waiting.wait(15)
        with long_work.job(always) as breathe:
            work(breathe, FREE_BREATHS)
        done.append("ordinary")
    thread.join()
    assert done == ["ordinary", "long"]


def test_a_job_that_nobody_waits_for_stops_and_frees_its_slot():
    long_work, wanted = LongWork(lambda: None, at_once=1), [True]
    for _ in range(2):
        wanted[0] = True
        with long_work.job(lambda: wanted[0]) as breathe:
            work(breathe, FREE_BREATHS + 1)
            wanted[0] = False
            with pytest.raises(Abandoned):
                breathe()
