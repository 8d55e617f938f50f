"""The race: one seed for all, and the first to 2048 or the best score in three minutes wins."""

from games.core.match import Contest
from games.core.round_events import Figures
from games.twenty48.game import Twenty48
from games.twenty48.rules import Rules
from games.twenty48.setup import Twenty48Setup


class Race(Contest[Twenty48]):
    """A round of the race."""

    merit_names = ("goal", "left", "score")

    def __init__(self, rules: Rules, setup: Twenty48Setup) -> None:
        super().__init__(
            setup, [Twenty48(rules, setup) for _ in range(setup.seats)], rules.round_ms
        )
        self._after_change(0)  # a given board may be stuck from the start

    def figures(self, seat: int) -> Figures:
        game = self.games[seat]
        return Figures(score=game.score, top_tile=game.progress, moves=game.moves)

    @property
    def _is_settled(self) -> bool:
        return bool(self.reached_goal) or self._has_nobody_to_beat

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        if self._is_settled:
            self._decide()

    def _merit(self, seat: int) -> tuple[int, ...]:
        return (seat in self.reached_goal, seat not in self.withdrawn, self.games[seat].score)
