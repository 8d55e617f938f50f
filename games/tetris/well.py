"""The locked cells, as one string for each row, top first."""

from functools import cache

from games.core.setup import SetupError
from games.tetris.pieces import BITS_PER_ROW, Piece

WIDTH = 10
EMPTY = "."
GARBAGE = "#"
EMPTY_ROW = EMPTY * WIDTH

_TALLEST_PIECE = 4
_RIM_ROWS = 6  # above and below: more than a piece's box and a kick reach out
_WALL = GARBAGE * (BITS_PER_ROW - WIDTH)
_FLOOR = _WALL.join([GARBAGE * WIDTH] * _RIM_ROWS)
_AS_BITS = bytes(ord("0" if chr(mark) == EMPTY else "1") for mark in range(256))


class Well:
    """The locked cells of one game."""

    def __init__(self, height: int, bottom_rows: list[str] | None) -> None:
        given = bottom_rows or []
        if len(given) > height:
            raise SetupError(f"board may have at most {height} rows")
        self.rows = [EMPTY_ROW] * (height - len(given))
        for row in given:
            if len(row) != WIDTH or set(row) - {EMPTY, GARBAGE}:
                raise SetupError(f"each row of board must be {WIDTH} characters, each . or #")
            self.rows.append(row)
        self._measure()

    @classmethod
    def with_stack(cls, height: int, stack: list[str]) -> "Well":
        """From rows that a well had, colours and all."""
        well = cls(height, None)
        well.rows[height - len(stack) :] = stack
        well._measure()
        return well

    @property
    def is_empty(self) -> bool:
        return self._top == len(self.rows)

    @property
    def stack(self) -> list[str]:
        """The rows from the highest that holds anything, down to the floor."""
        return self.rows[self._top :]

    def is_filled(self, row: int, column: int) -> bool:
        """Everything outside the well counts as filled."""
        inside = 0 <= row < len(self.rows) and 0 <= column < WIDTH
        return not inside or self.rows[row][column] != EMPTY

    def fits(self, piece: Piece) -> bool:
        place = (piece.row + _RIM_ROWS) * BITS_PER_ROW + piece.column
        return not self._bits >> place & piece.turns[piece.turn].bits

    def slid(self, piece: Piece, direction: int, most: int) -> Piece:
        """As far sideways as it goes, up to that many columns. If it cannot, the same piece."""
        place = (piece.row + _RIM_ROWS) * BITS_PER_ROW + piece.column
        bits, shape, steps = self._bits, piece.turns[piece.turn].bits, 0
        while steps < most and not bits >> place + (steps + 1) * direction & shape:
            steps += 1
        return piece.moved(0, steps * direction) if steps else piece

    def drop_distance(self, piece: Piece) -> int:
        """How many rows a piece can fall."""
        distance = max(self._top - piece.row - _TALLEST_PIECE, 0)
        place = (piece.row + distance + 1 + _RIM_ROWS) * BITS_PER_ROW + piece.column
        below, shape = self._bits >> place, piece.turns[piece.turn].bits
        while not below & shape:
            below >>= BITS_PER_ROW
            distance += 1
        return distance

    def lock(self, piece: Piece) -> list[int]:
        """Fix a piece in place and remove the full rows. Returns where those were."""
        for row, column in piece.cells():
            line = self.rows[row]
            self.rows[row] = line[:column] + piece.color + line[column + 1 :]
        full = [number for number, line in enumerate(self.rows) if EMPTY not in line]
        if full:
            self.rows = [EMPTY_ROW] * len(full) + [line for line in self.rows if EMPTY in line]
        self._measure()
        return full

    def push_up(self, hole: int) -> bool:
        """Add a row of garbage at the floor. Returns False if that pushed a cell out of the top."""
        lost = self.rows.pop(0)
        self.rows.append(GARBAGE * hole + EMPTY + GARBAGE * (WIDTH - 1 - hole))
        self._measure()
        return lost == EMPTY_ROW

    def _measure(self) -> None:
        """Find the highest row that holds anything, and make one number of the cells and walls."""
        cells = "".join(self.rows)
        self._top = (len(cells) - len(cells.lstrip(EMPTY))) // WIDTH
        stack = _WALL.join([*self.stack, _FLOOR]).encode().translate(_AS_BITS)
        above = (_RIM_ROWS + self._top) * BITS_PER_ROW
        self._bits = int(stack[::-1], 2) << above | _walls(self._top)


@cache
def _walls(empty_rows: int) -> int:
    """The bits above a stack: the ceiling, and the walls beside that many rows."""
    rows = _WALL.join([_FLOOR, *[EMPTY_ROW] * empty_rows, ""])
    return int(rows.encode().translate(_AS_BITS)[::-1], 2)


def uncolored(rows: list[str]) -> list[str]:
    """As a setup takes them."""
    return ["".join(EMPTY if mark == EMPTY else GARBAGE for mark in row) for row in rows]
