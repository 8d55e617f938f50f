"""What waits for a worker: bots before hints, and hints before reviews."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import msgspec

from games.workers.jobs import Job, WarmUp

ATTEMPTS = 3


class Lane(IntEnum):
    BOTS = 0
    HINTS = 1
    REVIEWS = 2


@dataclass(eq=False)
class Task:
    """Neither call may block."""

    lane: Lane
    # Called only when a worker is free, so that the job sees the game as it is then. It gets the
    # effort that can be spared, and returns None if the answer is no longer wanted.
    prepare: Callable[[float], Job | None]
    answer_type: Any
    finish: Callable[[Any], None]  # gets the answer, or None if no worker could give one
    attempts: int = 0


class Backlog:
    """Each bot, socket and review has one task in it at most, and their own limits bound it."""

    def __init__(self) -> None:
        self.on_added: Callable[[], None] = lambda: None
        self._warm: set[str] = set()
        self._lanes: dict[Lane, deque[Task]] = {lane: deque() for lane in Lane}

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def waiting(self, lane: Lane) -> int:
        return len(self._lanes[lane])

    def add(self, task: Task) -> None:
        self._lanes[task.lane].append(task)
        self.on_added()

    def warm_up(self, title: str) -> None:
        """Have a worker started, and the title's brain loaded, if that has never been asked."""
        if title not in self._warm:
            self._warm.add(title)
            self.add(Task(Lane.BOTS, lambda effort: WarmUp(title), None, lambda nothing: None))

    def take(self) -> tuple[Task, bytes] | None:
        """The most urgent task that is still wanted, with its encoded job."""
        for tasks in self._lanes.values():
            while tasks:
                task = tasks.popleft()
                # The more that waits, the less bots search, so the other lanes get their turn too.
                if job := task.prepare(1 / (1 + len(self))):
                    return task, msgspec.msgpack.encode(job)
        return None

    def settle(self, task: Task, answer: bytes | None) -> None:
        """Hand a task its answer. With none, because its worker failed, it goes first again."""
        task.attempts += 1
        if answer is not None:
            task.finish(msgspec.msgpack.decode(answer, type=task.answer_type))
        elif task.attempts < ATTEMPTS:
            self._lanes[task.lane].appendleft(task)
            self.on_added()
        else:
            task.finish(None)
