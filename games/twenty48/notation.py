"""A board as text: its tiles row by row, with a dash between each two."""

import re
from math import isqrt

from games.core.notation import Notation
from games.core.setup import Options, SetupError
from games.twenty48.rules import SIZES
from games.twenty48.setup import Twenty48Setup

_TILE = re.compile(r"[0-9]{1,9}")


def _read(text: str, page: int) -> Options:
    if page != 1:
        raise SetupError("a board has one page", "no_page")
    parts = re.split(r"[\s,-]+", text.strip())
    size = isqrt(len(parts))
    if size not in SIZES or size**2 != len(parts) or not all(map(_TILE.fullmatch, parts)):
        raise SetupError("a board is the tiles of a square from 3×3 to 8×8", "bad_board")
    tiles = list(map(int, parts))
    return {"board": [tiles[start : start + size] for start in range(0, len(tiles), size)]}


def _write(setup: Twenty48Setup) -> str:
    if not any(tiles := [tile for row in setup.board or () for tile in row]):
        raise SetupError("a board needs at least one tile", "empty_board")
    return "-".join(map(str, tiles))


NOTATION = Notation("board", "classic", _read, _write)
