"""Everything that one server holds, with no thought of how it is served."""

from collections.abc import Callable
from pathlib import Path

from games.core.mode import Variant
from games.core.recording import Breathe
from games.play.clock import Alarms, Clock
from games.play.lobby import Lobby
from games.play.player import Player
from games.play.roster import Roster
from games.play.saver import Offload, Saver
from games.play.services import Services
from games.replay_file import Replay
from games.store import database
from games.store.reader import Reader, Standing
from games.store.records import day_of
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
        reading, writing = database.connect(folder), database.connect(folder)
        self._connections += [reading, writing]
        reader = Reader(reading)
        self.clock = clock
        self.alarms = Alarms()
        self.saver = Saver(Writer(writing), offload)
        self.services = Services(clock, self.alarms, self.saver, reader, breathe, reader.secret())
        self.roster = Roster(self.services)
        self.lobby = Lobby(self.services)
        self.saver.sweep(clock.wall(), guests_too=True)
        self.lobby.restore(self.roster)

    def save(self) -> bool:
        """Write what has changed, and let go of what nobody has open."""
        saved = self.saver.flush()
        self.roster.tidy()
        return saved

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

    def reset_best(self, player: Player, variant: Variant) -> None:
        player.reset_best(variant)
        for seat in player.seats.values():
            seat.show()
