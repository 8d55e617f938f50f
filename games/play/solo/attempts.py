"""A player's attempts at one title's daily. The first of a day counts from its first key."""

from msgspec.structs import replace

from games.core.title import Title
from games.play.daily_deals import DailyDeals
from games.play.live_match import LiveMatch
from games.play.players.player import Player
from games.play.services import Services
from games.play.slots import Requester
from games.store.records import Attempt, Batch

CURVE_POINTS = 120


class Attempts:
    def __init__(
        self, services: Services, daily_deals: DailyDeals, player: Player, title: Title
    ) -> None:
        self._services = services
        self._daily_deals = daily_deals
        self._player = player
        self._title = title
        self._by_day: dict[str, Attempt | None] = {}
        self._unsaved: dict[str, Attempt] = {}

    def deal(self, requester: Requester | None) -> LiveMatch:
        deal = self._daily_deals.todays(self._title, requester)
        setup = self._daily_deals.setup(self._title, deal)
        return LiveMatch(self._services, replace(setup, practice=bool(self._of(deal.day))))

    def is_stale(self, live: LiveMatch) -> bool:
        """Whether it was dealt for another day or another attempt, and is not being played."""
        if not live.day or (live.log_length and not live.match.finished):
            return False
        if live.day != self._services.today:
            return True
        setup, deal = live.match.setup, self._daily_deals.known(self._title, live.day)
        is_redealt = (
            deal is not None and self._daily_deals.setup(self._title, deal).seed != setup.seed
        )
        return not live.log_length and (is_redealt or setup.practice != bool(self._of(live.day)))

    def begin(self, live: LiveMatch) -> None:
        """Count the game as its day's attempt, if it is the first."""
        day, player = live.day, self._player
        if day == self._services.today and live.match.ranked and not self._of(day):
            self._daily_deals.mark_played(self._title, day)
            began = self._services.clock.wall()
            self._by_day[day] = Attempt(
                self._title.name, day, player.id, player.name, live.id, began
            )

    def is_counting(self, live: LiveMatch) -> bool:
        attempt = self._of(live.day) if live.day else None
        return bool(attempt and attempt.match == live.id and not attempt.replay)

    def follow(self, live: LiveMatch, is_over: bool = False) -> None:
        if not (self.is_counting(live) and (attempt := self._of(live.day))):
            return
        match, game = live.match, live.match.games[0]
        attempt.name, attempt.won = self._player.name, game.status == "won"
        attempt.score, attempt.ms, attempt.turns = game.score, match.now, game.turns
        attempt.merit, attempt.inhuman = live.merit, live.is_inhuman
        attempt.curve = match.curve
        if is_over:
            attempt.replay = live.replay_id
            attempt = _thinned_copy(attempt)
        self._unsaved[attempt.day] = attempt
        self._services.saver.mark(self)

    def save(self, batch: Batch) -> None:
        batch.attempts += map(_thinned_copy, self._unsaved.values())
        self._unsaved = {}

    def _of(self, day: str) -> Attempt | None:
        if day not in self._by_day:
            dailies = self._services.reader.dailies
            self._by_day[day] = dailies.attempt(self._player.id, self._title.name, day)
        return self._by_day[day]


def _thinned_copy(attempt: Attempt) -> Attempt:
    return replace(attempt, curve=attempt.curve and attempt.curve.thinned(CURVE_POINTS))
