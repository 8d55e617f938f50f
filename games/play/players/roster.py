"""The players who are in memory: brought in when they come, let go once they are saved."""

import logging
from collections import OrderedDict

from games.core.title import Title
from games.play.player import Player
from games.play.players.presence import Presence
from games.play.runtime.services import Services
from games.play.solo.daily_deals import DailyDeals
from games.store.records import Profile
from games.store.sql import UnreadableError

log = logging.getLogger(__name__)

BROWSERS_REMEMBERED = 2000


class Roster:
    """The players who are in memory, with their presences."""

    def __init__(self, services: Services, daily_deals: DailyDeals) -> None:
        self.players: dict[str, Player] = {}
        self._presences: dict[Player, dict[str, Presence]] = {}  # by title
        self._services = services
        self._daily_deals = daily_deals
        self._to_check: set[Player] = set()
        # The mode chosen by visitors who have not played, and so are not in the database.
        self._browsers: OrderedDict[str, Profile] = OrderedDict()

    def find(self, player_id: str, default_name: str, guest: bool = False) -> Player:
        player = self.players.get(player_id)
        if player is None:
            player = self.players[player_id] = self._load(player_id, default_name, guest)
        self.check_later(player)
        return player

    def presence(self, player: Player, title: Title) -> Presence:
        own = self._presences.setdefault(player, {})
        if title.name not in own:
            own[title.name] = Presence(self._services, self._daily_deals, player, title)
        return own[title.name]

    def presences(self, player: Player) -> list[Presence]:
        return list(self._presences.get(player, {}).values())

    def check_later(self, player: Player) -> None:
        """Some of this player's things may no longer be needed."""
        self._to_check.add(player)

    def forget(self, player_id: str) -> None:
        """For a player with no socket, whose part of the database has been rewritten."""
        if player := self.players.pop(player_id, None):
            self._presences.pop(player, None)
            self._to_check.discard(player)
            self._services.saver.unmark(player)
        self._browsers.pop(player_id, None)

    def tidy(self) -> None:
        self._to_check = {player for player in self._to_check if not self._settle(player)}

    def _load(self, player_id: str, name: str, guest: bool) -> Player:
        player = Player(self._services, player_id, name, guest)
        try:
            record = self._services.reader.player(player_id)
        except UnreadableError as error:
            log.error("a player's profile is unreadable, and starts afresh: %r", error)
            record = None
        if record:
            player.name = record.name or name  # a signed-out device has none until it comes
            player.profile, player.stored = record.profile, True
        elif player_id in self._browsers:
            player.profile = self._browsers.pop(player_id)
        return player

    def _settle(self, player: Player) -> bool:
        """Let go of what can go. Returns False if it is worth looking again."""
        presences = self.presences(player)
        solos = [each.solo for each in presences if each.is_loaded]
        if any(each.links for each in presences):
            return not [solo for solo in solos if solo.unload_saved_games()]
        if self._services.saver.needs(player) or not all(solo.is_saved for solo in solos):
            return False
        del self.players[player.id]
        self._presences.pop(player, None)
        if player.guest and player.stored:
            self._services.saver.batch.removed_players.append(player.id)
        elif not player.guest and not player.stored and player.profile != Profile():
            self._browsers[player.id] = player.profile
            if len(self._browsers) > BROWSERS_REMEMBERED:
                self._browsers.popitem(last=False)
        return True
