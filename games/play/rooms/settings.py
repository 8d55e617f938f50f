"""What a room plays, and how its host has set it up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Self

from msgspec.structs import replace

from games import catalog
from games.core.rule_set import RuleSet
from games.core.setup import Entrant, Options, Setup, SetupError
from games.core.title import Title
from games.store.rooms import RoomRecord, Switches


def formats() -> list[RuleSet]:
    """All that rooms can play, in the order of a mix: the titles take turns."""
    by_title = [list(title.room_modes.values()) for title in catalog.TITLES.values()]
    by_title.sort(key=len, reverse=True)
    return [rules for rules in chain(*zip_longest(*by_title)) if rules]


def find_format(title: str | None, mode: str | None, present: RuleSet) -> RuleSet:
    """A title alone means its first format, unless the room plays that title already."""
    if title not in (None, *catalog.TITLES):
        raise SetupError(f"game must be one of {', '.join(catalog.TITLES)}")
    if mode is None and title in (None, present.title):
        return present
    offered = [rules for rules in formats() if title in (None, rules.title)]
    for rules in offered:
        if mode in (None, rules.mode):
            return rules
    raise SetupError(f"mode must be one of {', '.join(rules.mode for rules in offered)}")


@dataclass
class Settings:
    """A room's format, options and switches."""

    rules: RuleSet  # of the next round
    chosen: Setup  # by the first host. Its options hold in every format of its own title
    fixed_seed: bool  # they gave one, so every round has it
    switches: Switches = field(default_factory=Switches)

    @classmethod
    def new(cls, title: Title, mode: str | None, options: Options) -> Self:
        variant = title.variant(mode, title.setup_type.size_implied_by(options), for_rooms=True)
        settings = cls(variant.rules, title.setup(variant, "", options), "seed" in options)
        settings.check(variant.rules)
        return settings

    @classmethod
    def stored(cls, record: RoomRecord) -> Self:
        """A room that outlives an upgrade plays its next round by the newest revision."""
        chosen = catalog.read_setup(record.setup)
        first = catalog.rule_set(chosen.rules)
        title, mode = record.format or (first.title, first.mode)
        return cls(find_format(title, mode, first), chosen, record.fixed_seed, record.switches)

    @property
    def title(self) -> Title:
        return catalog.TITLES[self.rules.title]

    @property
    def next_in_mix(self) -> RuleSet:
        order = formats()
        return order[(order.index(self.rules) + 1) % len(order)]

    def check(self, rules: RuleSet) -> None:
        """Raises SetupError now for what would fail at the start of a round."""
        catalog.start(self._setup_of(rules, "", (Entrant(), Entrant())))

    def next_round(self, fresh_seed: str, entrants: Sequence[Entrant]) -> Setup:
        return self._setup_of(self.rules, fresh_seed, entrants)

    def _setup_of(self, rules: RuleSet, fresh_seed: str, entrants: Sequence[Entrant]) -> Setup:
        seed = self.chosen.seed if self.fixed_seed else fresh_seed
        if catalog.rule_set(self.chosen.rules).title == rules.title:
            setup = replace(self.chosen, rules=rules.id)
        else:
            title = catalog.TITLES[rules.title]
            variant = title.variant(rules.mode, for_rooms=True)
            setup = title.setup(variant, seed, {"seed": seed} if self.fixed_seed else {})
        return setup.for_round(seed, entrants)
