"""Chooses moves, for a bot or for a hint."""

from collections.abc import Callable
from random import Random

from games.core.keys import LEFT
from games.core.thinking import Hint, Step, Temper
from games.twenty48.solver.levels import LEVELS, PUZZLE_LEVELS, by_habit, in_haste
from games.twenty48.solver.lines import moves
from games.twenty48.solver.network import load_network
from games.twenty48.solver.search import PuzzleSearch, Search, Widths
from games.twenty48.solver.sight import Twenty48Sight, mark_of

# By size. A large board takes longer to weigh, and one tile matters less on it.
HINT_WIDTHS = {3: (12, 8, 4), 4: (32, 16), 5: (16, 8), 6: (12, 6), 7: (8, 4), 8: (8, 4)}


class Twenty48Brain:
    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._network = load_network(read)

    def plan(self, sight: Twenty48Sight, temper: Temper) -> list[Step]:
        level = (PUZZLE_LEVELS if sight.is_puzzle else LEVELS)[temper.level]
        chance = Random(temper.luck)
        options = moves(sight.cells, sight.size, sight.merges_chain)
        attention = chance.random() if options else 1
        is_careless = attention < level.habit + level.haste
        if not is_careless:
            key = self.best_key(sight, level.widths(sight.size, temper.effort))
        elif attention < level.habit:
            key = by_habit(options, sight.moves)
        else:
            key = in_haste(options, chance)
        wait_ms = level.wait_ms(chance, is_careless, sight.is_crowded)
        return [Step(wait_ms, key, mark_of(sight.cells))]

    def hint(self, sight: Twenty48Sight) -> Hint:
        return Hint([self.best_key(sight, HINT_WIDTHS[sight.size])])

    def best_key(self, sight: Twenty48Sight, widths: Widths) -> int:
        """It slides something if any key does. If none does, all are alike."""
        search = PuzzleSearch if sight.is_puzzle else Search
        worths = search(sight, self._network, widths).worths()
        return max(worths, key=worths.__getitem__, default=LEFT)
