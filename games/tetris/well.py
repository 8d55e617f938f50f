"""The locked cells, as one string for each row, top first."""

from games.core.setup import SetupError
from games.tetris.pieces import Piece

WIDTH = 10
EMPTY = "."
GARBAGE = "#"
EMPTY_ROW = EMPTY * WIDTH


class Well:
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
        rows = self.rows
        for row, column in piece.cells():
            if not (0 <= row < len(rows) and 0 <= column < WIDTH and rows[row][column] == EMPTY):
                return False
        return True

    def drop_distance(self, piece: Piece) -> int:
        """How many rows a piece can fall."""
        rows, top = self.rows, self._top
        distance = floor = len(rows)
        for row, column in piece.cells():
            landing = top if row < top else row + 1
            while landing < floor and rows[landing][column] == EMPTY:
                landing += 1
            if landing - row <= distance:
                distance = landing - row - 1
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
        """Find the highest row that holds anything."""
        cells = "".join(self.rows)
        self._top = (len(cells) - len(cells.lstrip(EMPTY))) // WIDTH
