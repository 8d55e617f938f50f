"""One socket's hint: thought out elsewhere, and given only while it is still true."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import UNSET

from games.core.engine import Hint
from games.core.exercise import ExerciseMatch
from games.core.game import Game
from games.core.match import AnyMatch
from games.core.setup import Goal
from games.core.title import Title
from games.play.protocol import outgoing
from games.play.protocol.outgoing import Error, Outgoing
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.workers.job_queue import Lane, Task
from games.workers.jobs import HintJob, Job, packed

RETRIES = 2  # when the player moves on while it thinks

_NOT_PLAYING = Error("no_hint", "there is no move to make just now")
_OVERTAKEN = Error("no_hint", "the game moved on before the hint was ready")
_NO_SOLUTION = Error("no_hint", "the computer finds no way to the goal from here")
_FAILED = Error("no_hint", "the computer could not think just now")


class Position(NamedTuple):
    """A game at the moment that a hint is for."""

    game: Game
    ms: int
    inputs: int
    goal: Goal | None = None  # that the hint must lead to, in an exercise

    @property
    def number(self) -> tuple[Game, int, int]:
        """A hint holds while this stays the same, as it does while a piece only falls."""
        return self.game, self.game.turns, self.inputs


def remaining_goal(match: AnyMatch) -> Goal | None:
    return match.remaining_goal if isinstance(match, ExerciseMatch) else None


class Hinter:
    """Gets one socket's hints from a worker."""

    def __init__(self, services: Services, title: Title, owner: str) -> None:
        self._owner = owner
        self._services = services
        self._title = title
        self._is_thinking = False
        self._where: Callable[[], Position | None] = lambda: None
        self._answer: Callable[[Outgoing], None] = lambda reply: None

    def check(self, position: Position | None) -> None:
        """Raise now what `ask` could not do."""
        if not (self._title.engine and position and position.game.status == "playing"):
            raise Refusal(_NOT_PLAYING.code, _NOT_PLAYING.message)
        job_queue, limits = self._services.job_queue, self._services.limits
        most = limits.waiting_hints_each, limits.waiting_hints
        if job_queue.is_full(Lane.HINTS, self._owner, *most) and not self._is_thinking:
            raise Refusal("too_busy", "too many hints are waiting for the computer already")

    def ask(self, where: Callable[[], Position | None], answer: Callable[[Outgoing], None]) -> None:
        """A second request while it thinks takes the place of the first."""
        self._where, self._answer = where, answer
        if not self._is_thinking:
            self._think(RETRIES)

    def stop(self) -> None:
        self._where, self._answer = lambda: None, lambda reply: None

    def _think(self, retries: int) -> None:
        number = None

        def prepare(effort: float) -> Job | None:
            nonlocal number
            position, engine = self._where(), self._title.engine
            if not (engine and position and position.game.status == "playing"):
                self._conclude(_NOT_PLAYING)
                return None
            number = position.number
            observation = engine.observer.observe(position.game, position.ms)
            return HintJob(self._title.name, packed(observation), position.goal)

        def finish(hint: Hint | None) -> None:
            position = self._where()
            if hint is None:
                self._conclude(_FAILED)
            elif position and position.number == number:
                found = outgoing.Hint(hint.keys, hint.cells or UNSET)
                self._conclude(found if hint.keys else _NO_SOLUTION)
            elif retries:
                self._think(retries - 1)
            else:
                self._conclude(_OVERTAKEN)

        self._is_thinking = True
        self._services.job_queue.add(Task(Lane.HINTS, prepare, Hint, finish, self._owner))

    def _conclude(self, reply: Outgoing) -> None:
        self._is_thinking = False
        self._answer(reply)
