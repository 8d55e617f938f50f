"""Tactics of Tetris that bots' games seldom hold: finished shapes with pieces taken out."""

from collections.abc import Iterator
from random import Random

from games.core.setup import Goal
from games.tetris.bot.bits import ROW, from_rows, full_rows, height_of, shadow_of
from games.tetris.bot.forms import FORMS
from games.tetris.bot.landings import landings
from games.tetris.pieces import KINDS
from games.tetris.well import EMPTY, GARBAGE, WIDTH

# A ? may be anything, and the rows go on to both sides as they end.
SLOTS = {
    "spin_single": ["?#..?", "#...#", "##.##"],
    "spin_triple": ["?##..?", "?#...?", "##.###", "##..##", "##.###"],
}

Carved = tuple[Goal, list[str], str]  # with its stack and its queue


def carved(theme: str, turns: int, chance: Random) -> Iterator[Carved]:
    """One at most. Whether it has a solution is not known yet."""
    if theme == "perfect":
        well, queue = from_rows([GARBAGE * WIDTH] * chance.choice((2, 3, 4, 4, 4))), ""
    else:
        well, queue = from_rows(_around_a_slot(theme, chance)), "T"
    while len(queue) < turns and (choices := [*_removable(well)]):
        piece, cells = chance.choice(choices)
        well, queue = well ^ cells, piece + queue
    if len(queue) == turns and not (full_rows(well) or _floats(well)):
        yield Goal(theme, 1, turns), _rows_of(well), queue


def _around_a_slot(theme: str, chance: Random) -> list[str]:
    slot = SLOTS[theme]
    left = chance.randint(-1, WIDTH - len(slot[0]) + 1)
    sure = sum(row[0] == GARBAGE for row in slot)
    heights = [sure + chance.choice((0, 0, 0, 1, 1, 2, 3)) for _ in range(WIDTH)]
    if theme == "spin_single":  # a gap elsewhere keeps it from being a double
        heights[chance.randrange(WIDTH)] = 1

    def cell(row: int, column: int) -> str:
        is_inside = 0 <= column - left < len(slot[0])
        mark = slot[max(len(slot) - 1 - row, 0)][column - left] if is_inside else "?"
        if mark == "?":
            return GARBAGE if row < heights[column] else EMPTY
        return mark if row < len(slot) else EMPTY

    rows = ["".join(cell(row, n) for n in range(WIDTH)) for row in range(max(*heights, len(slot)))]
    way = chance.choice((1, -1))
    return [row[::way] for row in reversed(rows)]


def _removable(well: int) -> Iterator[tuple[str, int]]:
    """The pieces that could have been the last to land, with nothing on top of them."""
    for kind, piece in enumerate(KINDS):
        for mask in dict.fromkeys(form.mask for form in FORMS[kind]):
            for cells in (mask << place for place in range(height_of(well) * ROW)):
                rest = well ^ cells
                is_bare = cells & well == cells and not cells & shadow_of(rest)
                if is_bare and cells in dict(landings(rest, kind, is_heavy=False)):
                    yield piece, cells


def _floats(well: int) -> bool:
    """Whether any cell has no way to the floor through others."""
    held, before = well % (1 << WIDTH), 0
    while held != before:
        held, before = well & (held | held << 1 | held >> 1 | held << ROW | held >> ROW), held
    return held != well


def _rows_of(well: int) -> list[str]:
    return [
        "".join(GARBAGE if well >> row * ROW + column & 1 else EMPTY for column in range(WIDTH))
        for row in reversed(range(height_of(well)))
    ]
