"""A player's saved games of one title, one for each slot."""

from games.core.rule_set import Variant
from games.play.players.player import Player
from games.play.services import Services
from games.play.slots import Requester
from games.play.table import Table
from games.store.records import Batch, Save


class Shelf:
    def __init__(self, services: Services, player: Player) -> None:
        self._services = services
        self._player = player
        self._tables: dict[str, Table] = {}  # by slot
        self._unfiled: dict[str, Table] = {}  # the database has yet to hear of them

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._tables.values())))

    def find(self, variant: Variant, requester: Requester) -> Table | None:
        """Raises what an unreadable game does."""
        if table := self._tables.get(variant.slot):
            return table
        record = self._services.reader.saved_match(self._player.id, variant.slot)
        return Table.load(self._services, record, requester) if record else None

    def hold(self, table: Table) -> None:
        """In memory only."""
        self._tables[table.variant.slot] = table

    def file(self, table: Table) -> None:
        """Have a table stored as this player's game of its slot."""
        self._unfiled[table.variant.slot] = table
        self._services.saver.mark(self)
        self._services.saver.mark(table)
        self._player.touch()

    def has_filed(self, table: Table) -> bool:
        return table.stored or table in self._unfiled.values()

    def relabel(self, table: Table) -> None:
        """Bring what the hall says of a game up to date. At every key that would cost too much."""
        if self.has_filed(table):
            self._unfiled[table.variant.slot] = table
            self._services.saver.mark(self)

    def unload_all_but(self, current: Table) -> bool:
        """Drop from memory the games that are saved. Says whether others are left."""
        needs = self._services.saver.needs
        if not needs(self):
            self._tables = {s: t for s, t in self._tables.items() if t is current or needs(t)}
        return len(self._tables) > 1

    def save(self, batch: Batch) -> None:
        now = int(self._services.clock.wall())
        batch.saves += [
            Save(self._player.id, slot, table.id, is_open(table), table.match.games[0].score, now)
            for slot, table in self._unfiled.items()
        ]
        self._unfiled = {}


def is_open(table: Table) -> bool:
    game = table.match.games[0]
    return game.holds_progress and not game.finished
