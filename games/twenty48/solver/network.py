"""An n-tuple network: the score still to come on a 4x4 board, as a script in `training/` learnt.

Each table has a weight for every way to fill a shape of a few squares. A board's value is the sum
of the weights that it picks, with each shape laid on it wherever the file says.
"""

import struct
import sys
import zlib
from array import array
from collections.abc import Callable
from functools import lru_cache
from operator import getitem, itemgetter

import msgspec

from games.twenty48.solver.observation import Twenty48Observation

WEIGHTS_FILE = "twenty48/solver/weights.bin"
SIZE = 4
POWERS_INDEXED = 16
LARGEST_KNOWN_TOTAL = 30_000  # of the tiles, so that no search comes upon a 32768
INDEX_BITS = 32


class Header(msgspec.Struct):
    """What the weights file says of its tables."""

    unit: int  # the points that a weight of 1 stands for
    tables: list[list[list[int]]]  # for each table, the squares of each placement of its shape


class Network:
    """Estimates the score still to come from a board."""

    worth_of_a_point = 1

    def __init__(self, file: bytes) -> None:
        line, _, planes = zlib.decompress(file).partition(b"\n")
        header = msgspec.json.decode(line, type=Header)
        self._unit = header.unit
        self._weights = _from_planes(planes)
        # All of a board's indexes are fields of one long integer, so 16 additions find them.
        placements = [squares for table in header.tables for squares in table]
        table_size = len(self._weights) // len(header.tables)
        starts = [n * table_size for n, table in enumerate(header.tables) for _ in table]
        self._table_starts = sum(start << INDEX_BITS * n for n, start in enumerate(starts))
        self._index_parts = [_index_parts(square, placements) for square in range(SIZE * SIZE)]
        self._fields = struct.Struct(f"<{len(placements)}I")
        self.at_start = self.worth(b"\1\1".ljust(SIZE * SIZE, b"\0"))

    @staticmethod
    def knows(observation: Twenty48Observation) -> bool:
        return (
            observation.size == SIZE
            and not observation.merges_chain
            and sum(1 << power for power in observation.cells if power) <= LARGEST_KNOWN_TOTAL
        )

    def worth(self, slid: bytes) -> float:
        indexes = sum(map(getitem, self._index_parts, slid), self._table_starts)
        pick = itemgetter(*self._fields.unpack(indexes.to_bytes(self._fields.size, "little")))
        units: int = sum(pick(self._weights))
        # An unfamiliar board can come out below nothing, but it is still better than a lost one.
        return units * self._unit if units > 0 else 1


@lru_cache(maxsize=2)
def load_network(read: Callable[[str], bytes], name: str) -> Network:
    """A process's planner and reviewer share each."""
    return Network(read(name))


def _from_planes(planes: bytes) -> "array[int]":
    """The file holds all the low bytes and then all the high ones, which compresses better."""
    count = len(planes) // 2
    low, high = (0, 1) if sys.byteorder == "little" else (1, 0)
    pairs = bytearray(len(planes))
    pairs[low::2], pairs[high::2] = planes[:count], planes[count:]
    return array("h", pairs)


def _index_parts(square: int, placements: list[list[int]]) -> list[int]:
    """What each power on this square adds to the indexes."""
    step = sum(
        POWERS_INDEXED ** squares[::-1].index(square) << INDEX_BITS * n
        for n, squares in enumerate(placements)
        if square in squares
    )
    return [power * step for power in range(POWERS_INDEXED)]
