"""The race: one seed for all, and the first to 2048 or the best score in three minutes wins."""

from games.core.game import Setup
from games.core.match import Contest
from games.twenty48.game import Twenty48
from games.twenty48.rules import RACE, RACE_MS


class Race(Contest[Twenty48]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, [Twenty48(RACE, setup) for _ in range(setup.seats)], RACE_MS)
        self._after_change(0)  # a given board may be stuck from the start

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        if (
            self.games[seat].status == "won"
            or all(game.finished for game in self.games)
            or len(self.withdrawn) >= len(self.games) - 1
        ):
            self._decide()

    def _merit(self, seat: int) -> tuple[int, ...]:
        game = self.games[seat]
        return (game.status == "won", seat not in self.withdrawn, game.score)
