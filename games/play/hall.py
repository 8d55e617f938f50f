"""Everything that one server holds, with no thought of how it is served."""

from collections.abc import Callable
from pathlib import Path

from games import catalog
from games.core.mode import Mode, Variant
from games.core.recording import Breathe
from games.play.clock import Alarms, Clock
from games.play.directory import Directory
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


def _run_here(work: Callable[[], None]) -> None:
    work()


class Hall:
    def __init__(
        self,
        folder: Path,
        clock: Clock,
        offload: Offload = _run_here,
        breathe: Breathe = lambda: None,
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
        self._sweeper = Sweeper(sweeping)
        reader = Reader(reading)
        self.clock = clock
        self.alarms = Alarms()
        self.saver = Saver(Writer(writing), offload)
        self.services = Services(clock, self.alarms, self.saver, reader, breathe, reader.secret())
        self.roster = Roster(self.services)
        self.directory = Directory(self.services)
        self.sweep(guests_too=True)  # no guest outlives a restart
        self.directory.restore(self.roster)

    def save(self) -> bool:
        """Write what has changed, and let go of what nobody has open."""
        saved = self.saver.flush()
        self.roster.tidy()
        return saved

    def sweep(self, guests_too: bool = False) -> None:
        self.saver.sweep(lambda: self._sweeper.leftovers(self.clock.wall(), guests_too))

    def close(self) -> None:
        for connection in reversed(self._connections):
            connection.close()

    def leaderboard(self, variant: Variant, today: bool) -> list[Standing]:
        self.saver.flush_results()
        period = day_of(self.clock.wall()) if today else "all"
        return self.services.reader.leaderboard(variant.key, period)

    def replay(self, replay_id: str) -> Replay | None:
        self.saver.flush_results()
        return self.services.reader.replay(replay_id)

    def replay_outline(self, replay_id: str) -> tuple[Mode, int] | None:
        self.saver.flush_results()
        found = self.services.reader.replay_outline(replay_id)
        return (catalog.mode_of(found[0]), found[1]) if found else None

    def reset_best(self, player: Player, variant: Variant) -> None:
        player.reset_best(variant)
        for seat in player.seats.values():
            seat.show()
