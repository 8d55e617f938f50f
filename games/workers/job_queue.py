"""What waits for a worker: bots before hints, and hints before reviews."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import msgspec

from games.workers.fair_queue import FairQueue
from games.workers.jobs import Job, WarmUp

ATTEMPTS = 3
MAX_STARVATION_MS = 400  # however busy the bots are, one other task goes ahead of them this often


class Lane(IntEnum):
    """How urgent a task is. The lowest goes first."""

    BOTS = 0
    HINTS = 1
    REVIEWS = 2


@dataclass(eq=False)
class Task:
    """A job that will be made when a worker is free. Neither of its calls may block."""

    lane: Lane
    # Called only when a worker is free, so that the job sees the game as it is then. It gets the
    # effort that can be spared, and returns None if the answer is no longer wanted.
    prepare: Callable[[float], Job | None]
    answer_type: Any
    finish: Callable[[Any], None]  # gets the answer, or None if no worker could give one
    owner: str = ""  # within a lane, owners take turns
    attempts: int = 0
    added_at: int = 0


class JobQueue:
    """The tasks that wait. Each bot, socket and review has one at most, which bounds it."""

    def __init__(self, now: Callable[[], int]) -> None:
        self.on_added: Callable[[], None] = lambda: None
        self.failures = 0  # how often a worker has died or hung over a job
        self.is_failing = False  # whether that befell the last job
        self._now = now
        self._jumped_at = 0
        self._warm: set[str] = set()
        self._lanes: dict[Lane, FairQueue[Task]] = {lane: FairQueue() for lane in Lane}

    def __len__(self) -> int:
        return sum(map(len, self._lanes.values()))

    def waiting(self, lane: Lane, owner: str | None = None) -> int:
        return len(self._lanes[lane]) if owner is None else self._lanes[lane].count(owner)

    def is_full(self, lane: Lane, owner: str, most_each: int, most: int) -> bool:
        return self.waiting(lane, owner) >= most_each or self.waiting(lane) >= most

    def add(self, task: Task) -> None:
        task.added_at = self._now()
        self._lanes[task.lane].add(task.owner, task)
        self.on_added()

    def warm_up(self, title: str) -> None:
        """Have a worker started, and the title's planner loaded, if that has never been asked."""
        if title not in self._warm:
            self._warm.add(title)
            self.add(Task(Lane.BOTS, lambda effort: WarmUp(title), None, lambda nothing: None))

    def take(self) -> tuple[Task, bytes] | None:
        """The most urgent task that is still wanted, with its encoded job."""
        while self:
            task = self._next_lane().pop()
            if job := task.prepare(1 / (1 + len(self))):  # the more that waits, the less search
                return task, msgspec.msgpack.encode(job)
        return None

    def settle(self, task: Task, answer: bytes | None) -> None:
        """Hand a task its answer. With none, because its worker failed, it goes first again."""
        task.attempts += 1
        self.is_failing = answer is None
        self.failures += self.is_failing
        if answer is not None:
            task.finish(msgspec.msgpack.decode(answer, type=task.answer_type))
        elif task.attempts < ATTEMPTS:
            self._lanes[task.lane].add(task.owner, task, at_front=True)
            self.on_added()
        else:
            task.finish(None)

    def _next_lane(self) -> FairQueue[Task]:
        first, *others = (tasks for tasks in self._lanes.values() if tasks)
        longest = min(others, key=lambda tasks: tasks.peek().added_at, default=None)
        if (
            longest
            and self._now() >= max(longest.peek().added_at, self._jumped_at) + MAX_STARVATION_MS
        ):
            self._jumped_at = self._now()
            return longest
        return first
