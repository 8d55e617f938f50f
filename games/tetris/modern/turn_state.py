"""What an attentive player knows of a modern game, besides its well and its pieces."""

from msgspec import Struct

from games.tetris.views import Spin


class Timing(Struct, gc=False):
    """The timers that act on a piece, in milliseconds from now."""

    gravity: tuple[int, int]  # how long a step takes, and how many rows it falls
    next_gravity: tuple[int, int]
    level_up_at: int | None
    timer_from: int  # the lock timer while the piece rests, else the fall timer
    may_drop_at: int
    lock_delay_ms: int
    lock_resets: int
    resets_used: int
    lowest_row: int  # that the piece has reached; going lower gives the resets back


class TurnState(Struct, gc=False):
    """The hold, the chains and the timers, as a turn begins."""

    held: str | None
    can_hold: bool
    garbage: int  # rows that wait
    clears_in_a_row: int
    back_to_back: bool  # whether a difficult clear would now be one
    spin: Spin  # if the piece locked where it is
    timing: Timing | None  # None without gravity
