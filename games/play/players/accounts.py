"""Changes to who is who. Each rewrites the database while its players are kept out of memory."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from games import catalog
from games.core.recording import LogError
from games.core.setup import SetupError
from games.play.live_match import LiveMatch
from games.play.player import Player, every_cookie_of
from games.play.players.pairing_codes import PairingCodes
from games.play.players.roster import Roster
from games.play.protocol.outbox import encode
from games.play.protocol.outgoing import HasNews
from games.play.protocol.refusal import Refusal
from games.play.rooms.directory import Directory
from games.play.runtime.saver import NotSavedError
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.daily_deals import DailyDeals
from games.play.solo.kinds import kind_of
from games.store.records import Batch, Device, News, Notice, PlayerRecord, Profile
from games.store.sql import ERASED_NAME, UnreadableError

SERVICE_RESTART = 1012  # the page reconnects by itself
PARTING_MS = 5000  # for their sockets to close
MOST_DEVICES = 20

Loader = Callable[[str, bool], Player]  # by id, and whether that is the asking device's own


class Accounts:
    """Pairs, signs out and erases. A change may raise `NotSavedError`."""

    def __init__(
        self, services: Services, deals: DailyDeals, roster: Roster, directory: Directory
    ) -> None:
        self._deals = deals
        self.codes = PairingCodes(services)
        self._services = services
        self._stored = services.reader.player_data
        self._roster = roster
        self._directory = directory
        self._sealed = services.sealed
        self._requests: dict[object, str] = {}  # the device of each that an erasure would cancel

    def player_of(self, device: str) -> str:
        """Waits while that is being changed."""
        while (player := self._stored.player_of(device)) in self._sealed:
            self._services.sleep_briefly()
        return player

    def wait_for(self, player: str) -> None:
        while player in self._sealed:
            self._services.sleep_briefly()

    @contextmanager
    def until_erased(self, device: str) -> Iterator[Callable[[], bool]]:
        """For a long request. Gives a test that fails once the device's player has been erased."""
        self._requests[request := object()] = device
        try:
            yield lambda: request in self._requests
        finally:
            self._requests.pop(request, None)

    def rename(self, player: Player, name: str, is_chosen: bool = True) -> None:
        player.name, player.profile.is_named = name, is_chosen
        player.touch()
        self._services.saver.mark_renamed(player)
        self._services.new_names.note(player.id, name)
        self._directory.rename(player)

    def reset_name(self, player: Player, nickname: str) -> None:
        """Also in every stored copy. Their devices are told."""
        self._services.saver.batch.reset_names.append((player.id, player.name, nickname))
        self.rename(player, nickname, is_chosen=False)
        devices = [each.id for each in self._stored.devices(player.id)]
        player.tell(devices or [player.id], News("name_reset"))
        for presence in self._roster.presences(player):
            presence.send(encode(HasNews()))

    def claim(self, device: str, label: str, code: str, address: str, load: Loader) -> None:
        """Merge a device's player into the one that a code is from."""
        with self._sealing(device, self.codes.find(code, address).device) as (source, target):
            offer = self.codes.find(code, address)  # another device may have used it meanwhile
            news = None if offer.expires_at else News("link_used", label)
            if source != target:  # or else the code stays good for the device that it was meant for
                self._merge(
                    Device(device, source, label),
                    Device(offer.device, target, offer.label),
                    load,
                    news,
                    code,
                )
                self.codes.use_up(code)

    def come_back(self, device: str, label: str, player: str, load: Loader) -> None:
        """The same, into the player whose secret word has just been given."""
        with self._sealing(device, theirs := self._stored.a_device_of(player)) as (source, target):
            if not self._services.reader.ways_back.has_word(target):  # erased meanwhile
                raise Refusal("no_player", "nobody has that name and that secret word")
            if source != target:
                self._merge(
                    Device(device, source, label),
                    Device(theirs, target, ""),
                    load,
                    News("secret_used", label),
                )

    def set_secret_word(self, device: str, stored_hash: str | None) -> None:
        if not self._services.saver.healthy:
            raise NotSavedError
        with self._sealing(device) as (player,):
            self._services.saver.batch.secret_words[player] = stored_hash
            if not self._services.saver.flush():
                raise NotSavedError

    def _merge(
        self, own: Device, theirs: Device, load: Loader, news: News | None, code: str = ""
    ) -> None:
        """With `news`, it is a way back, for which the oldest of too many devices make way."""
        source, target, now = own.player, theirs.player, int(self._services.clock.wall())
        earlier = [each.id for each in self._stored.devices(target)]
        known = {*earlier, *(each.id for each in self._stored.devices(source))}
        surplus = max(len(known | {own.id, theirs.id}) - MOST_DEVICES, 0)
        if surplus > (len(earlier) if news else 0):
            raise Refusal("too_many_devices", f"a player may have {MOST_DEVICES} devices")
        with self._rewriting(source, target) as batch:
            merged = load(target, False)
            merged.absorb(load(source, True))
            if news:
                merged.tell(earlier[surplus:] or [theirs.id], news)
            merged.save(batch)
            batch.merged_players.append((source, target))
            batch.used_codes.append(code)
            pair = (each for each in (theirs, own) if each.id not in known)
            batch.devices += [Device(each.id, target, each.label, now) for each in pair]
            for each in earlier[:surplus]:
                self._start_afresh(each, "signed_out", batch)
        self._directory.reassign(source, target)
        self._services.new_names.note(target, merged.name, source)

    def sign_out(self, device: str, other: str) -> bool:
        """Make another of a device's player's devices a new player. Says whether it was one."""
        with self._sealing(device) as (player,):
            if other not in self._other_devices(player, device):
                return False
            with self._rewriting(player) as batch:
                self._start_afresh(other, "signed_out", batch)
            self.codes.withdraw([other])
            return True

    def settle_clash(
        self, device: str, match: str, is_kept: bool, load: Callable[[str], Player]
    ) -> bool:
        """Says whether that game was waiting for this player's choice."""
        with self._sealing(device) as (player,):
            slot = next((e.slot for e in self._stored.clashes(player) if e.match == match), None)
            if slot is None:
                return False
            with self._rewriting(player) as batch:
                present = [each.match for each in self._stored.saves(player) if each.slot == slot]
                for loser in present if is_kept else [match]:
                    self._give_up(loser, load, player)
                    batch.released.append(loser)
                batch.settled_clashes.append((match, is_kept))
            return True

    def erase(self, device: str, by_owner: bool = False) -> None:
        """Every device is told, but for one that asked for it."""
        with self._sealing(device) as (player,):
            others = self._other_devices(player, device)
            with self._rewriting(player) as batch:
                batch.erased_players.append(player)
                for each in [device, *others] if by_owner else others:
                    self._start_afresh(each, "removed" if by_owner else "erased", batch)
            self._directory.forget_player(player)
            self._services.new_names.note(player, ERASED_NAME)
            self.codes.withdraw(devices := [device, *others])
            self._requests = {each: by for each, by in self._requests.items() if by not in devices}

    def _give_up(self, match: str, load: Callable[[str], Player], player: str) -> None:
        """End a saved game as any replaced one is ended, so that it keeps what it has earned."""
        services = self._services
        with suppress(UnreadableError, SetupError, LogError):
            live = LiveMatch.load(services, services.reader.match(match), Requester(player))
            title = catalog.TITLES[live.rules.title]
            kind_of(live.match.setup)(services, self._deals, load(player), title).give_up(live)
        if not services.saver.flush():
            raise NotSavedError

    def _other_devices(self, player: str, device: str) -> list[str]:
        return [each.id for each in self._stored.devices(player) if each.id != device]

    def _start_afresh(self, device: str, notice: Notice, batch: Batch) -> None:
        """Make a device a new player, who is told why, and inherits no best from its cookies."""
        newcomer = self._services.chance.randbytes(16).hex()
        profile = Profile(notice=notice, stale_cookies=every_cookie_of(device))
        batch.players.append(PlayerRecord(newcomer, "", False, profile))
        batch.devices.append(Device(device, newcomer, ""))

    @contextmanager
    def _sealing(self, *devices: str) -> Iterator[list[str]]:
        """Gives the devices' players, whose other requests wait meanwhile. Nobody else's do."""
        while not self._sealed.isdisjoint(players := list(map(self._stored.player_of, devices))):
            self._services.sleep_briefly()
        self._sealed.update(players)
        try:
            yield players
        finally:
            self._sealed.difference_update(players)
            self._directory.end_held_rounds()

    @contextmanager
    def _rewriting(self, *players: str) -> Iterator[Batch]:
        """Close their sockets, save all of theirs, write the batch, and have them read anew."""
        saver = self._services.saver
        if not saver.healthy:
            raise NotSavedError
        self._hang_up_on(players)
        for player in players:
            self._directory.wake_rooms_of(player, Requester(player))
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
                self._services.ratings.forget(player)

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
            self._services.sleep_briefly()
