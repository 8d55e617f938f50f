"""How a title lends the server its judgement: for bots and hints.

An `Observer` runs beside the game and must be quick. A `Planner` runs in another process and gets
only the observation, so it can know nothing that a player could not, and never the seed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from games.core.setup import Goal

LEVELS = range(1, 7)
RATING_PER_LEVEL = 500
BOT_RATINGS = range(250, LEVELS[-1] * RATING_PER_LEVEL + 1)
FORM_DEVIATION = 150  # without it, a race between bots would be settled by pace alone


def level_near(rating: int) -> int:
    return (rating + RATING_PER_LEVEL // 2) // RATING_PER_LEVEL


def level_for_round(rating: int, chance: Random) -> float:
    """A bot of a rating has good and bad rounds, as people do. The lowest is always gentle."""
    form = chance.gauss(0, min(FORM_DEVIATION, rating - BOT_RATINGS[0]))
    return min(max(rating + form, BOT_RATINGS[0]), BOT_RATINGS[-1]) / RATING_PER_LEVEL


def levels_around(level: float, known: Sequence[float]) -> tuple[float, float, float]:
    """The known levels below and above, and how far it is on the way, from 0 to 1."""
    lower = max(each for each in known if each <= level)
    upper = min(each for each in known if each >= level)
    return lower, upper, (level - lower) / (upper - lower or 1)


class Observation(Struct):
    """What a player can see of their game at one moment. Each title has its own."""


class BotParams(Struct):
    """How a bot goes about one plan."""

    level: float  # one between two whole ones plays between them
    luck: int  # seeds its mistakes and its rhythm
    effort: float = 1.0  # down to 0, the least search that still plays, when workers fall behind
    is_retry: bool = False  # its last plan failed, so it has had its time to react


class Step(Struct, array_like=True):
    """One key of a bot's plan."""

    at_ms: int  # after the observation
    key: int
    fingerprint: int  # what `Observer.fingerprint` must say just before, or the plan has failed


class Hint(Struct, omit_defaults=True):
    """The keys of the best turn."""

    keys: list[int]
    cells: list[tuple[int, int]] | None = None  # where a piece ends


class Observer(Protocol):
    """Reads what a player can see off a game."""

    def observe(self, game: Any, now: int) -> Observation:
        """`now` is the time on the game's clock."""

    def fingerprint(self, game: Any) -> int:
        """Sums up what a plan relies on. It is the same in every process, and fits 63 bits."""


class Planner(Protocol):
    """Chooses a turn, for a bot or for a hint."""

    def plan(self, observation: Any, params: BotParams) -> list[Step]:
        """The keys of one turn, at least one, at the pace of the level."""

    def hint(self, observation: Any) -> Hint:
        """The best turn, as keys that may be pressed at once."""

    def solve(self, observation: Any, goal: Goal) -> Hint:
        """The keys of a turn from which the goal can be met. There are none if it cannot."""


@dataclass(frozen=True)
class Engine:
    """A title's computer player. Its makers get a function that reads a packaged data file."""

    observation_type: type[Observation]
    observer: Observer
    make_planner: Callable[[Callable[[str], bytes]], Planner]
