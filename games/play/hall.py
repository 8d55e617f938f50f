"""Everything that one server holds, with no thought of how it is served."""

import logging
from collections.abc import Callable
from pathlib import Path

from games import catalog
from games.core.rule_set import Variant
from games.core.setup import Setup
from games.play.archive.backfill import fill_in_history
from games.play.learning.library import ReplayLibrary
from games.play.player import Player
from games.play.players.accounts import Accounts
from games.play.players.duels import DuelDesk
from games.play.players.moderation import Moderation
from games.play.players.roster import Roster
from games.play.players.secret_words import SecretWords
from games.play.rooms.directory import Directory
from games.play.rooms.room import Room
from games.play.runtime.clock import Alarm, Alarms
from games.play.runtime.housekeeping import Housekeeping
from games.play.runtime.limits import Limits
from games.play.runtime.long_work import LongWork
from games.play.runtime.new_names import NewNames
from games.play.runtime.ratings import Ratings
from games.play.runtime.saver import Saver
from games.play.runtime.services import Environment, Services
from games.play.runtime.slots import SERVER, Requester
from games.play.runtime.threaded_reader import ThreadedReader
from games.play.solo.daily_deals import DailyDeals
from games.store import database
from games.store.backup import remove_unfinished_downloads
from games.store.reader import Reader
from games.store.sweeper import Sweeper
from games.store.writer import Writer
from games.workers.job_queue import JobQueue

log = logging.getLogger(__name__)


class Hall:
    """The root of live play, which owns the database, the players and the rooms."""

    def __init__(self, folder: Path, environment: Environment, limits: Limits) -> None:
        """Open the data folder, or raise a StoreError that says why not."""
        self._connections = [database.lock_folder(folder)]
        try:
            database.prepare(folder)
        except database.StoreError:
            self.close()
            raise
        reading, writing, sweeping, browsing = (database.connect(folder) for _ in range(4))
        self._connections += [reading, writing, sweeping, browsing]
        database.allow_large_reads(browsing)
        reader, clock = Reader(reading), environment.clock
        self.folder = folder
        self.clock = clock
        self.alarms = Alarms()
        self.saver = Saver(Writer(writing, limits.store), environment.offload)
        self.services = Services(
            clock=clock,
            chance=environment.chance,
            new_token=environment.new_token,
            limits=limits,
            alarms=self.alarms,
            saver=self.saver,
            reader=reader,
            long_work=LongWork(environment.let_others_run, limits.long_jobs),
            job_queue=JobQueue(clock.now),
            ratings=Ratings(reader, self.saver),
            secret=reader.secret(),
            new_names=NewNames(),
            sealed=set(),
            sleep_briefly=environment.sleep_briefly,
        )
        self.threaded_reader = ThreadedReader(Reader(browsing), self.saver)
        self.daily_deals = DailyDeals(self.services)
        self.roster = Roster(self.services, self.daily_deals)
        self.directory = Directory(self.services, self._follow_room)
        self.accounts = Accounts(self.services, self.daily_deals, self.roster, self.directory)
        self.secret_words = SecretWords(self.services, self.threaded_reader)
        self.moderation = Moderation(self.services, self.accounts, folder)
        self.duels = DuelDesk(self.services)
        self.library = ReplayLibrary(self.services)
        self._is_full = False
        self._housekeeping = Housekeeping(Sweeper(sweeping, limits.store), self.saver, clock)
        self._housekeeping.remove_guests()
        remove_unfinished_downloads(folder)

    def save(self) -> bool:
        """Write what has changed, and let go of what nobody has open."""
        saved = self.saver.flush()
        self.roster.tidy()
        self.directory.tidy()
        self.library.tidy()
        return saved

    def sweep(self, requester: Requester = SERVER) -> None:
        if fill_in_history(self.services, requester):
            self._housekeeping.sweep(self.roster.players, requester)

    def close(self) -> None:
        for connection in reversed(self._connections):
            connection.close()

    def has_space_for(self, player: Player) -> bool:
        """A full database takes nobody new, and the players whom it knows go on."""
        if player.stored:
            return True
        most = self.services.limits.store.most_bytes
        was_full, self._is_full = self._is_full, self.services.reader.bytes_used() >= most
        if self._is_full and not was_full:
            log.error("the database holds %d MiB, its limit, and takes no new players", most >> 20)
        return not self._is_full

    def ring_alarms(self, run: Callable[[Alarm], None]) -> None:
        now = self.clock.now()
        while alarm := self.alarms.pop_due(now):
            run(alarm)

    def _follow_room(self, room: Room, player_id: str) -> None:
        """A room has changed its title, so connect the sockets that its player has there."""
        if player := self.roster.players.get(player_id):
            presence = self.roster.presence(player, room.settings.title)
            if presence.tabs:
                presence.solo.pause()
                room.connect(player, presence)
                presence.send(room.snapshot(player_id))

    def may_replay_deal(self, player: str, setup: Setup) -> bool:
        """A daily's is kept from whoever could still be ranked by it; an open duel's, from all."""
        if not self.duels.may_show(setup, None):
            return False
        title, dailies = catalog.rule_set(setup.rules).title, self.services.reader.dailies
        return not setup.day or dailies.may_see(player, title, setup.day, self.services.today)

    def flush_player(self, player: Player) -> None:
        """Have the database know how this player's games stand, as their own pages need."""
        for presence in self.roster.presences(player):
            if presence.is_loaded:
                presence.solo.update_summary()
        if player.stored and self.saver.healthy:
            self.saver.flush()

    def reset_best(self, player: Player, variant: Variant, device: str) -> None:
        devices = self.services.reader.player_data.devices(player.id)
        player.reset_best(variant, [each.id for each in devices if each.id != device])
        title = variant.rules.title
        for presence in self.roster.presences(player):
            is_alone = presence.title.name == title and not self.directory.room_of(player.id, title)
            if is_alone and presence.is_loaded:
                presence.send(presence.solo.snapshot())
