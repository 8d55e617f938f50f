"""Finds a drill by its id, and has a worker deal it."""

from functools import lru_cache

from games.core.exercise import Drill, Exercise
from games.core.title import Title
from games.learning import practice
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import AbandonedError, Requester
from games.store.exercises import DRILL, TASK, is_guide
from games.workers.job_queue import Lane, Task
from games.workers.jobs import DealJob, Job


def task_id(title: Title, text: str, page: int) -> str:
    """It holds the whole task, so a link to it works on any server."""
    if not (guides := title.notation and title.notation.guides):
        raise Refusal("wrong_game", "a fumen is of Tetris", game="tetris")
    return TASK + guides.task(text, page)


@lru_cache(maxsize=64)  # each snapshot asks
def find_drill(title: Title, exercise_id: str) -> Drill | None:
    """One of the title's own, or a guide's task. That may raise `SetupError`."""
    if not exercise_id.startswith((DRILL, TASK)):
        return None
    if own := practice.drills(title.name).get(exercise_id.removeprefix(DRILL)):
        return own.drill(title.name)
    if is_guide(exercise_id) and (guides := title.notation and title.notation.guides):
        drill = guides.drill(exercise_id.partition(":")[2])
        return drill if exercise_id.startswith(TASK) else drill.shuffled()
    return None


class Deal:
    """One try at a drill, which a worker is looking for."""

    def __init__(self, services: Services, exercise_id: str, drill: Drill, owner: str) -> None:
        job_queue, limits = services.job_queue, services.limits
        self.exercise_id = exercise_id
        self.exercise: Exercise | None = None
        self._sleep_briefly = services.sleep_briefly
        self._is_over = job_queue.is_full(
            Lane.HINTS, owner, limits.waiting_hints_each, limits.waiting_hints
        )
        self._refusal = Refusal("too_busy", "the computer could not deal just now")

        def prepare(effort: float) -> Job:
            return DealJob(drill.exercise.game, drill, services.chance.getrandbits(32))

        if not self._is_over:
            job_queue.add(Task(Lane.HINTS, prepare, list[Exercise], self._take, owner))

    @property
    def has_failed(self) -> bool:
        return self._is_over and not self.exercise

    def wait(self, requester: Requester) -> Exercise:
        """Others run meanwhile."""
        while not self._is_over:
            if not requester.is_waiting():
                raise AbandonedError
            self._sleep_briefly()
        if not self.exercise:
            raise self._refusal
        return self.exercise

    def _take(self, found: list[Exercise] | None) -> None:
        self._is_over = True
        if found:
            self.exercise = found[0]
        elif found is not None:
            self._refusal = Refusal("fumen_unbuildable", "no order of pieces was found to build it")
