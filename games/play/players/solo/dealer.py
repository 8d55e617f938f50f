"""Where a player's solo games come from: a fresh deal, the shelf, the day, or a challenge."""

import logging
from contextlib import suppress

from msgspec.structs import replace

from games.core.recording import LogError
from games.core.rule_set import Variant
from games.core.setup import Options, SetupError
from games.core.title import Title
from games.play.days import Days
from games.play.players.player import Player
from games.play.players.solo.attempts import Attempts
from games.play.players.solo.rivals import (
    Challenger,
    Pacer,
    challenger_in,
    daily_rivals,
    split_times,
)
from games.play.players.solo.shelf import Shelf
from games.play.protocol.outgoing import Daily
from games.play.protocol.refusal import Refusal
from games.play.services import Services
from games.play.slots import Requester
from games.play.table import Table
from games.replay_file import Replay
from games.store.sql import UnreadableError

log = logging.getLogger(__name__)

_UNREADABLE = (UnreadableError, SetupError, LogError)


class Dealer:
    def __init__(self, services: Services, days: Days, player: Player, title: Title) -> None:
        self.shelf = Shelf(services, player)
        self.attempts = Attempts(services, days, player, title)
        self.lost_a_game = False  # a stored one was unreadable, and the player has yet to hear
        self._services = services
        self._days = days
        self._player = player
        self._title = title
        self._challenger: Challenger | None = None

    def current(self, requester: Requester) -> Table:
        """The game that the player opened last."""
        variant = self._player.current(self._title)
        if self._title.name in self._player.profile.at_challenge and (
            table := self.saved(Variant(variant.rules, is_challenge=True), requester)
        ):
            self._challenger = self._recall(table.match.setup.challenge, requester)
            return table
        return self.find(variant, requester)

    def find(self, variant: Variant, requester: Requester) -> Table:
        """The saved game, or else a first deal, of which nothing is stored until a key."""
        if table := self.saved(variant, requester):
            return table
        if variant.rules.is_daily:
            return self.attempts.deal(requester)
        # A player who was removed has the same id again, and may have seen their first seed.
        removals = self._services.reader.removals()
        seed = self._services.secret_seed(f"{self._player.id} {variant.slot} {removals}")
        return Table(self._services, self._title.setup(variant, seed, {}))

    def saved(self, variant: Variant, requester: Requester) -> Table | None:
        self._recall_splits(variant, requester)
        try:
            return self.shelf.find(variant, requester)
        except _UNREADABLE as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.slot, error)
            self.lost_a_game = True
        if variant.is_challenge:
            return None
        table = self.deal(variant, {}, requester)
        self.shelf.file(table)
        return table

    def deal(self, variant: Variant, chosen: Options, requester: Requester | None) -> Table:
        if variant.rules.is_daily and not chosen:
            return self.attempts.deal(requester)
        seed = self._services.fresh_seed()
        return Table(self._services, self._title.setup(variant, seed, chosen))

    def again(self, table: Table, requester: Requester | None) -> Table:
        """The next game after this one. A challenge has the same deal each time."""
        if table.variant.is_challenge:
            return Table(self._services, table.match.setup)
        variant = self._title.variant_from(table.variant, None, None)
        return self.deal(variant, {}, requester)

    def challenge(self, replay_id: str, replay: Replay) -> Table:
        if len(replay.players) > 1:
            raise Refusal("no_challenge", "a round of several players is no challenge")
        return Table(self._services, replace(replay.setup, challenge=replay_id))

    def meet_challenger(self, challenger: Challenger) -> None:
        self._challenger = challenger

    def pacer(self, table: Table) -> Pacer:
        setup, player, challenger = table.match.setup, self._player, self._challenger
        if challenger and challenger.terms.replay == setup.challenge:
            return Pacer(table, [challenger.rival], challenger.terms)
        rivals = table.day and daily_rivals(self._services, self._title.name, table.day, player.id)
        return Pacer(table, rivals or [], None)

    def daily(self, day: str) -> Daily:
        deal = self._days.known(self._title, day)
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
            player.keep_splits(variant, split_times(own.rival.course, variant.rules.splits))
