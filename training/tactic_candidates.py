"""What the miner of tactics needs from each title."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

from games.core.setup import Goal
from games.learning.tactics import Tactic

Turn = Callable[[Any, Any, Random], list[int]]  # the keys, from a planner and an observation
Wanted = Counter[tuple[str, int]]  # how many more, by theme and turns


class Candidate(NamedTuple):
    """A position whose goal takes all of its turns."""

    theme: str
    goal: Goal
    options: dict[str, Any]
    ways: float  # how easy it is to hit on a solution, in the title's own measure


class Miner(NamedTuple):
    """How one title's tactics are found and judged."""

    games: list[tuple[str, Turn]]  # the modes that are played in turn, and who plays each
    turns_per_game: int
    quotas: dict[tuple[str, int], int]
    enough: int
    blind_cycles: list[tuple[int, ...]]  # keys that must solve none but a single choice
    candidates: Callable[[Iterator[Any], str, Random, Wanted], Iterator[Candidate]]
    are_twins: Callable[[Tactic, Tactic], bool]
    estimate: Callable[[Tactic, float], float]
    # What the games do not give enough of is made up afterwards, in these numbers.
    made_up_quotas: dict[tuple[str, int], int] = {}  # noqa: RUF012
    make_up: Callable[[str, int, Random], Iterator[Candidate]] = lambda *_: iter(())


def by_turns(quotas: Mapping[str, tuple[int, ...]]) -> dict[tuple[str, int], int]:
    return {(kind, n): c for kind, counts in quotas.items() for n, c in enumerate(counts, 1)}
