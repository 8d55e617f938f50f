"""What was wrong with a placement, as a fact that its stack shows and the better one's does not."""

from games.tetris.bot.appraisal import t_slot
from games.tetris.bot.bits import (
    CELLS,
    FIRST_COLUMN,
    ROW,
    WALL,
    full_rows,
    height_of,
    shadow_of,
    without_rows,
)
from games.tetris.well import WIDTH

LEAST_WELL_ROWS = 2
LEAST_TOWER_ROWS = 2
LEAST_EXTRA_STEPS = 3


def reason_for(before: int, played: int, better: int) -> str | None:
    """`played` and `better` are the two pieces' cells. The first of these that holds, or None."""
    own, other = settled(before, played), settled(before, better)
    slot = ready_slot(before)
    if slot and not (played == slot or ready_slot(own)) and (better == slot or ready_slot(other)):
        return "slot"
    if holes(own) > max(holes(before), holes(other)):
        is_well_covered = _covers_well(before, played) and not _covers_well(before, better)
        return "well" if is_well_covered else "hole"
    if _rows_cleared(before, better) > _rows_cleared(before, played):
        return "clear"
    if height_of(own) >= max(height_of(before) + 1, height_of(other) + LEAST_TOWER_ROWS):
        return "tower"
    if buries(before, played, better):
        return "buried"
    is_bumpy = _steps(own) >= max(_steps(before) + 1, _steps(other) + LEAST_EXTRA_STEPS)
    return "bumpy" if is_bumpy else None


def settled(before: int, cells: int) -> int:
    """The well once the piece has locked and its rows have gone."""
    return without_rows(before | cells, full_rows(before | cells))


def ready_slot(well: int) -> int:
    """The cells of a slot in which a T would clear two rows, if there is one."""
    slot = t_slot(well)
    return slot if _rows_cleared(well, slot) == 2 else 0


def holes(well: int) -> int:
    """How many empty cells are covered. A T's slot has a roof on purpose."""
    return ((shadow_of(well) ^ well) & ~t_slot(well)).bit_count()


def own_holes(well: int, garbage_rows: int) -> int:
    """Those above the garbage, which always lies at the bottom."""
    return holes(well >> garbage_rows * ROW)


def cells_in_sound_rows(well: int) -> int:
    """Those of the rows that have no hole."""
    return without_rows(well, full_rows(CELLS ^ shadow_of(well) ^ well) ^ WALL).bit_count()


def buries(before: int, played: int, better: int) -> bool:
    """Whether the piece puts more on top of a hole than was there, and the better one does not."""
    return _burden(settled(before, played)) > max(_burden(before), _burden(settled(before, better)))


def is_one_column_off(cells: int, other: int) -> bool:
    """Whether the two are the same piece, turned the same way, in neighbouring columns."""
    own, theirs = (each >> (height_of(each & -each) - 1) * ROW for each in (cells, other))
    return own in (theirs << 1, theirs >> 1)


def _rows_cleared(before: int, cells: int) -> int:
    return full_rows(before | cells).bit_count()


def _covers_well(before: int, cells: int) -> bool:
    """Whether the piece shuts the one gap of several rows that are otherwise full."""
    shut = shadow_of(cells) & ~shadow_of(before) & ~cells
    columns = (shut & FIRST_COLUMN << column for column in range(WIDTH))
    return any(_rows_cleared(before, gap) >= LEAST_WELL_ROWS for gap in columns)


def _burden(well: int) -> int:
    """How many filled cells lie above holes."""
    above = (shadow_of(well) ^ well) << ROW
    for _ in range(height_of(well)):
        above |= above << ROW
    return (above & well).bit_count()


def _steps(well: int) -> int:
    """The differences in height between neighbouring columns, summed."""
    shadow = shadow_of(well)
    return ((shadow ^ shadow >> 1) & CELLS & CELLS >> 1).bit_count()
