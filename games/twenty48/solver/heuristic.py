"""Rules of thumb for the boards that the network does not know: keep room, and keep order."""

from functools import lru_cache
from operator import ne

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

_BULK = [TILE_COST + power**BULK_EXPONENT for power in range(256)]
_HEIGHT = [power**DISORDER_EXPONENT for power in range(256)]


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
    cost: float = sum(map(_BULK.__getitem__, tiles)) + UNPAIRED_COST * sum(
        map(ne, tiles, tiles[1:])
    )
    rises = falls = 0
    before = _HEIGHT[line[0]]
    for height in map(_HEIGHT.__getitem__, line):
        if before < height:
            rises += height - before
        else:
            falls += before - height
        before = height
    return cost + DISORDER_COST * min(rises, falls)
