"""How a game of Tetris was played, apart from its result."""

from msgspec import Struct


class Stats(Struct, gc=False):
    """One player's pace and economy."""

    pieces_per_second: float
    keys_per_piece: float  # repeats aside
    attack_per_minute: float
    finesse_faults: int | None  # None if the log does not tell repeats from taps
    clears: dict[str, int]  # by kind
