"""Where a player's solo games come from: a fresh deal, the shelf, the day, or a challenge."""

import logging
from contextlib import suppress

from msgspec.structs import replace

from games.core.recording import LogError
from games.core.rule_set import Variant
from games.core.setup import Options, SetupError
from games.core.title import Title
from games.play.daily_deals import DailyDeals
from games.play.live_match import LiveMatch
from games.play.players.player import Player
from games.play.protocol.outgoing import Daily
from games.play.protocol.refusal import Refusal
from games.play.services import Services
from games.play.slots import Requester
from games.play.solo.attempts import Attempts
from games.play.solo.rivals import (
    Challenger,
    Pacer,
    challenger_in,
    daily_rivals,
    split_times,
)
from games.play.solo.saved_games import SavedGames
from games.replay_file import Replay
from games.store.sql import UnreadableError

log = logging.getLogger(__name__)

_UNREADABLE = (UnreadableError, SetupError, LogError)


class Dealer:
    def __init__(
        self, services: Services, daily_deals: DailyDeals, player: Player, title: Title
    ) -> None:
        self.saved_games = SavedGames(services, player)
        self.attempts = Attempts(services, daily_deals, player, title)
        self.lost_a_game = False  # a stored one was unreadable, and the player has yet to hear
        self._services = services
        self._daily_deals = daily_deals
        self._player = player
        self._title = title
        self._challenger: Challenger | None = None

    def current(self, requester: Requester) -> LiveMatch:
        """The game that the player opened last."""
        variant = self._player.current(self._title)
        if self._title.name in self._player.profile.at_challenge and (
            live := self.saved(Variant(variant.rules, is_challenge=True), requester)
        ):
            self._challenger = self._recall(live.match.setup.challenge, requester)
            return live
        return self.find(variant, requester)

    def find(self, variant: Variant, requester: Requester) -> LiveMatch:
        """The saved game, or else a first deal, of which nothing is stored until a key."""
        if live := self.saved(variant, requester):
            return live
        if variant.rules.is_daily:
            return self.attempts.deal(requester)
        # A player who was removed has the same id again, and may have seen their first seed.
        removals = self._services.reader.removals()
        seed = self._services.secret_seed(f"{self._player.id} {variant.slot} {removals}")
        return LiveMatch(self._services, self._title.setup(variant, seed, {}))

    def saved(self, variant: Variant, requester: Requester) -> LiveMatch | None:
        self._recall_splits(variant, requester)
        try:
            return self.saved_games.find(variant, requester)
        except _UNREADABLE as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.slot, error)
            self.lost_a_game = True
        if variant.is_challenge:
            return None
        live = self.deal(variant, {}, requester)
        self.saved_games.file(live)
        return live

    def deal(self, variant: Variant, chosen: Options, requester: Requester | None) -> LiveMatch:
        if variant.rules.is_daily and not chosen:
            return self.attempts.deal(requester)
        seed = self._services.fresh_seed()
        return LiveMatch(self._services, self._title.setup(variant, seed, chosen))

    def again(self, live: LiveMatch, requester: Requester | None) -> LiveMatch:
        """The next game after this one. A challenge has the same deal each time."""
        if live.variant.is_challenge:
            return LiveMatch(self._services, live.match.setup)
        variant = self._title.variant_from(live.variant, None, None)
        return self.deal(variant, {}, requester)

    def challenge(self, replay_id: str, replay: Replay) -> LiveMatch:
        if len(replay.players) > 1:
            raise Refusal("no_challenge", "a round of several players is no challenge")
        return LiveMatch(self._services, replace(replay.setup, challenge=replay_id))

    def meet_challenger(self, challenger: Challenger) -> None:
        self._challenger = challenger

    def pacer(self, live: LiveMatch) -> Pacer:
        setup, player, challenger = live.match.setup, self._player, self._challenger
        if challenger and challenger.terms.replay == setup.challenge:
            return Pacer(live, [challenger.rival], challenger.terms)
        rivals = live.day and daily_rivals(self._services, self._title.name, live.day, player.id)
        return Pacer(live, rivals or [], None)

    def daily(self, day: str) -> Daily:
        deal = self._daily_deals.known(self._title, day)
        return Daily(day, day != self._services.today, deal.par if deal else None)

    def _recall(self, replay_id: str, requester: Requester) -> Challenger | None:
        """None if the replay has been pruned, or cannot be read."""
        with suppress(*_UNREADABLE):
            if replay := self._services.reader.replay(replay_id):
                return challenger_in(self._services, replay_id, replay, requester)
        return None

    def _recall_splits(self, variant: Variant, requester: Requester) -> None:
        """A best time that was set before splits were kept has them in its replay."""
        player = self._player
        if not (variant.rules.splits and player.best(variant)) or player.best_splits(variant):
            return
        _, entry = self._services.reader.own_line(player.id, variant, "all") or (None, None)
        replay_id = entry.replay if entry and entry.ms == player.best(variant) else None
        if replay_id and (own := self._recall(replay_id, requester)):
            player.keep_splits(variant, split_times(own.rival.curve, variant.rules.splits))
