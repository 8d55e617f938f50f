"""Work that takes long, and how players share the places for it."""

import threading
from contextlib import ExitStack

import pytest

from games.play.runtime.long_work import FREE_CHECKPOINTS, LongWork
from games.play.runtime.slots import AbandonedError, Requester, Slots
from games.workers.job_queue import JobQueue, Lane, Task
from games.workers.jobs import WarmUp
from tests.support.server import eventually


def work(checkpoint, checkpoints):
    for _ in range(checkpoints):
        checkpoint()


def wait_in_line(slots, name, served):
    """Returns the thread, once it is in the line."""

    def take():
        with slots.held_by(Requester(name)):
            served.append(name)

    before, thread = len(slots._waiting), threading.Thread(target=take)
    thread.start()
    eventually(lambda: len(slots._waiting) > before)
    return thread


def test_whoever_gives_a_slot_up_goes_behind_those_who_wait():
    slots, served = Slots(), []
    with slots.held_by(Requester("ann")):
        bob = wait_in_line(slots, "bob", served)
    with slots.held_by(Requester("ann")):
        served.append("ann")
    bob.join()
    assert served == ["bob", "ann"]


def test_a_player_with_many_requests_takes_turns_with_a_player_with_one():
    slots, served = Slots(), []
    with slots.held_by(Requester("cy")):
        threads = [wait_in_line(slots, name, served) for name in ("ann", "ann", "ann", "bob")]
    for thread in threads:
        thread.join()
    assert served == ["ann", "bob", "ann", "ann"]


def test_a_long_job_waits_for_a_slot_of_which_each_player_gets_one():
    long_work = LongWork(lambda _: None, at_once=2)

    def gets_done(name, checkpoints):
        answers = iter([True] * (checkpoints - 1))  # so it gives up as soon as it has to wait
        requester = Requester(name, lambda: next(answers, len(long_work._slots._waiting) == 0))
        try:
            work(running.enter_context(long_work.job(requester)), checkpoints)
        except AbandonedError:
            return False
        return True

    with ExitStack() as running:
        long_ones = [gets_done(name, FREE_CHECKPOINTS + 1) for name in ("ann", "ann", "bob", "cy")]
        assert (long_ones, gets_done("cy", FREE_CHECKPOINTS)) == ([True, False, True, False], True)


def test_a_job_that_nobody_waits_for_stops_and_frees_its_slot():
    long_work, wanted = LongWork(lambda _: None, at_once=1), [True]
    for name in ("ann", "bob"):
        wanted[0] = True
        with long_work.job(Requester(name, lambda: wanted[0])) as checkpoint:
            work(checkpoint, FREE_CHECKPOINTS + 1)
            wanted[0] = False
            with pytest.raises(AbandonedError):
                checkpoint()


def test_players_take_turns_at_the_workers():
    job_queue = JobQueue(lambda: 0)
    for name in ("ann", "ann", "ann", "bob"):
        job_queue.add(Task(Lane.REVIEWS, lambda _: WarmUp("2048"), None, print, name))
    assert [job_queue.take()[0].owner for _ in range(4)] == ["ann", "bob", "ann", "ann"]
