"""Where a player's solo games come from: a fresh deal, the shelf, the day, or a challenge."""

import logging
from contextlib import suppress

from msgspec.structs import replace

from games.core.recording import LogError
from games.core.rule_set import Variant
from games.core.setup import Options, SetupError
from games.core.title import Title
from games.play.days import Days
from games.play.long_work import IsWanted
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

    def current(self, is_wanted: IsWanted) -> Table:
        """The game that the player opened last."""
        variant = self._player.current(self._title)
        if self._title.name in self._player.profile.at_challenge and (
            table := self.saved(Variant(variant.rules, is_challenge=True), is_wanted)
        ):
            self._challenger = self._recall(table.match.setup.challenge, is_wanted)
            return table
        return self.find(variant, is_wanted)

    def find(self, variant: Variant, is_wanted: IsWanted) -> Table:
        """The saved game, or else a first deal, of which nothing is stored until a key."""
        if table := self.saved(variant, is_wanted):
            return table
        if variant.rules.is_daily:
            return self.attempts.deal(is_wanted)
        seed = self._services.secret_seed(f"{self._player.id} {variant.slot}")
        return Table(self._services, self._title.setup(variant, seed, {}))

    def saved(self, variant: Variant, is_wanted: IsWanted) -> Table | None:
        self._recall_splits(variant, is_wanted)
        try:
            return self.shelf.find(variant, is_wanted)
        except _UNREADABLE as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.slot, error)
            self.lost_a_game = True
        if variant.is_challenge:
            return None
        table = self.deal(variant, {}, is_wanted)
        self.shelf.file(table)
        return table

    def deal(self, variant: Variant, chosen: Options, is_wanted: IsWanted | None) -> Table:
        if variant.rules.is_daily and not chosen:
            return self.attempts.deal(is_wanted)
        seed = self._services.fresh_seed()
        return Table(self._services, self._title.setup(variant, seed, chosen))

    def again(self, table: Table, is_wanted: IsWanted | None) -> Table:
        """The next game after this one. A challenge has the same deal each time."""
        if table.variant.is_challenge:
            return Table(self._services, table.match.setup)
        variant = self._title.variant_from(table.variant, None, None)
        return self.deal(variant, {}, is_wanted)

    def challenge(self, replay_id: str, replay: Replay) -> Table:
        if len(replay.players) > 1:
            raise Refusal("no_challenge", "a round of several players is no challenge")
        return Table(self._services, replace(replay.setup, challenge=replay_id))

    def meet_challenger(self, challenger: Challenger) -> None:
        self._challenger = challenger

    def pacer(self, table: Table) -> Pacer:
        setup, player, challenger = table.match.setup, self._player, self._challenger
        is_own_best = player.has_best_from(table.variant, table.id)
        splits = [] if is_own_best else player.best_splits(table.variant)
        if challenger and challenger.terms.replay == setup.challenge:
            return Pacer(table, [challenger.rival], challenger.terms, splits)
        rivals = table.day and daily_rivals(self._services, self._title.name, table.day, player.id)
        return Pacer(table, rivals or [], None, splits)

    def daily(self, day: str) -> Daily:
        deal = self._days.known(self._title, day)
        return Daily(day, day != self._services.today, deal.par if deal else None)

    def _recall(self, replay_id: str, is_wanted: IsWanted) -> Challenger | None:
        """None if the replay has been pruned, or cannot be read."""
        with suppress(*_UNREADABLE):
            if replay := self._services.reader.replay(replay_id):
                return challenger_in(self._services, replay_id, replay, is_wanted)
        return None

    def _recall_splits(self, variant: Variant, is_wanted: IsWanted) -> None:
        """A best time that was set before splits were kept has them in its replay."""
        player = self._player
        if not (variant.rules.splits and player.best(variant)) or player.best_splits(variant):
            return
        _, entry = self._services.reader.own_line(player.id, variant, "all") or (None, None)
        replay_id = entry.replay if entry and entry.ms == player.best(variant) else None
        if replay_id and (own := self._recall(replay_id, is_wanted)):
            player.keep_splits(variant, split_times(own.rival.course, variant.rules.splits))
