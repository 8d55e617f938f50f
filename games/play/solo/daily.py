"""The daily: one deal for everyone, whose first attempt is ranked from its first key."""

from msgspec.structs import replace

from games.core.names import told_apart
from games.core.performance import Performance, performance_of
from games.core.rule_set import RuleSet, Variant
from games.core.setup import Setup
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.protocol import outgoing
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.daily_deals import DailyDeals
from games.play.solo.kind import Kind
from games.play.solo.rivals import CURVE_POINTS, MOST_RIVALS, Rival, add_rivals
from games.store.records import Attempt, Batch, Deal


class Daily(Kind):
    """A day's deal, played from its start. It keeps the player's attempts up to date."""

    name = "daily"

    def __init__(self, services: Services, deals: DailyDeals, player: Player, title: Title) -> None:
        super().__init__(services, deals, player, title)
        self._attempts: dict[str, Attempt | None] = {}  # by day
        self._unsaved: dict[str, Attempt] = {}
        self._rivals: list[Rival] = []

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return rules.is_daily

    def deal(self, variant: Variant, seed: str, requester: Requester | None) -> Setup:
        return self._setup_of(self.deals.todays(self.title, requester))

    def enter(self, live: LiveMatch) -> None:
        super().enter(live)
        dailies, own = self.services.reader.dailies, self.player.id
        leaders = dailies.leaders(self.title.name, live.match.setup.day, MOST_RIVALS)
        self._rivals = [
            Rival(e.player, name, e.curve, Performance(e.won, e.score, e.ms, e.turns))
            for e, name in zip(leaders, told_apart(each.name for each in leaders), strict=True)
            if e.curve and e.player != own
        ]

    def is_stale(self, live: LiveMatch) -> bool:
        """Whether it is not being played, and was dealt for another day or another attempt."""
        setup = live.match.setup
        if live.log_length:
            return live.match.finished and setup.day != self.services.today
        deal = self.deals.known(self.title, setup.day)
        return setup.day != self.services.today or not deal or setup != self._setup_of(deal)

    def begin(self, live: LiveMatch) -> None:
        day, player = live.match.setup.day, self.player
        if day == self.services.today and live.match.ranked and not self._attempt_of(day):
            self.deals.mark_played(self.title, day)
            began = self.services.clock.wall()
            self._attempts[day] = Attempt(
                self.title.name, day, player.id, player.name, live.id, began
            )
        self.enter(live)  # others may have played since the deal

    def after_change(self, live: LiveMatch) -> None:
        super().after_change(live)
        self._follow(live)

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        super().add_to(snapshot, live)
        day = live.match.setup.day
        deal = self.deals.known(self.title, day)
        snapshot.daily = outgoing.Daily(day, day != self.services.today, deal.par if deal else None)
        if self._rivals:
            add_rivals(snapshot, self.services, live, self._rivals, self.player.name)
        else:
            figures = (each for each in snapshot.figures if each != "best")
            snapshot.figures = (*figures, "par") if deal and deal.par else tuple(figures)

    def counts_unfinished(self, live: LiveMatch) -> bool:
        return self._open_attempt(live) is not None

    def count(self, live: LiveMatch) -> None:
        if attempt := self._follow(live):
            attempt.replay, attempt.curve = live.replay_id, live.curve.thinned(CURVE_POINTS)

    def save(self, batch: Batch) -> None:
        batch.attempts += (
            replace(each, curve=each.curve and each.curve.thinned(CURVE_POINTS))
            for each in self._unsaved.values()
        )
        self._unsaved = {}

    def _setup_of(self, deal: Deal) -> Setup:
        is_practice = bool(self._attempt_of(deal.day))
        return replace(self.deals.setup(self.title, deal), practice=is_practice)

    def _attempt_of(self, day: str) -> Attempt | None:
        if day not in self._attempts:
            dailies = self.services.reader.dailies
            self._attempts[day] = dailies.attempt(self.player.id, self.title.name, day)
        return self._attempts[day]

    def _open_attempt(self, live: LiveMatch) -> Attempt | None:
        attempt = self._attempt_of(live.match.setup.day)
        return attempt if attempt and attempt.match == live.id and not attempt.replay else None

    def _follow(self, live: LiveMatch) -> Attempt | None:
        if attempt := self._open_attempt(live):
            result = performance_of(live.match)
            attempt.name, attempt.won = self.player.name, result.won
            attempt.score, attempt.ms, attempt.turns = result.score, result.ms, result.turns
            attempt.merit, attempt.inhuman = live.rules.ranking.merit(result), live.is_inhuman
            attempt.curve = live.curve
            self._unsaved[attempt.day] = attempt
            self.services.saver.mark(self)
        return attempt


class DailyPractice(Kind):
    """A daily's rules from a chosen seed or a moment of a replay, apart from the day's own game."""

    name = "practice"
    side_slot = "challenge"

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return rules.is_daily and (setup.forked or (setup.is_practice and not setup.day))

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        super().add_to(snapshot, live)
        snapshot.challenge = None  # the protocol's sign of this slot
