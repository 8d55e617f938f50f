"""Every rating: players' from rounds and from tactics, and the tactics' own."""

from games.core.rating import Rating
from games.learning.tactics import Tactic
from games.play.protocol.outgoing import RatingChange
from games.play.runtime.saver import Saver
from games.store.reader import Reader
from games.store.records import Batch, RatingRecord

MOST_KEPT = 5000
ESTIMATE_DEVIATION = 150  # of a tactic that nobody has tried


def tactics_pool(title: str) -> str:
    """A player has a rating in each pool. That of a title's rounds has the title's name."""
    return f"{title}/tactics"


class Ratings:
    """Reads each once, and writes a change in the same batch as whatever made it."""

    def __init__(self, reader: Reader, saver: Saver) -> None:
        self._reader = reader
        self._saver = saver
        self._known: dict[str, dict[str, RatingRecord]] = {}  # by player, then by pool
        self._of_tactics = reader.ratings.of_tactics()  # choosing one looks at them all

    def of(self, player: str, pool: str) -> RatingRecord:
        if player not in self._known:
            if len(self._known) >= MOST_KEPT and not self._saver.needs(self):
                self._known.clear()
            self._known[player] = self._reader.ratings.of(player)
        return self._known[player].get(pool) or RatingRecord()

    def move(self, player: str, pool: str, rating: Rating) -> RatingChange:
        before = self.of(player, pool)
        after = self._known[player][pool] = RatingRecord(rating, before.count + 1)
        self._saver.batch.ratings.append((player, pool, rating.mean, rating.deviation, after.count))
        self._saver.mark(self)
        return RatingChange(rating.shown, rating.shown - before.rating.shown, after.is_uncertain)

    def forget(self, player: str) -> None:
        """Their part of the database has been rewritten."""
        self._known.pop(player, None)

    def of_tactic(self, tactic: Tactic) -> Rating:
        return self._of_tactics.get(tactic.id) or Rating(tactic.estimate, ESTIMATE_DEVIATION)

    def move_tactic(self, tactic: Tactic, rating: Rating) -> None:
        self._of_tactics[tactic.id] = rating
        self._saver.batch.tactic_ratings.append((tactic.id, rating.mean, rating.deviation))

    def save(self, batch: Batch) -> None:
        """The batch has the changes already. Being marked keeps them in memory meanwhile."""
