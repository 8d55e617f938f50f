"""A rule set: one revision of a mode, which stored games name for ever."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from games.core.game import Status
from games.core.match import AnyMatch
from games.core.progress_curve import ProgressCurve

_SOLVED = 10**9  # above any score of a game that is ranked by moves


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
    is_daily: bool = False  # one deal a day, and one ranked attempt, which counts even if left
    is_ranked: bool = True
    is_timed: bool = False  # every second counts, so a player wants a countdown
    ranks_by_time: bool = False
    ranks_by_moves: bool = False  # if solved, and else by score
    splits: tuple[int, ...] = ()  # the reaches at which a time is compared with the best
    has_attack: bool = False  # and so handicaps and teams
    round_ms: int | None = None
    shapes: Mapping[str, list[str]] = field(default_factory=dict)  # for drawing previews

    @property
    def id(self) -> str:
        return f"{self.title}/{self.mode}@{self.revision}"

    @property
    def has_best(self) -> bool:
        return self.is_ranked and not (self.for_rooms or self.ranks_by_moves)

    @property
    def ends_when_left(self) -> bool:
        """Whether a game that is given up has a result: a daily counts, and zen never ends."""
        return self.is_daily or not self.is_ranked

    def merit(self, status: Status, score: int, ms: int, turns: int) -> int:
        """Orders results: the higher, the better."""
        if self.ranks_by_time:
            return -ms if status == "won" else -_SOLVED
        return _SOLVED - turns if self.ranks_by_moves and status == "won" else score

    def new_curve(self) -> ProgressCurve:
        return ProgressCurve(by_time=self.real_time, of_progress=self.ranks_by_time)


@dataclass(frozen=True)
class Variant:
    """A rule set at a size."""

    rules: RuleSet
    size: int | None = None
    is_challenge: bool = False

    @cached_property
    def slot(self) -> str:
        """Names a player's saved game. All revisions of a mode share one, and so do challenges."""
        if self.is_challenge:
            return f"{self.rules.title}/challenge"
        return self._named(self.rules.mode)

    @cached_property
    def leaderboard(self) -> str:
        """Names the leaderboard, and each player's best."""
        return self._named(self.rules.leaderboard or self.rules.mode)

    def beats(self, result: int, best: int) -> bool:
        """0 is no result."""
        if self.rules.ranks_by_time and result and best:
            return result < best
        return result > best

    def better(self, one: int, other: int) -> int:
        return one if self.beats(one, other) else other

    def _named(self, name: str) -> str:
        return f"{self.rules.title}/{name}" + (f"/{self.size}" if self.size else "")
