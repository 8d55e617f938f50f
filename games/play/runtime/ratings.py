"""Players' ratings from rounds. A room needs those of members who are away, too."""

from games import catalog
from games.play.runtime.saver import Saver
from games.store.reader import Reader
from games.store.records import Batch, RoundsRecord

MOST_KEPT = 5000


class Ratings:
    """Reads each once, and writes a change in the same batch as the round that made it."""

    def __init__(self, reader: Reader, saver: Saver) -> None:
        self._reader = reader
        self._saver = saver
        self._known: dict[tuple[str, str], RoundsRecord | None] = {}  # by player and title
        self._unsaved: set[tuple[str, str]] = set()

    def of(self, player: str, title: str) -> RoundsRecord | None:
        if (player, title) not in self._known:
            if len(self._known) >= MOST_KEPT and not self._saver.needs(self):
                self._known.clear()
            self._known[player, title] = self._reader.ratings.of(player, title)
        return self._known[player, title]

    def put(self, player: str, title: str, record: RoundsRecord) -> None:
        self._known[player, title] = record
        self._unsaved.add((player, title))
        self._saver.mark(self)

    def forget(self, player: str) -> None:
        """Their part of the database has been rewritten."""
        for title in catalog.TITLES:
            self._known.pop((player, title), None)

    def save(self, batch: Batch) -> None:
        for key in self._unsaved:
            if record := self._known.get(key):
                rating = record.rating
                batch.ratings.append((*key, rating.mean, rating.deviation, record.rounds))
        self._unsaved.clear()
