"""What the game itself made of each piece."""

from typing import NamedTuple


class Turn(NamedTuple):
    """One piece's time, keys and clear."""

    rows: int  # that it cleared
    is_strong: bool  # a quad, a T-spin or a perfect clear
    points: int  # for the clear, at level 1
    attack: int
    level: int
    has_held: bool
    wasted_presses: int
