"""Chance that is the same on every server and every version of Python."""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """One named sequence of draws from a seed.

    Built on `Random.random` alone: Python keeps no other method stable between versions.
    """

    def __init__(self, seed: str, name: str) -> None:
        self._random = Random(f"{name}:{seed}")

    def __deepcopy__(self, memo: object) -> "Stream":
        """A replay copies games often, and the default goes through the state number by number."""
        twin = copy(self)
        twin._random = copy(self._random)
        return twin

    def fraction(self) -> float:
        return self._random.random()

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self.fraction() * len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(int(self.fraction() * len(left))) for _ in items]
