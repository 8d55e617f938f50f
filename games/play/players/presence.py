"""A player at one title: their sockets there, and their own games of it."""

import threading

from games.core.title import Title
from games.play.player import Player
from games.play.protocol.outbox import Encoded, Link, Outbox, encode
from games.play.protocol.outgoing import Left, Moved, Room
from games.play.protocol.visibility import Visibility
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.daily_deals import DailyDeals
from games.play.solo.solo import Solo


class Presence:
    """A player's sockets and solo games at one title. To a room it is a participant."""

    solo: Solo  # once loaded

    def __init__(
        self, services: Services, daily_deals: DailyDeals, player: Player, title: Title
    ) -> None:
        self.player = player
        self.title = title
        self.links: set[Link] = set()  # those that are loading or watching too
        self.tabs: dict[Outbox, Visibility] = {}  # the sockets that show the player's own game
        self.beside: set[Outbox] = set()  # those that share another player's page
        self.is_loaded = False
        # Loading a long game lets others run, this player's other tabs among them.
        self.busy = threading.Lock()
        self._services = services
        self._daily_deals = daily_deals

    def is_at(self, client: str) -> bool:
        return any(link.client == client for link in self.links)

    def load(self, requester: Requester) -> None:
        if not self.is_loaded:
            self.solo = Solo(
                self._services, self._daily_deals, self.player, self.title, self._ticked, requester
            )
            self.is_loaded = True

    def send(self, message: Encoded) -> None:
        for outbox in self.tabs:
            outbox.post(message)

    def release(self, parting: Left | Moved) -> None:
        for outbox in self.tabs:
            outbox.discard(Room)
        self.send(encode(parting))
        self.send(self.solo.snapshot())

    def pause_if_unseen(self) -> None:
        now = self._services.clock.now()
        if self.solo.live.running and not any(each.is_visible(now) for each in self.tabs.values()):
            self.solo.pause()
            self.send(self.solo.snapshot())

    def _ticked(self) -> None:
        self.send(self.solo.snapshot())
        self.pause_if_unseen()
