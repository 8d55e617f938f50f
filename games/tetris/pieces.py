"""The seven shapes and their turns."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

KINDS = "IJLOSTZ"

Cells = tuple[tuple[int, int], ...]  # (row, column), from the top row down
BITS_PER_ROW = 13  # a well's ten, and a wall that no kick can jump


class Facing(NamedTuple):
    """A shape in one of its turns."""

    cells: Cells
    bits: int  # the same, row by row from the lowest bit


Turns = tuple[Facing, ...]

# Classic shapes are cropped, so they turn about their top-left corner.
CLASSIC_SHAPES = {
    "I": ["####"],
    "J": [".#", ".#", "##"],
    "L": ["#.", "#.", "##"],
    "O": ["##", "##"],
    "S": [".##", "##."],
    "T": [".#.", "###"],
    "Z": ["##.", ".##"],
}
# Modern shapes sit in a square box, and turn about its centre.
MODERN_SHAPES = {
    "I": ["....", "####", "....", "...."],
    "J": ["#..", "###", "..."],
    "L": ["..#", "###", "..."],
    "O": ["##", "##"],
    "S": [".##", "##.", "..."],
    "T": [".#.", "###", "..."],
    "Z": ["##.", ".##", "..."],
}


def turns_of(shapes: Mapping[str, list[str]]) -> dict[str, Turns]:
    """The cells of each shape after none, one, two and three clockwise quarter turns."""
    table = {}
    for kind, picture in shapes.items():
        turns = []
        for _ in range(4):
            marks = ((r, c, mark) for r, row in enumerate(picture) for c, mark in enumerate(row))
            cells = tuple((r, c) for r, c, mark in marks if mark == "#")
            turns.append(Facing(cells, sum(1 << r * BITS_PER_ROW + c for r, c in cells)))
            picture = ["".join(column) for column in zip(*reversed(picture), strict=True)]
        table[kind] = tuple(turns)
    return table


class Piece(Struct, frozen=True, gc=False):
    """A shape at a place. `row` and `column` are the top-left corner of its picture."""

    kind: str
    color: str
    turns: Turns
    turn: int
    row: int
    column: int

    @property
    def bottom(self) -> int:
        return self.row + self.turns[self.turn].cells[-1][0]

    def cells(self, down: int = 0) -> list[tuple[int, int]]:
        """The cells that it covers, or would cover `down` rows lower."""
        top, left = self.row + down, self.column
        (a, b), (c, d), (e, f), (g, h) = self.turns[self.turn].cells  # unrolled, for every key
        return [(top + a, left + b), (top + c, left + d), (top + e, left + f), (top + g, left + h)]

    def moved(self, down: int = 0, right: int = 0, turn: int = 0) -> "Piece":
        facing = (self.turn + turn) % 4
        return Piece(
            self.kind, self.color, self.turns, facing, self.row + down, self.column + right
        )


def move_number(cells: Iterable[tuple[int, int]]) -> int:
    """One number for a piece's place. Rows count from the top of the whole well."""
    return sum((10 * row + column) << 9 * n for n, (row, column) in enumerate(sorted(cells)))
