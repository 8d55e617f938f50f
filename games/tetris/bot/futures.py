"""What a lock leads to: the step from one imagined position to the next.

The tuner compiles this module and those under it, so they keep to numbers, tuples and lists.
"""

from functools import cache
from typing import Final, NamedTuple

from games.tetris.bot.appraisal import MIDDLE, appraise
from games.tetris.bot.bits import RIM, ROW, full_rows, height_of, without_rows
from games.tetris.bot.forms import T
from games.tetris.bot.landings import FULL_SPIN, MINI_SPIN, NO_SPIN, Landing, landings
from games.tetris.bot.weights import Weights
from games.tetris.modern.rules import VERSUS
from games.tetris.modern.scoring import Clear
from games.tetris.pieces import KINDS
from games.tetris.views import Spin

NOTHING = -1  # in the hold
SPINS: tuple[Spin, ...] = (None, "mini", "full")
DOOM = -10_000.0
_I = KINDS.index("I")
_GARBAGE_PER_LOCK = VERSUS.garbage_per_lock
_UNSEEN_T_WAIT = 3  # after the preview: about half a bag

Choice = tuple[int, int, int]  # the kind to lock; then what is held, and how many are dealt

# A plain tuple, since a search makes thousands.
Future = tuple[float, float, int, int, int, bool, int, int, int, int]
PROMISE: Final = 0  # what it has earned, and how it looks
EARNED: Final = 1
WELL: Final = 2
HELD: Final = 3
DEALT: Final = 4  # how many pieces of the queue are used
BACK_TO_BACK: Final = 5
COMBO: Final = 6
WAITING: Final = 7  # rows of garbage
RISEN: Final = 8  # garbage that has entered; its holes are unknown, so it only counts as height
FIRST_MOVE: Final = 9  # the index of the one that it comes from


class Outlook(NamedTuple):
    """What stays the same throughout a search."""

    queue: tuple[int, ...]  # kinds, the falling piece first
    weights: Weights
    holds: bool
    spins: bool
    is_heavy: bool


@cache
def attack_of(rows: int, spin: int, back_to_back: bool, combo: int, perfect: bool) -> int:
    return VERSUS.scoring.attack(Clear(rows, SPINS[spin], back_to_back, combo, perfect))


def choices(queue: tuple[int, ...], held: int, dealt: int) -> list[Choice]:
    """Without hold, and then with it, if that makes a difference."""
    falling = queue[dealt]
    found = [(falling, held, dealt + 1)]
    if held == NOTHING:
        if dealt + 1 < len(queue):
            found.append((queue[dealt + 1], falling, dealt + 2))
    elif held != falling:
        found.append((held, falling, dealt + 1))
    return found


def successors(future: Future, outlook: Outlook) -> list[Future]:
    well, held, dealt = future[WELL], future[HELD], future[DEALT]
    found: list[Future] = []
    for choice in choices(outlook.queue, held, dealt)[: 1 + outlook.holds]:
        found.extend(after(future, choice, landings(well, choice[0], outlook.is_heavy), outlook))
    return found


def after(future: Future, choice: Choice, places: list[Landing], outlook: Outlook) -> list[Future]:
    """One future for each landing of the chosen piece."""
    _, earned, before, _, _, was_difficult, combo, waiting, risen, first = future
    kind, held, dealt = choice
    weights = outlook.weights
    t_wait = _wait_for_t(outlook.queue, held, dealt)
    in_hand = weights.held_t * (held == T) + weights.held_i * (held == _I)
    entering = min(waiting, _GARBAGE_PER_LOCK)
    found: list[Future] = []
    for cells, spun in places:
        well = before | cells
        spin = spun if outlook.spins else NO_SPIN
        top = height_of(cells)
        gain = earned + weights.landing_height * top
        cleared = full_rows(well)
        if cleared:
            well = without_rows(well, cleared)
            rows = min(cleared.bit_count(), 4)
            difficult = rows == 4 or spin != NO_SPIN
            attack = attack_of(rows, spin, difficult and was_difficult, combo, not well)
            gain += weights.attack * attack + weights.combo * combo + _style(rows, spin, weights)
            streak, waits, rise = combo + 1, max(waiting - attack, 0), risen
        else:
            difficult, streak, waits, rise = was_difficult, 0, waiting - entering, risen + entering
        if kind == T and not (cleared and spin == FULL_SPIN):
            gain += weights.wasted_t
        blocks_entry = well >> max(RIM - rise, 0) * ROW & MIDDLE
        if blocks_entry or (top + risen > RIM and height_of(cells & -cells) + risen > RIM):
            gain += DOOM
        promise = gain + in_hand + weights.back_to_back * difficult
        promise += appraise(well, waits + rise, t_wait, weights)
        found.append((promise, gain, well, held, dealt, difficult, streak, waits, rise, first))
    return found


def _wait_for_t(queue: tuple[int, ...], held: int, dealt: int) -> int:
    if held == T:
        return 0
    for index in range(dealt, len(queue)):
        if queue[index] == T:
            return index - dealt
    return len(queue) - dealt + _UNSEEN_T_WAIT


def _style(rows: int, spin: int, weights: Weights) -> float:
    if spin == MINI_SPIN:
        return weights.mini_spin
    if spin == FULL_SPIN:
        return (weights.spin_single, weights.spin_double, weights.spin_triple)[min(rows, 3) - 1]
    return (weights.single, weights.double, weights.triple, weights.quad)[rows - 1]
