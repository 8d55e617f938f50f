"""What a game of Tetris counts about how it is played."""

from collections import Counter

from msgspec import Struct

from games.core.stats import Stats
from games.tetris.finesse import Route
from games.tetris.pieces import Piece
from games.tetris.views import Spin

_PLAIN_CLEARS = ("single", "double", "triple", "quad")
CLEARS = (*_PLAIN_CLEARS, "mini_spin", "spin_single", "spin_double", "spin_triple")


class Lock(Struct, frozen=True, gc=False):
    """Where a piece locked, and how it got there."""

    piece: Piece
    spin: Spin
    rows: int  # that it cleared
    presses: int  # shifts and turns, repeats aside
    shortest: Route | None  # None where finesse is not judged

    @property
    def is_finesse_fault(self) -> bool:
        return self.shortest is not None and self.presses > len(self.shortest)


class Tally:
    """Counts keys, faults and clears. Pieces that were taken back count too."""

    def __init__(self) -> None:
        self.knows_repeats = True
        self.start_again()

    def start_again(self) -> None:
        self.keys = 0
        self.presses = 0  # for the falling piece, and for the one that it was swapped with
        self.attack = 0
        self.pieces = 0
        self.finesse_faults = 0
        self.clears: Counter[str] = Counter()

    def add(self, lock: Lock) -> None:
        self.pieces += 1
        self.presses = 0
        self.finesse_faults += lock.is_finesse_fault
        if lock.rows:
            self.clears[_kind_of_clear(lock)] += 1

    def stats(self, ms: int) -> Stats:
        seconds = max(ms, 1000) / 1000
        return Stats(
            pieces_per_second=round(self.pieces / seconds, 2),
            keys_per_piece=round(self.keys / max(self.pieces, 1), 2),
            attack_per_minute=round(60 * self.attack / seconds, 1),
            finesse_faults=self.finesse_faults if self.knows_repeats else None,
            clears={kind: self.clears[kind] for kind in CLEARS},
        )


def _kind_of_clear(lock: Lock) -> str:
    if lock.spin == "mini":
        return "mini_spin"
    if lock.spin:  # a given board can have full rows, which go with the first clear
        return f"spin_{_PLAIN_CLEARS[min(lock.rows, 3) - 1]}"
    return _PLAIN_CLEARS[min(lock.rows, 4) - 1]
