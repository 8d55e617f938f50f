"""A player's saved games of one title, one for each slot."""

from collections.abc import Callable

from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.store.records import Batch, Save


class SavedGames:
    """Loads them at first need, and keeps in memory those that the database is behind on."""

    def __init__(self, services: Services, player: Player) -> None:
        self._services = services
        self._player = player
        self._games: dict[str, LiveMatch] = {}  # by slot, as is the next
        self._unsaved: dict[str, LiveMatch] = {}

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._games.values())))

    def find(self, slot: str, requester: Requester) -> LiveMatch | None:
        """Raises what an unreadable game does."""
        if live := self._games.get(slot):
            return live
        record = self._services.reader.saved_match(self._player.id, slot)
        return LiveMatch.load(self._services, record, requester) if record else None

    def hold(self, slot: str, live: LiveMatch) -> None:
        """Keep a game in memory only."""
        self._games[slot] = live

    def store(self, slot: str, live: LiveMatch) -> None:
        self._unsaved[slot] = live
        self._services.saver.mark(self)
        self._services.saver.mark(live)
        self._player.touch()

    def drop(self, is_spent: Callable[[str], bool]) -> None:
        batch = self._services.saver.batch
        for save in self._services.reader.player_data.saves(self._player.id):
            if is_spent(save.slot) and save.slot not in self._unsaved:
                self._games.pop(save.slot, None)
                batch.dropped_saves.append((save.player, save.slot))
                batch.released.append(save.match)

    def is_stored(self, live: LiveMatch) -> bool:
        return live.stored or live in self._unsaved.values()

    def update_summary(self, slot: str, live: LiveMatch) -> None:
        """Bring what the hall says of a game up to date. At every key that would cost too much."""
        if self.is_stored(live):
            self._unsaved[slot] = live
            self._services.saver.mark(self)

    def unload_all_but(self, current: LiveMatch) -> bool:
        """Drop from memory the games that are saved. Says whether others are left."""
        needs = self._services.saver.needs
        if not needs(self):
            self._games = {s: g for s, g in self._games.items() if g is current or needs(g)}
        return len(self._games) > 1

    def save(self, batch: Batch) -> None:
        now = int(self._services.clock.wall())
        batch.saves += [
            Save(self._player.id, slot, live.id, live.is_open, live.match.games[0].score, now)
            for slot, live in self._unsaved.items()
        ]
        self._unsaved = {}
