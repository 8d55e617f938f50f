"""A player's place at one title: all of their sockets, and what those show."""

import threading
from typing import TYPE_CHECKING

from games.core.mode import Title
from games.play.long_work import IsWanted
from games.play.outbox import Outbox, unclosed
from games.play.player import Player
from games.play.services import Services
from games.play.solo import Solo

if TYPE_CHECKING:
    from games.play.room import Room


class Seat:
    solo: Solo  # from the first socket on

    def __init__(self, services: Services, player: Player, title: Title) -> None:
        self.player = player
        self.title = title
        self.outboxes: list[Outbox] = []
        self.room: Room | None = None
        self.has_solo = False
        # Loading a long game lets others run, this player's other tabs among them.
        self.busy = threading.Lock()
        self._services = services

    def attach(self, outbox: Outbox, is_wanted: IsWanted) -> None:
        if not self.has_solo:
            self.solo = Solo(self._services, self.player, self.title, self._solo_ticked, is_wanted)
            self.has_solo = True
        self.outboxes.append(outbox)
        outbox.post("snapshot", self.snapshot())
        if self.room:
            self.room.note_presence(self)
            self.room.audience.brief(outbox, self)

    def detach(self, outbox: Outbox) -> None:
        self.outboxes.remove(outbox)
        if self.room:
            self.room.note_presence(self)
        else:
            self.pause_if_unseen()

    def pause_if_unseen(self) -> None:
        now = self._services.clock.now()
        if self.solo.table.running and not any(each.is_seen(now) for each in self.outboxes):
            self.solo.pause()
            self.show()

    def press(self, key: int) -> None:
        if self.room:
            self.room.press(self, key)
        else:
            self.solo.press(key)
            self.show()

    def snapshot(self) -> str:
        return unclosed(self.room.snapshot(self) if self.room else self.solo.snapshot())

    def show(self) -> None:
        """Bring every socket up to date."""
        if self.outboxes:
            snapshot = self.snapshot()
            for outbox in self.outboxes:
                outbox.post("snapshot", snapshot)

    def _solo_ticked(self) -> None:
        self.pause_if_unseen()
        self.show()
