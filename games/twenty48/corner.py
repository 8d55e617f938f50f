"""The corner in which a player keeps the largest tile, and the edge along which they build."""

from functools import cache
from operator import itemgetter, mul

HOMES = range(8)  # each corner, with either of its edges
# On 4x4, how much a tile on each square says that home is at the top left, along the top row.
PULL = (16, 12, 9, 7, 8, 6, 5, 4, 3, 3, 2, 2, 0, 0, 0, 0)


def corners(cells: bytes, size: int) -> bytes:
    return bytes((cells[0], cells[size - 1], cells[-size], cells[-1]))


def is_cornered(cells: bytes, size: int) -> bool:
    """Whether the largest tile is in a corner."""
    return max(cells) in corners(cells, size)


def leaves_corner(before: bytes, after: bytes, size: int) -> bool:
    """Whether a slide took a largest tile out of the corner that it was in."""
    pairs = zip(corners(before, size), corners(after, size), strict=True)
    return any(earlier == max(before) > now for earlier, now in pairs)


@cache
def squares_from(home: int) -> tuple[int, ...]:
    """The squares of a 4x4 board, line by line from that home."""
    rows, columns = (range(4)[:: -1 if home & bit else 1] for bit in (1, 2))
    if home & 4:
        return tuple(4 * row + column for column in columns for row in rows)
    return tuple(4 * row + column for row in rows for column in columns)


_TURNERS = [itemgetter(*squares_from(home)) for home in HOMES]


def turned(cells: bytes, home: int) -> bytes:
    """A 4x4 board with that home at the top left."""
    return bytes(_TURNERS[home](cells))


def home_of(cells: bytes) -> int:
    """Where the large tiles of a 4x4 board lie."""
    tiles = [power and 1 << power for power in cells]
    return max(HOMES, key=lambda home: sum(map(mul, PULL, _TURNERS[home](tiles))))
