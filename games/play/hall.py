"""Everything that one server holds, with no thought of how it is served."""

from pathlib import Path

from games import catalog
from games.core.mode import Variant
from games.core.recording import Breathe
from games.play.clock import Alarms, Clock
from games.play.directory import Directory
from games.play.housekeeping import Housekeeping
from games.play.limits import Limits
from games.play.long_work import IsWanted, LongWork, always
from games.play.player import Player
from games.play.roster import Roster
from games.play.saver import Offload, Saver
from games.play.services import Services
from games.replay_file import Replay
from games.store import database
from games.store.reader import Reader, Standing
from games.store.records import day_of
from games.store.sweeper import Sweeper
from games.store.writer import Writer


class Hall:
    def __init__(
        self, folder: Path, clock: Clock, limits: Limits, offload: Offload, breathe: Breathe
    ) -> None:
        """Open the data folder, or raise a StoreError that says why not."""
        self._connections = [database.lock_folder(folder)]
        try:
            database.prepare(folder)
        except database.StoreError:
            self.close()
            raise
        reading, writing, sweeping = (database.connect(folder) for _ in range(3))
        self._connections += [reading, writing, sweeping]
        reader, long_work = Reader(reading), LongWork(breathe, limits.long_jobs)
        self.clock = clock
        self.alarms = Alarms()
        self.saver = Saver(Writer(writing, limits.retention), offload)
        self.services = Services(
            clock, self.alarms, self.saver, reader, long_work, limits, reader.secret()
        )
        self.roster = Roster(self.services)
        self.directory = Directory(self.services, self.roster)
        self._housekeeping = Housekeeping(Sweeper(sweeping, limits.retention), self.saver, clock)
        self._housekeeping.remove_guests()

    def save(self) -> bool:
        """Write what has changed, and let go of what nobody has open."""
        saved = self.saver.flush()
        self.roster.tidy()
        return saved

    def sweep(self, is_wanted: IsWanted = always) -> None:
        self._housekeeping.sweep(self.roster.players, is_wanted)

    def close(self) -> None:
        for connection in reversed(self._connections):
            connection.close()

    def leaderboard(self, variant: Variant, today: bool) -> list[Standing]:
        self.saver.flush_results()
        period = day_of(self.clock.wall()) if today else "all"
        return self.services.reader.leaderboard(variant.key, period)

    def replay(self, replay_id: str) -> Replay | None:
        self.saver.flush_replay(replay_id)
        return self.services.reader.replay(replay_id)

    def replay_outline(self, replay_id: str) -> tuple[Variant, int] | None:
        self.saver.flush_replay(replay_id)
        found = self.services.reader.replay_outline(replay_id)
        return (Variant(catalog.mode_of(found[0]), found[0].size), found[1]) if found else None

    def reset_best(self, player: Player, variant: Variant) -> None:
        player.reset_best(variant)
        for seat in player.seats.values():
            seat.show()
