"""The race: one seed for all, and the first to 2048 or the best score in three minutes wins."""

from collections.abc import Sequence

from games.core.match import Contest
from games.twenty48.game import Twenty48
from games.twenty48.rules import Rules
from games.twenty48.setup import Twenty48Setup


class Race(Contest[Twenty48]):
    def __init__(self, rules: Rules, setup: Twenty48Setup) -> None:
        super().__init__(
            setup, [Twenty48(rules, setup) for _ in range(setup.seats)], rules.round_ms
        )
        self._after_change(0)  # a given board may be stuck from the start

    def standings(self) -> Sequence[int | None]:
        order = self.order()
        return order if max(order) > 1 else self.places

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
