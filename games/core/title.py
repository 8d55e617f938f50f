"""How 2048 or Tetris describes itself to the rest of the server, which names neither."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any

from msgspec.structs import replace

from games.core.engine import Engine
from games.core.exercise import POSITION, Drill, Exercise, Referee
from games.core.game import View
from games.core.notation import Notation
from games.core.review import ReviewMethod
from games.core.rule_set import RuleSet, Variant
from games.core.setup import Goal, Options, Setup, SetupError


@dataclass(frozen=True, eq=False)
class Title:
    """One of the games, 2048 or Tetris, with its rule sets and its engine."""

    name: str
    setup_type: type[Setup]
    rule_sets: tuple[RuleSet, ...]  # all that were ever released; the default mode's first
    empty_view: View  # shown to a player who waits for a round
    sizes: range = range(0)
    default_size: int | None = None
    goals: Mapping[int, int] = field(default_factory=dict)  # what wins, by size
    milestones: tuple[int, ...] = ()  # reaches that a player wants to know their rate of
    first_mode: str | None = None  # the mode that the hall offers a newcomer, if not the default
    friendly_format: str | None = None  # that a room for friends begins with, if not the first
    best_cookies: Mapping[str, str] = field(default_factory=dict)  # their names, by mode
    # For a view: the solo mode and the options that come nearest to carrying on from it.
    practice_from: Callable[[Any], tuple[str | None, Options]] | None = None
    engine: Engine | None = None
    review: ReviewMethod | None = None
    make_referee: Callable[[Goal, Any], Referee] | None = None  # for a game of an exercise
    deal_drill: Callable[[Drill, Random], Exercise | None] | None = None  # which is a search
    notation: Notation | None = None

    @cached_property
    def modes(self) -> dict[str, RuleSet]:
        """What is on offer for playing alone: the newest revision of each mode."""
        return self._newest(for_rooms=False)

    @cached_property
    def room_modes(self) -> dict[str, RuleSet]:
        return self._newest(for_rooms=True)

    @cached_property
    def daily(self) -> Variant | None:
        modes = (mode for mode, rules in self.modes.items() if rules.is_daily)
        return next(map(self.variant, modes), None)

    @cached_property
    def variants(self) -> list[Variant]:
        """Every mode on offer, at each size that it has."""
        return [
            Variant(rules, size)
            for rules in self.modes.values()
            for size in (() if rules.is_daily else self.sizes) or [self.default_size]
        ]

    def variant_from(self, present: Variant, mode: str | None, size: int | None) -> Variant:
        """What is not given is as at present, if the mode can have that."""
        mode = present.rules.mode if mode is None else mode
        if size is None and not self.variant(mode).rules.is_daily:
            size = present.size
        return self.variant(mode, size)

    def variant(self, mode: object = None, size: object = None, for_rooms: bool = False) -> Variant:
        """Look up what is on offer. What is not given is the default."""
        offered = self.room_modes if for_rooms else self.modes
        if mode is None:
            mode = next(iter(offered))
        if not isinstance(mode, str) or mode not in offered:
            raise SetupError(f"mode must be one of {', '.join(offered)}")
        if size is None:
            return Variant(offered[mode], self.default_size)
        if not self.sizes:
            raise SetupError(f"{self.name} has no size")
        if not isinstance(size, int) or size not in self.sizes:
            raise SetupError(f"size must be between {self.sizes[0]} and {self.sizes[-1]}")
        if offered[mode].is_daily and size != self.default_size:
            raise SetupError(f"the size of {mode} is {self.default_size}")
        return Variant(offered[mode], size)

    def setup(self, variant: Variant, seed: str, chosen: Options) -> Setup:
        """A setup with the options that a client chose, any of which makes it practice."""
        chosen = self.setup_type.spell_out(chosen)
        for name, value in chosen.items():
            if name not in self.setup_type.choices:
                raise SetupError(f"{name} is not a field of {self.name}")
            if value is None:
                raise SetupError(f"{name} may be left out, but not null")
        fields = {"rules": variant.rules.id, "seed": seed, "practice": bool(chosen), **chosen}
        return self.setup_type.read(fields | ({"size": variant.size} if variant.size else {}))

    def exercise(self, options: Options, goal: Goal) -> Exercise:
        """A lesson's or a tactic's, which leaves all the time in the world to think."""
        mode = self.first_mode or next(iter(self.modes))
        untimed = {"gravity": False} if "gravity" in self.setup_type.choices else {}
        return Exercise(self.name, mode, {**options, **untimed}, goal)

    def exercise_setup(self, exercise_id: str, exercise: Exercise) -> Setup:
        variant = self.variant(exercise.mode, self.setup_type.size_implied_by(exercise.options))
        setup = self.setup(variant, exercise_id, exercise.options)
        return replace(setup, exercise=exercise_id, goal=exercise.goal)

    def position_setup(self, seed: str, chosen: Options) -> Setup:
        """A position that is played apart from the saved games, with no goal."""
        if not self.notation:
            raise SetupError(f"{self.name} has no positions")
        variant = self.variant(self.notation.mode, self.setup_type.size_implied_by(chosen))
        return replace(self.setup(variant, seed, chosen), exercise=POSITION, practice=True)

    def _newest(self, for_rooms: bool) -> dict[str, RuleSet]:
        by_age = sorted(self.rule_sets, key=lambda rules: rules.revision)
        return {rules.mode: rules for rules in by_age if rules.for_rooms == for_rooms}
