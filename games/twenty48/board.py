"""The board and how tiles slide on it.

A board is one byte for each square, row by row: the tile's power of two, or 0 for none.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from games.core.game import Position, SetupError
from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.twenty48.rules import SIZES

DIRECTIONS = frozenset({LEFT, UP, RIGHT, DOWN})
LARGEST_GIVEN_TILE = 999_999_999
_TILES = (0, *(2**power for power in range(1, 256)))


class Slide(NamedTuple):
    """The outcome of a move. Squares are counted row by row from 0."""

    cells: bytearray
    made: list[int]  # the tile that each merge made
    paths: list[tuple[int, int]]  # from and to, for each tile that moved
    merged: list[int]  # squares where tiles met


def slide(cells: bytes | bytearray, size: int, key: int, chain: bool) -> Slide:
    before = bytes(cells)
    result = Slide(bytearray(before), [], [], [])
    for cut, squares in _lines(size, key):
        line, paths, merges = _slide_line(before[cut], chain)
        if paths:
            result.cells[cut] = line
            for start, end in paths:
                result.paths.append((squares[start], squares[end]))
            for place, tile in merges:
                result.merged.append(squares[place])
                result.made.append(tile)
    return result


def is_stuck(cells: bytearray, size: int) -> bool:
    """The board is full and has no equal neighbours."""
    return 0 not in cells and not any(slide(cells, size, key, False).paths for key in (LEFT, UP))


def to_rows(cells: bytearray, size: int) -> list[list[int]]:
    tiles = [_TILES[power] for power in cells]
    return [tiles[start : start + size] for start in range(0, len(tiles), size)]


def from_rows(rows: Position) -> bytearray:
    if len(rows) not in SIZES:
        raise SetupError(f"board must have between {SIZES[0]} and {SIZES[-1]} rows")
    cells = bytearray()
    for row in rows:
        if isinstance(row, str) or len(row) != len(rows):
            raise SetupError(f"board must be square: each row a list of {len(rows)} numbers")
        for tile in row:
            if tile > LARGEST_GIVEN_TILE:
                raise SetupError("a tile on the board may have at most 9 digits")
            if tile not in _TILES:
                raise SetupError(f"board has {tile}: a tile must be 0 or a power of two from 2 up")
            cells.append(_TILES.index(tile))
    return cells


@cache
def _lines(size: int, key: int) -> list[tuple[slice, range]]:
    """Each row or column as a slice and as square numbers, from the side that tiles slide to."""
    area = size * size
    if key in (LEFT, RIGHT):
        lines = [range(start, start + size) for start in range(0, area, size)]
    else:
        lines = [range(start, area, size) for start in range(size)]
    if key in (RIGHT, DOWN):
        lines = [line[::-1] for line in lines]
    return [(slice(at.start, at.stop if at.stop >= 0 else None, at.step), at) for at in lines]


_Pairs = tuple[tuple[int, int], ...]


@lru_cache(maxsize=8192)
def _slide_line(line: bytes, chain: bool) -> tuple[bytes, _Pairs, _Pairs]:
    """Slide towards index 0. Returns the line, each (from, to), and each (place, tile made)."""
    packed = bytearray()
    paths = []
    merges = []
    may_merge = False
    for start, power in enumerate(line):
        if not power:
            continue
        if may_merge and packed[-1] == power:
            packed[-1] += 1
            merges.append((len(packed) - 1, _TILES[power + 1]))
            may_merge = chain
        else:
            packed.append(power)
            may_merge = True
        if start != len(packed) - 1:
            paths.append((start, len(packed) - 1))
    return bytes(packed).ljust(len(line), b"\0"), tuple(paths), tuple(merges)
