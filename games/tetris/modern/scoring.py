"""What a lock is worth in the modern modes, in points and in garbage."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from games.tetris.views import Spin

T = TypeVar("T")


def _entry(table: tuple[T, ...], count: int) -> T:
    """A long combo runs off the end of its table, and so can a given board with full rows."""
    return table[min(count, len(table) - 1)]


@dataclass(frozen=True)
class Clear:
    """What one lock did."""

    rows: int
    spin: Spin
    back_to_back: bool = False
    combo: int = 0
    perfect: bool = False


@dataclass(frozen=True)
class Scoring:
    """What a clear is worth. Each table goes by the number of rows cleared, or by the combo."""

    row_points: Mapping[Spin, tuple[int, ...]]
    perfect_points: tuple[int, ...]
    perfect_back_to_back_points: int
    combo_points: int
    row_attack: Mapping[Spin, tuple[int, ...]]
    combo_attack: tuple[int, ...]
    perfect_attack: int

    def points(self, clear: Clear, level: int) -> int:
        points = _entry(self.row_points[clear.spin], clear.rows)
        if clear.back_to_back:
            points = points * 3 // 2
        if clear.perfect and clear.back_to_back and clear.rows >= 4:
            points += self.perfect_back_to_back_points
        elif clear.perfect:
            points += _entry(self.perfect_points, clear.rows)
        return (points + self.combo_points * clear.combo) * level

    def attack(self, clear: Clear) -> int:
        if clear.perfect:
            return self.perfect_attack
        bonus = clear.back_to_back + _entry(self.combo_attack, clear.combo)
        return _entry(self.row_attack[clear.spin], clear.rows) + bonus


class Streak:
    """Follows combos and the back-to-back chain from lock to lock."""

    def __init__(self) -> None:
        self.clears_in_a_row = 0
        self.difficult_in_a_row = 0

    def judge(self, rows: int, spin: Spin, perfect: bool) -> Clear:
        if not rows:
            self.clears_in_a_row = 0
            return Clear(0, spin)
        difficult = rows >= 4 or spin is not None
        back_to_back = difficult and self.difficult_in_a_row > 0
        self.difficult_in_a_row = self.difficult_in_a_row + 1 if difficult else 0
        self.clears_in_a_row += 1
        return Clear(rows, spin, back_to_back, self.clears_in_a_row - 1, perfect)
