"""Version 115, as far as reading and writing share it.

A fumen is a row of pages. Each has a field of 24 rows, as runs of differences from the page before,
then a piece with some flags, and perhaps a comment. Numbers are in base 64, lowest digit first.
"""

from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from games.core.setup import SetupError
from games.tetris.pieces import Piece
from games.tetris.well import EMPTY, GARBAGE, WIDTH

HIGHEST_STACK = 20
LONGEST_QUEUE = 3000  # so that a position still fits one message

DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
MARKS = f"{EMPTY}ILOZTJS{GARBAGE}"  # by their numbers
ROWS = 23  # above one more, which waits to rise as garbage
CELLS = (ROWS + 1) * WIDTH
NO_CHANGE = 8
UNCHANGED_FIELD = NO_CHANGE * CELLS + CELLS - 1  # which a count of repeats follows
FLAGS = 32 * CELLS  # the unit of the flags in a page's piece
RISES, MIRRORS, COLORS, HAS_COMMENT, FLOATS = 1, 2, 4, 8, 16
TURNS = (2, 1, 0, 3)
# Which of its cells, in reading order, names a piece's place when it lies flat and upright.
_PIVOTS = {"I": (1, 1), "O": (0, 0), "S": (0, 2), "Z": (1, 1)}


class Position(NamedTuple):
    """A stack and its pieces, under the names of the practice fields."""

    board: list[str]
    queue: str = ""
    hold: str = ""

    def checked(self) -> "Position":
        if (rows := len(self.board)) > HIGHEST_STACK:
            problem = f"the stack is {rows} rows high, and the well has {HIGHEST_STACK}"
            raise SetupError(problem, "fumen_too_high")
        if len(self.queue) > LONGEST_QUEUE:
            raise SetupError(f"the queue is longer than {LONGEST_QUEUE} pieces", "fumen_too_long")
        return self


def pivot_of(piece: Piece) -> tuple[int, int]:
    """The cell that names its place."""
    if pivots := _PIVOTS.get(piece.kind):
        return piece.cells()[pivots[piece.turn % 2]]
    return piece.row + 1, piece.column + 1
