"""What a stacker cares about, and how much. One row of attack is worth about 1."""

from typing import NamedTuple

WEIGHTS_FILE = "tetris/bot/weights.json"


class Weights(NamedTuple):
    """The worth of each feature of a stack and of a lock."""

    # The stack as it stands.
    height: float
    high: float  # each row past half way, squared
    cell: float  # filled or covered
    middle: float  # the same, under where pieces appear
    side: float  # the same, beside a wall
    hole: float
    overhang: float  # a hole that is open from one side
    hole_row: float
    burden: float  # a filled cell a little above a hole
    transition: float  # between filled and empty, along a row
    step: float  # a row of difference between neighbouring columns
    cliff: float  # each such row after the first
    high_cliff: float  # and after the second
    shaft: float  # a row of a gap one column wide
    deep_shaft: float  # each such row after the second
    ready_row: float  # one that an I could complete, up to four
    notch: float  # where a T would fit pointing down, given a roof
    ready_notch: float  # the same, in a row that the T would complete
    # A roofed notch, by how many rows a T would clear there.
    slot: float
    single_slot: float
    double_slot: float
    slot_gap: float  # each other empty cell in its two rows
    slot_wait: float  # each piece until a T comes
    # What is in hand.
    back_to_back: float
    held_t: float
    held_i: float
    # What a lock does.
    attack: float
    single: float
    double: float
    triple: float
    quad: float
    mini_spin: float
    spin_single: float
    spin_double: float
    spin_triple: float
    combo: float
    wasted_t: float
    landing_height: float

    def without_spins(self) -> "Weights":
        """For a player who builds for quads and does not know what a T can do."""
        return self._replace(**dict.fromkeys(_FOR_SPINS, 0.0))


_FOR_SPINS = (
    *("notch", "ready_notch", "slot", "single_slot", "double_slot", "slot_gap", "slot_wait"),
    *("held_t", "wasted_t"),
)

# For clearing rows as they come: a flat, low stack without holes. A first guess is good enough.
TIDY = Weights(*[0.0] * len(Weights._fields))._replace(
    height=-0.1,
    high=-0.03,
    hole=-1.0,
    hole_row=-1.5,
    burden=-0.15,
    transition=-0.1,
    step=-0.1,
    cliff=-0.1,
    deep_shaft=-0.3,
    landing_height=-0.1,
    single=0.3,
    double=0.6,
    triple=0.9,
    quad=1.2,
)
