"""A bot's hands: they follow a plan key by key, and ask for another when it ends or fails."""

from collections import deque
from random import Random
from typing import NamedTuple

from games.core.engine import BotParams, Observation, Observer, Step
from games.core.game import Game

WAIT = -1  # in place of a step's key: there is nothing to do until then, so plan again


class PlanRequest(NamedTuple):
    """What a bot saw when it asked for a plan, and when that was."""

    observation: Observation
    params: BotParams
    asked_at: int


class Autopilot:
    """Follows a bot's plan key by key, on the game's clock. It presses nothing itself."""

    def __init__(self, observer: Observer, game: Game, level: float, luck: int) -> None:
        self.game = game
        self.plans = 0
        self.failed_plans = 0
        self._observer = observer
        self._level = level
        self._chance = Random(luck)
        self._steps: deque[Step] = deque()
        self._began_at = 0
        self._failed_on_turn: int | None = None

    @property
    def due_at(self) -> int | None:
        """When the next key is due. None means that it needs a plan."""
        return self._began_at + self._steps[0].at_ms if self._steps else None

    def ask(self, now: int) -> PlanRequest:
        is_retry = self._failed_on_turn == self.game.turns
        luck = self._chance.getrandbits(32)
        params = BotParams(self._level, luck, is_retry=is_retry)
        return PlanRequest(self._observer.observe(self.game, now), params, now)

    def follow(self, question: PlanRequest, steps: list[Step], now: int) -> None:
        """A plan that comes late is put back as a whole, so that its keys keep their rhythm."""
        self._steps = deque(steps)
        self._began_at = max(question.asked_at, now - steps[0].at_ms)
        self.plans += 1

    def take_key(self) -> int | None:
        """The key that is due, or None after a wait, or if the game is not as the plan expected."""
        step = self._steps.popleft()
        if step.key == WAIT:
            self._failed_on_turn = None  # what comes after a wait takes a fresh look
            return None
        if step.fingerprint == self._observer.fingerprint(self.game):
            return step.key
        self._steps.clear()
        self._failed_on_turn = self.game.turns
        self.failed_plans += 1
        return None
