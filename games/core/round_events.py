"""What a round has to tell, beyond its boards."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType


class Event(Struct, gc=False):
    """An attack, a top-out or a finish in a round."""

    number: int  # counted from 1 in each round
    ms: int
    kind: Literal["attack", "out", "finish"]
    seat: int  # who was attacked, topped out or got stuck, or reached the goal
    by: int | None = None  # the seat that attacked, or that earned the knockout
    rows: int = 0


class Figures(Struct, gc=False):
    """A seat's figures that matter in the round's format. The others are left out."""

    ms: int | UnsetType = UNSET  # when they reached the goal
    knockouts: int | UnsetType = UNSET
    top_outs: int | UnsetType = UNSET
    sent: int | UnsetType = UNSET  # rows
    lines: int | UnsetType = UNSET
    pace: float | UnsetType = UNSET  # pieces a second
    score: int | UnsetType = UNSET
    top_tile: int | UnsetType = UNSET
    moves: int | UnsetType = UNSET
