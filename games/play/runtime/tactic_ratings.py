"""The ratings of the tactics, which move with everyone's results."""

from games.core.rating import Rating
from games.learning.tactics import Tactic
from games.play.runtime.saver import Saver
from games.store.reader import Reader

ESTIMATE_DEVIATION = 150


class TacticRatings:
    """All of them, in memory, since choosing a tactic looks at every one."""

    def __init__(self, reader: Reader, saver: Saver) -> None:
        self._saver = saver
        self._moved = reader.exercises.tactic_ratings()

    def of(self, tactic: Tactic) -> Rating:
        return self._moved.get(tactic.id) or Rating(tactic.estimate, ESTIMATE_DEVIATION)

    def set(self, tactic: Tactic, rating: Rating) -> None:
        self._moved[tactic.id] = rating
        self._saver.batch.tactic_ratings.append((tactic.id, rating.mean, rating.deviation))
