"""Rules of thumb for the boards that the network does not know: keep room, and keep order."""

from functools import lru_cache
from itertools import pairwise

from games.twenty48.solver.lines import LINES_REMEMBERED, cutters

# A line costs more for each tile, for rising and falling both, and for neighbours that differ.
TILE_COST = 25
BULK_EXPONENT = 3.5
DISORDER_COST = 4
DISORDER_EXPONENT = 4
UNPAIRED_COST = 60

# The cost that halves a board's worth is TOLERANCE * size ** 5: a large board forgives much more.
TOLERANCE = 50
CROWDING = 0.7  # the share of its worth that a board loses for having no room


class Heuristic:
    """Gives a board's health, from 0 to 1. Points do not count: staying alive brings them."""

    worth_of_a_point = 0
    at_start = 1.0

    def __init__(self, size: int) -> None:
        self._rows, self._columns = cutters(size)
        self._tolerance = TOLERANCE * size**5

    def worth(self, slid: bytes) -> float:
        cost = sum(map(_line_cost, self._rows(slid) + self._columns(slid)))
        room = 1 - CROWDING / (1 + slid.count(0))
        return room * self._tolerance / (self._tolerance + cost)


@lru_cache(maxsize=LINES_REMEMBERED)
def _line_cost(line: bytes) -> float:
    tiles = line.replace(b"\0", b"")
    bulk: float = sum(TILE_COST + power**BULK_EXPONENT for power in tiles)
    unpaired = sum(first != second for first, second in pairwise(tiles))
    rises = falls = 0
    for first, second in pairwise(power**DISORDER_EXPONENT for power in line):
        if first < second:
            rises += second - first
        else:
            falls += first - second
    return bulk + UNPAIRED_COST * unpaired + DISORDER_COST * min(rises, falls)
