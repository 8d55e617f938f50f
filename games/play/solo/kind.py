"""What every kind of solo game does, and where one kind can differ from the others."""

from abc import ABC, abstractmethod
from typing import ClassVar

from msgspec.structs import replace

from games.core.performance import performance_of
from games.core.result import Contestant, result_of
from games.core.rule_set import RuleSet, Variant
from games.core.setup import Setup
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.protocol.outgoing import Missed, Snapshot, Split
from games.play.results.finish import finish
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.daily_deals import DailyDeals


class Kind(ABC):
    """One kind of solo game, for one player at one title.

    A `requester` of None cannot wait, so what would have to is refused.
    """

    name: ClassVar[str]
    side_slot: ClassVar[str | None] = None  # where it is saved, if not in its mode's own slot

    def __init__(self, services: Services, deals: DailyDeals, player: Player, title: Title) -> None:
        self.services = services
        self.deals = deals
        self.player = player
        self.title = title
        self.missed: Missed | None = None  # what leaving a game has cost, until that is told
        self._figure: int | None = None  # of the current game, when it was last looked at

    @staticmethod
    @abstractmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        """Whether a game is of this kind."""

    def slot(self, live: LiveMatch) -> str:
        return f"{self.title.name}/{self.side_slot}" if self.side_slot else live.variant.slot

    def deal(self, variant: Variant, seed: str, requester: Requester | None) -> Setup:
        """A game with nothing chosen."""
        return self.title.setup(variant, seed, {})

    def deal_again(self, live: LiveMatch, requester: Requester | None) -> Setup:
        """The next game after this one. One in a side slot has the same deal each time."""
        if self.side_slot:
            return replace(live.match.setup, inherited=None, shown=False)
        newest = self.title.variant(live.rules.mode, live.variant.size)
        return self.deal(newest, self.services.fresh_seed(), requester)

    def prepare(self, live: LiveMatch, requester: Requester) -> None:  # noqa: B027
        """Load what a game will be compared with. Others run meanwhile, and it may never begin."""

    def enter(self, live: LiveMatch) -> None:
        """The game has become the current one."""
        self._figure = live.rules.ranking.figure(performance_of(live.match))

    def is_stale(self, live: LiveMatch) -> bool:
        """Whether a game must make way for a new deal before it is played."""
        return False

    def begin(self, live: LiveMatch) -> None:  # noqa: B027
        """The game has had its first key, or is about to get a hint."""

    def after_change(self, live: LiveMatch) -> None:
        """A key or a timer may have changed the game. A best counts from the moment it is made."""
        ranking = live.rules.ranking
        if ranking.keeps_best and live.match.ranked:
            before, self._figure = self._figure, ranking.figure(performance_of(live.match))
            if self._figure and self._figure != before:
                splits = live.curve.splits(live.rules.splits)
                self.player.offer_best(live.variant, self._figure, live.id, splits)

    def add_to(self, snapshot: Snapshot, live: LiveMatch) -> None:
        if marks := live.rules.splits:
            best = dict(zip(marks, self.player.splits_to_beat(live.variant, live.id), strict=False))
            times = zip(marks, live.curve.splits(marks), strict=False)
            snapshot.splits = [Split(mark, ms, best.get(mark)) for mark, ms in times]

    def counts_unfinished(self, live: LiveMatch) -> bool:
        """Whether a ranked game has earned something, even if it is left as it is."""
        return bool(live.match.games[0].has_result)

    def count(self, live: LiveMatch) -> None:  # noqa: B027
        """Record what a ranked result counts for."""

    def finish(self, live: LiveMatch) -> None:
        result = result_of(live.match, [Contestant(self.player.id, self.player.name)])
        finish(self.services, live, result, self.count)

    def keep_what_was_earned(self, live: LiveMatch) -> None:
        """The game is about to be unranked, by an undo or a hint."""
        if live.match.ranked and not live.has_ended and self.counts_unfinished(live):
            self.finish(live)

    def leave(self, live: LiveMatch) -> None:  # noqa: B027
        """The player turns to another game, whether or not that takes this one's slot."""

    def give_up(self, live: LiveMatch) -> None:
        """The game is about to be replaced. That is the only end that an endless mode has."""
        self.keep_what_was_earned(live)
        if not live.rules.is_ranked and live.is_open:
            self.finish(live)
