"""A well as one integer, so that a question about all its cells takes a few shifts.

Rows count from the floor. Each has a spare bit after its cells, which is the wall on both sides.
"""

from collections.abc import Iterable, Sequence

from games.tetris.modern.game import ModernTetris
from games.tetris.well import EMPTY, WIDTH

ROW = WIDTH + 1  # the shift that moves everything by one row
RIM = ModernTetris.visible_rows
HEIGHT = RIM + ModernTetris.hidden_rows


def in_every_row(columns: Iterable[int]) -> int:
    pattern = sum(1 << column for column in columns)
    return sum(pattern << row * ROW for row in range(HEIGHT))


NOWHERE = 0
CORNER = 1  # the first cell of the floor
CELLS = in_every_row(range(WIDTH))
FIRST_COLUMN = in_every_row([0])
WALL = in_every_row([WIDTH])


def from_rows(rows: Sequence[str]) -> int:
    """`rows` are as the rules keep them: top first, down to the floor."""
    well = 0
    for row in rows:
        well = well << ROW | sum(1 << column for column, cell in enumerate(row) if cell != EMPTY)
    return well


def from_cells(cells: Iterable[tuple[int, int]], height: int) -> int:
    """Their rows count from the top of a well of that height."""
    return sum(1 << (height - 1 - row) * ROW + column for row, column in cells)


def to_cells(bits: int, height: int) -> list[tuple[int, int]]:
    cells = []
    while bits:
        row, column = divmod(bits.bit_length() - 1, ROW)
        cells.append((height - 1 - row, column))
        bits ^= CORNER << bits.bit_length() - 1
    return sorted(cells)


def shifted(bits: int, by: int) -> int:
    return bits << by if by >= 0 else bits >> -by


def height_of(well: int) -> int:
    return (well.bit_length() + WIDTH) // ROW


def shadow_of(well: int) -> int:
    """The filled cells and all under them, to a depth that no living stack exceeds."""
    well |= well >> ROW
    well |= well >> 2 * ROW
    well |= well >> 4 * ROW
    well |= well >> 8 * ROW
    return well | well >> 16 * ROW


def full_rows(well: int) -> int:
    """The wall bit of each full row: adding one to such a row carries into it."""
    return (well + FIRST_COLUMN) & WALL


def without_rows(well: int, rows: int) -> int:
    """`rows` are wall bits, as `full_rows` gives them."""
    while rows:
        end = rows.bit_length()
        above = well >> end
        start = end - ROW
        well = well ^ (well >> start ^ above) << start
        rows ^= CORNER << end - 1
    return well
