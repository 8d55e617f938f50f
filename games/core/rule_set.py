"""A rule set: one revision of a mode, which stored games name for ever."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from games.core.match import AnyMatch
from games.core.performance import performance_of
from games.core.progress_curve import ProgressCurve
from games.core.ranking import BY_SCORE, Ranking
from games.core.stats import Stats


@dataclass(frozen=True, eq=False)
class RuleSet:
    """One revision of a mode. Once released, it never changes what it makes of a log."""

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
    ranking: Ranking = BY_SCORE
    figures: tuple[str, ...] = ("score", "best")  # shown beside the board, the leading one first
    splits: tuple[int, ...] = ()  # the progress at which a time is compared with the best
    has_attack: bool = False  # and so handicaps and teams
    round_ms: int | None = None
    # Of a game that has lasted so long. A rule set that has them logs which keys are repeats.
    stats: Callable[[Any, int], Stats] | None = None
    shapes: Mapping[str, list[str]] = field(default_factory=dict)  # for drawing previews

    @property
    def id(self) -> str:
        return f"{self.title}/{self.mode}@{self.revision}"

    @property
    def ends_when_left(self) -> bool:
        """Whether a game that is given up has a result: a daily counts, and zen never ends."""
        return self.is_daily or not self.is_ranked

    def point_of(self, match: AnyMatch) -> int:
        """Where a solo game is on its progress curve."""
        return match.now if self.real_time else match.games[0].turns

    def trace(self, match: AnyMatch) -> ProgressCurve:
        """A curve that follows a solo match from now on."""
        curve, figure = ProgressCurve(), self.ranking.running_figure
        match.on_change = lambda: curve.add(self.point_of(match), figure(performance_of(match)))
        return curve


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

    def _named(self, name: str) -> str:
        return f"{self.rules.title}/{name}" + (f"/{self.size}" if self.size else "")
