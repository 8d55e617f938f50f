"""What a room plays: the setup that each of its rounds is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from games import catalog
from games.core.rule_set import RuleSet
from games.core.setup import Entrant, Options, Setup
from games.core.title import Title


@dataclass
class Settings:
    title: Title
    setup: Setup
    fixed_seed: bool  # the host gave one, so every round has the same deal

    @classmethod
    def chosen(cls, title: Title, options: Options) -> Self:
        """Raises SetupError now for what would fail at the start of a round."""
        size = title.setup_type.size_implied_by(options)
        setup = title.setup(title.variant(size=size, for_rooms=True), "", options)
        settings = cls(title, setup, "seed" in options)
        catalog.start(settings.next_round("", (Entrant(), Entrant())))
        return settings

    @classmethod
    def stored(cls, fields: Options, fixed_seed: bool) -> Self:
        setup = catalog.read_setup(fields)
        return cls(catalog.TITLES[catalog.rule_set(setup.rules).title], setup, fixed_seed)

    @property
    def rules(self) -> RuleSet:
        """A room that outlives an upgrade plays its next round by the newest revision."""
        return self.title.room_modes[catalog.rule_set(self.setup.rules).mode]

    def next_round(self, fresh_seed: str, entrants: Sequence[Entrant]) -> Setup:
        setup = replace(self.setup, rules=self.rules.id)
        return setup.for_round(setup.seed if self.fixed_seed else fresh_seed, entrants)
