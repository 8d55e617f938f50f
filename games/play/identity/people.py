"""Changes to who is who. Each rewrites the database while its players are kept out of memory."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games.play.identity.codes import Codes
from games.play.long_work import always
from games.play.players.player import Player
from games.play.players.roster import Roster
from games.play.protocol.refusal import Refusal
from games.play.rooms.directory import Directory
from games.play.saver import NotSavedError
from games.play.services import Services
from games.store.records import Batch, Device, PlayerRecord, Profile

SERVICE_RESTART = 1012  # the page reconnects by itself
PARTING_MS = 5000  # for their sockets to close
MOST_DEVICES = 20


class People:
    """A device is the hash of a session cookie. A change may raise `NotSavedError`."""

    def __init__(self, services: Services, roster: Roster, directory: Directory) -> None:
        self.codes = Codes(services)
        self._services = services
        self._stored = services.reader.belongings
        self._roster = roster
        self._directory = directory
        self._one_at_a_time = threading.Lock()
        self._sealed: set[str] = set()

    def player_of(self, device: str) -> str:
        """Waits while that is being changed."""
        while (player := self._stored.player_of(device)) in self._sealed:
            self._services.nap()
        return player

    def claim(
        self, device: str, label: str, code: str, address: str, load: Callable[[str, bool], Player]
    ) -> None:
        """Merge a device's player into the one that a code is from.

        `load` finds a player by id, and is told whether it is that device's own.
        """
        with self._one_at_a_time:
            offer = self.codes.find(code, address)
            source, target = map(self._stored.player_of, (device, offer.device))
            if source == target:  # the code stays good for the device that it was meant for
                return
            known = {each.id for one in (source, target) for each in self._stored.devices(one)}
            if len(known | {device, offer.device}) > MOST_DEVICES:
                raise Refusal("too_many_devices", f"a player may have {MOST_DEVICES} devices")
            now = int(self._services.clock.wall())
            pair = [
                Device(offer.device, target, offer.label, now),
                Device(device, target, label, now),
            ]
            with self._rewriting(source, target) as batch:
                merged = load(target, False)
                merged.absorb(load(source, True))
                merged.save(batch)
                batch.merged_players.append((source, target))
                batch.devices += [each for each in pair if each.id not in known]
            self.codes.use_up(code)
            self._directory.hand_over(source, target)

    def sign_out(self, device: str, other: str) -> bool:
        """Make another of a device's player's devices a new player. Says whether it was one."""
        with self._one_at_a_time:
            player = self._stored.player_of(device)
            if other == device or other not in (each.id for each in self._stored.devices(player)):
                return False
            newcomer = self._services.chance.randbytes(16).hex()
            with self._rewriting(player) as batch:
                batch.players.append(PlayerRecord(newcomer, "", False, Profile()))
                batch.devices.append(Device(other, newcomer, "", 0))
            return True

    def settle_clash(self, device: str, match: str, is_kept: bool) -> bool:
        """Says whether that game was waiting for this player's choice."""
        with self._one_at_a_time:
            player = self._stored.player_of(device)
            if match not in (each.match for each in self._stored.clashes(player)):
                return False
            with self._rewriting(player) as batch:
                batch.settled_clashes.append((match, is_kept))
            return True

    def erase(self, device: str) -> None:
        with self._one_at_a_time:
            player = self._stored.player_of(device)
            with self._rewriting(player, leaves_rooms=True) as batch:
                batch.erased_players.append(player)

    @contextmanager
    def _rewriting(self, *players: str, leaves_rooms: bool = False) -> Iterator[Batch]:
        """Close their sockets, save all of theirs, write the batch, and have them read anew."""
        saver = self._services.saver
        if not saver.healthy:
            raise NotSavedError
        self._sealed = set(players)
        try:
            self._hang_up_on(players)
            for player in players:
                self._directory.wake_rooms_of(player, always)
                if leaves_rooms:
                    self._directory.forget_player(player)
            if not saver.flush():
                raise NotSavedError
            try:
                yield (batch := Batch())
                saver.write_apart(batch)
            except sqlite3.Error:
                raise NotSavedError from None
            finally:
                for player in players:
                    self._roster.forget(player)
        finally:
            self._sealed = set()

    def _hang_up_on(self, players: tuple[str, ...]) -> None:
        roster, clock = self._roster, self._services.clock
        present = filter(None, map(roster.players.get, players))
        presences = [each for player in present for each in roster.presences(player)]
        deadline = clock.now() + PARTING_MS
        while links := [link for each in presences for link in each.links]:
            if clock.now() > deadline:
                raise Refusal("too_busy", "a game of this player is still open")
            for link in links:
                link.close(SERVICE_RESTART)
            self._services.nap()
