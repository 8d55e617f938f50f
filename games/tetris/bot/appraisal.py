"""How promising a stack looks."""

from games.tetris.bot.bits import (
    CELLS,
    CORNER,
    FIRST_COLUMN,
    RIM,
    ROW,
    WALL,
    full_rows,
    height_of,
    in_every_row,
    shadow_of,
    without_rows,
)
from games.tetris.bot.forms import FORMS, T
from games.tetris.bot.weights import Weights
from games.tetris.well import WIDTH

MIDDLE = in_every_row(range(3, 7))
_SIDES = in_every_row([0, WIDTH - 1])
_INNER = in_every_row(range(WIDTH - 1))  # the cells that have a neighbour on their right
_T_DOWN = FORMS[T][2].mask
_TWO_ROWS = CELLS & (1 << 2 * ROW) - 1
_HALF_WAY = RIM // 2


def _notches(well: int, sky: int) -> int:
    """Each is the cell for the point of a T that faces down."""
    return sky & well << 1 & well >> 1 & ~(well >> ROW - 1 | well >> ROW + 1)


def _roofed(notches: int, well: int, sky: int) -> int:
    return notches & (well >> 2 * ROW - 1 & sky >> ROW + 1 | well >> 2 * ROW + 1 & sky >> ROW - 1)


def t_slot(well: int) -> int:
    """The cells of the lowest slot that a T can be spun into, if there is one."""
    sky = CELLS ^ shadow_of(well)
    slots = _roofed(_notches(well, sky), well, sky)
    return (slots & -slots) * _T_DOWN


def appraise(well: int, raised: int, t_wait: int, weights: Weights) -> float:
    """`raised` is the rows that garbage will add, and `t_wait` the pieces until a T is in hand."""
    shadow = shadow_of(well)
    sky = CELLS ^ shadow
    height = height_of(well) + raised
    value = weights.height * height
    if height > _HALF_WAY:
        value += weights.high * (height - _HALF_WAY) * (height - _HALF_WAY)

    notches = _notches(well, sky)
    slots = _roofed(notches, well, sky)
    if slots and weights.slot:
        slot = slots & -slots
        spun = well | slot * _T_DOWN
        cleared = full_rows(spun)
        value += weights.slot_wait * t_wait
        if cleared.bit_count() == 2:
            # The slot is as good as used, so what counts is the stack that it leaves.
            value += weights.double_slot
            well = without_rows(spun, cleared)
            shadow = shadow_of(well)
            sky = CELLS ^ shadow
            notches = _notches(well, sky)
        else:
            gaps = ~spun >> (height_of(slot) - 1) * ROW & _TWO_ROWS
            value += weights.single_slot if cleared else weights.slot
            value += weights.slot_gap * gaps.bit_count()

    steps = (shadow ^ shadow >> 1) & _INNER
    cliffs = steps & steps >> ROW
    walled = shadow | WALL
    shafts = sky & walled >> 1 & (walled << 1 | CORNER)
    value += (
        weights.cell * shadow.bit_count()
        + weights.middle * (shadow & MIDDLE).bit_count()
        + weights.side * (shadow & _SIDES).bit_count()
        + weights.transition * ((well ^ well >> 1) & _INNER).bit_count()
        + weights.step * steps.bit_count()
        + weights.cliff * cliffs.bit_count()
        + weights.high_cliff * (cliffs & cliffs >> ROW).bit_count()
    )
    if shafts:
        first_shafts = shafts & ~((shafts | WALL) - FIRST_COLUMN)  # of each row
        ready = full_rows(well | first_shafts)
        value += (
            weights.shaft * shafts.bit_count()
            + weights.deep_shaft * (shafts & shafts >> 2 * ROW).bit_count()
            + weights.ready_row * min(ready.bit_count(), 4)
        )
        if notches:
            value += weights.ready_notch if (notches + CELLS) & ready else weights.notch

    holes = shadow ^ well
    if holes:
        above = holes << ROW | holes << 2 * ROW
        value += (
            weights.hole * holes.bit_count()
            + weights.overhang * (holes & (sky << 1 | sky >> 1)).bit_count()
            + weights.hole_row * ((holes + CELLS) & WALL).bit_count()
            + weights.burden * ((above | above << 2 * ROW) & well).bit_count()
        )
    return value
