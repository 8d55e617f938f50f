"""A rule set: one revision of a mode, which stored games name for ever."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from games.core.match import AnyMatch


@dataclass(frozen=True, eq=False)
class RuleSet:
    """A released one never changes what it makes of a log. A change is a new revision."""

    title: str
    mode: str
    start: Callable[[Any], AnyMatch]  # takes its title's setup, and raises SetupError
    keys: frozenset[int]
    real_time: bool  # its clock runs between keys, so it can be paused
    human_pace: int  # turns a second that no person keeps up
    revision: int = 1
    leaderboard: str = ""  # in place of the mode's, if results do not compare with earlier ones
    for_rooms: bool = False
    ranks_by_time: bool = False
    has_attack: bool = False  # and so handicaps and teams
    round_ms: int | None = None
    shapes: Mapping[str, list[str]] = field(default_factory=dict)  # for drawing previews

    @property
    def id(self) -> str:
        return f"{self.title}/{self.mode}@{self.revision}"


@dataclass(frozen=True)
class Variant:
    """A rule set at a size."""

    rules: RuleSet
    size: int | None = None

    @cached_property
    def slot(self) -> str:
        """Names a player's saved game. All revisions of a mode share one."""
        return self._named(self.rules.mode)

    @cached_property
    def leaderboard(self) -> str:
        """Names the leaderboard, and each player's best."""
        return self._named(self.rules.leaderboard or self.rules.mode)

    def beats(self, result: int, best: int) -> bool:
        """A `best` of 0 is none."""
        return result < best or not best if self.rules.ranks_by_time else result > best

    def _named(self, name: str) -> str:
        return f"{self.rules.title}/{name}" + (f"/{self.size}" if self.size else "")
