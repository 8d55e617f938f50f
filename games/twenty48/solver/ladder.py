"""The puzzle's judgement: its tiles are a ladder, which folds up once each rung touches the next.

The network plays for the score of a long game, where the puzzle wants few moves. These costs were
fitted to the mean length of simulated puzzles, with a failure counted as 130 moves.
"""

from functools import cache, lru_cache
from itertools import pairwise
from math import exp

from games.twenty48.solver.lines import LINES_REMEMBERED, cutters

# In a row or a column.
SMALL_TILE_COST = 0.135
LARGE_TILE_COST = 0.265
LARGE_POWER = 5
INSIDE_COST = 0.005  # for a tile away from the ends, times its power squared
ROUGHNESS_COST = 0.013
DISORDER_COST = 0.03

# Between two tiles that should touch, and do not.
APART_COST = 0.085
DISTANCE_COST = 0.01  # for each square between them
RUNG_WEIGHTS = {2: 0.15, 3: 0.65, 4: 0.95, 5: 1.1}  # by the power of the smaller
HIGH_RUNG_WEIGHT = 2.4
TWIN_WEIGHT = 8  # equal tiles are the next merge

CROWDING_COST = 0.5


class Ladder:
    """Gives how near a board is to being solved, from 0 to 1."""

    worth_of_a_point = 0
    at_start = 1.0

    def __init__(self, size: int, goal_power: int) -> None:
        self._rows, self._columns = cutters(size)
        self._gaps = _gaps(size)
        self._rungs = [
            (power, RUNG_WEIGHTS.get(power, HIGH_RUNG_WEIGHT))
            for power in range(goal_power - 1, 1, -1)
        ]

    def worth(self, slid: bytes) -> float:
        cost = sum(map(_line_cost, self._rows(slid) + self._columns(slid)))
        gaps, above = self._gaps, None
        for power, weight in self._rungs:
            if (first := slid.find(power)) < 0:
                continue
            last = slid.rfind(power)
            if above:
                one, other = above
                cost += weight * min(one[first], one[last], other[first], other[last])
            if first != last:
                cost += weight * TWIN_WEIGHT * gaps[first][last]
            above = gaps[first], gaps[last]
        return exp(-cost - CROWDING_COST / (1 + slid.count(0)))


@cache
def _gaps(size: int) -> list[list[float]]:
    """The cost of the way from each square to each other."""
    squares = [divmod(square, size) for square in range(size * size)]
    steps = [[abs(row - r) + abs(column - c) for r, c in squares] for row, column in squares]
    return [[APART_COST + DISTANCE_COST * (n - 1) if n > 1 else 0 for n in ways] for ways in steps]


@lru_cache(maxsize=LINES_REMEMBERED)
def _line_cost(line: bytes) -> float:
    tiles = line.replace(b"\0", b"")
    steps = [second - first for first, second in pairwise(tiles)]
    rises, falls = sum(step for step in steps if step > 0), -sum(step for step in steps if step < 0)
    return (
        sum(LARGE_TILE_COST if power >= LARGE_POWER else SMALL_TILE_COST for power in tiles)
        + INSIDE_COST * sum(power * power for power in line[1:-1])
        + ROUGHNESS_COST * (rises + falls)
        + DISORDER_COST * min(rises, falls)
    )
