"""The seven shapes and their turns."""

from collections.abc import Mapping
from typing import NamedTuple

KINDS = "IJLOSTZ"

Cells = tuple[tuple[int, int], ...]  # (row, column), from the top row down
Turns = tuple[Cells, ...]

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
            turns.append(tuple((r, c) for r, c, mark in marks if mark == "#"))
            picture = ["".join(column) for column in zip(*reversed(picture), strict=True)]
        table[kind] = tuple(turns)
    return table


class Piece(NamedTuple):
    """A shape at a place. `row` and `column` are the top-left corner of its picture."""

    kind: str
    color: str
    turns: Turns
    turn: int
    row: int
    column: int

    @property
    def bottom(self) -> int:
        return self.row + self.turns[self.turn][-1][0]

    def cells(self, down: int = 0) -> list[tuple[int, int]]:
        """The cells that it covers, or would cover `down` rows lower."""
        top, left = self.row + down, self.column
        return [(top + row, left + column) for row, column in self.turns[self.turn]]

    def moved(self, down: int = 0, right: int = 0, turn: int = 0) -> "Piece":
        kind, color, turns, facing, row, column = self
        return Piece(kind, color, turns, (facing + turn) % 4, row + down, column + right)
