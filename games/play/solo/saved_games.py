"""A player's saved games of one title, one for each slot."""

from games.core.rule_set import Variant
from games.play.live_match import LiveMatch
from games.play.players.player import Player
from games.play.services import Services
from games.play.slots import Requester
from games.store.records import Batch, Save


class SavedGames:
    def __init__(self, services: Services, player: Player) -> None:
        self._services = services
        self._player = player
        self._games: dict[str, LiveMatch] = {}  # by slot
        self._unfiled: dict[str, LiveMatch] = {}  # the database has yet to hear of them

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._games.values())))

    def find(self, variant: Variant, requester: Requester) -> LiveMatch | None:
        """Raises what an unreadable game does."""
        if live := self._games.get(variant.slot):
            return live
        record = self._services.reader.saved_match(self._player.id, variant.slot)
        return LiveMatch.load(self._services, record, requester) if record else None

    def hold(self, live: LiveMatch) -> None:
        """In memory only."""
        self._games[live.variant.slot] = live

    def file(self, live: LiveMatch) -> None:
        """Have a table stored as this player's game of its slot."""
        self._unfiled[live.variant.slot] = live
        self._services.saver.mark(self)
        self._services.saver.mark(live)
        self._player.touch()

    def has_filed(self, live: LiveMatch) -> bool:
        return live.stored or live in self._unfiled.values()

    def relabel(self, live: LiveMatch) -> None:
        """Bring what the hall says of a game up to date. At every key that would cost too much."""
        if self.has_filed(live):
            self._unfiled[live.variant.slot] = live
            self._services.saver.mark(self)

    def unload_all_but(self, current: LiveMatch) -> bool:
        """Drop from memory the games that are saved. Says whether others are left."""
        needs = self._services.saver.needs
        if not needs(self):
            self._games = {s: t for s, t in self._games.items() if t is current or needs(t)}
        return len(self._games) > 1

    def save(self, batch: Batch) -> None:
        now = int(self._services.clock.wall())
        batch.saves += [
            Save(self._player.id, slot, live.id, is_open(live), live.match.games[0].score, now)
            for slot, live in self._unfiled.items()
        ]
        self._unfiled = {}


def is_open(live: LiveMatch) -> bool:
    game = live.match.games[0]
    return game.holds_progress and not game.finished
