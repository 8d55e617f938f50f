"""The board and how tiles slide on it.

A board is one byte for each square, row by row: the tile's power of two, or 0 for none.
"""

from functools import cache, lru_cache

from msgspec import Struct

from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.setup import SetupError
from games.twenty48.rules import SIZES

DIRECTIONS = frozenset({LEFT, UP, RIGHT, DOWN})
LARGEST_GIVEN_TILE = 999_999_999
_TILES = (0, *(2**power for power in range(1, 256)))


class Slide(Struct):
    """The outcome of a move. Squares are counted row by row from 0."""

    cells: bytes
    made: tuple[int, ...]  # the tile that each merge made
    merged: bytes  # the square of each merge
    paths: bytes  # from and to, for each tile that moved

    @property
    def slides(self) -> list[tuple[int, int]]:
        return list(zip(self.paths[::2], self.paths[1::2], strict=True))


def slide(cells: bytes, size: int, key: int, chain: bool) -> Slide:
    after = bytearray(cells)
    all_made: tuple[int, ...] = ()
    all_merged = all_paths = b""
    for cut, to_squares in _lines(size, key):
        line, made, merged, paths = slide_line(cells[cut], chain)
        if paths:
            after[cut] = line
            all_made += made
            all_merged += merged.translate(to_squares)
            all_paths += paths.translate(to_squares)
    return Slide(bytes(after), all_made, all_merged, all_paths)


def with_tile(cells: bytes, where: float, power: int) -> tuple[bytes, int]:
    """Put a tile on the empty square that a fraction picks. Returns the board and that square."""
    passed_over = int(where * cells.count(0))
    square = cells.replace(b"\0", b"x", passed_over).index(0)
    return b"%b%c%b" % (cells[:square], power, cells[square + 1 :]), square


def is_stuck(cells: bytes, size: int) -> bool:
    """The board is full and has no equal neighbours."""
    return 0 not in cells and not any(slide(cells, size, key, False).paths for key in (LEFT, UP))


def to_rows(cells: bytes, size: int) -> list[tuple[int, ...]]:
    return [_tiles_of(cells[cut]) for cut, _ in _lines(size, LEFT)]


def from_rows(rows: list[list[int]]) -> bytes:
    if len(rows) not in SIZES:
        raise SetupError(f"board must have between {SIZES[0]} and {SIZES[-1]} rows")
    cells = bytearray()
    for row in rows:
        if len(row) != len(rows):
            raise SetupError(f"board must be square: each row a list of {len(rows)} numbers")
        for tile in row:
            if tile > LARGEST_GIVEN_TILE:
                raise SetupError("a tile on the board may have at most 9 digits")
            if tile not in _TILES:
                raise SetupError(f"board has {tile}: a tile must be 0 or a power of two from 2 up")
            cells.append(_TILES.index(tile))
    return bytes(cells)


@lru_cache(maxsize=16384)
def _tiles_of(line: bytes) -> tuple[int, ...]:
    return tuple(_TILES[power] for power in line)


@cache
def _lines(size: int, key: int) -> list[tuple[slice, bytes]]:
    """Each row or column, from the side that tiles slide to.

    With its slice of the board comes a table that translates a place in it to a square.
    """
    area = size * size
    if key in (LEFT, RIGHT):
        lines = [range(start, start + size) for start in range(0, area, size)]
    else:
        lines = [range(start, area, size) for start in range(size)]
    if key in (RIGHT, DOWN):
        lines = [line[::-1] for line in lines]
    return [
        (
            slice(line.start, line.stop if line.stop >= 0 else None, line.step),
            bytes(line).ljust(256),
        )
        for line in lines
    ]


@lru_cache(maxsize=16384)
def slide_line(line: bytes, chain: bool) -> tuple[bytes, tuple[int, ...], bytes, bytes]:
    """Slide one line towards its start. Returns what a `Slide` holds, with places for squares."""
    packed, merged, paths = bytearray(), bytearray(), bytearray()
    made = []
    may_merge = False
    for start, power in enumerate(line):
        if not power:
            continue
        if may_merge and packed[-1] == power:
            packed[-1] += 1
            made.append(_TILES[power + 1])
            merged.append(len(packed) - 1)
            may_merge = chain
        else:
            packed.append(power)
            may_merge = True
        if start != len(packed) - 1:
            paths.extend((start, len(packed) - 1))
    return bytes(packed).ljust(len(line), b"\0"), tuple(made), bytes(merged), bytes(paths)
