"""What a lock is worth in the modern modes, in points and in garbage."""

from dataclasses import dataclass
from typing import TypeVar

from games.tetris.views import Spin

T = TypeVar("T")

# Each table goes by the number of rows cleared, or by the combo.
_POINTS: dict[Spin, tuple[int, ...]] = {
    None: (0, 100, 300, 500, 800),
    "mini": (100, 200, 400),
    "full": (400, 800, 1200, 1600),
}
_ATTACK: dict[Spin, tuple[int, ...]] = {
    None: (0, 0, 1, 2, 4),
    "mini": (0, 0, 1),
    "full": (0, 2, 4, 6),
}
_PERFECT_POINTS = (0, 800, 1200, 1800, 2000)
_COMBO_ATTACK = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
_PERFECT_BACK_TO_BACK_POINTS = 3200
_PERFECT_ATTACK = 10
_COMBO_POINTS = 50


def _entry(table: tuple[T, ...], count: int) -> T:
    """A long combo runs off the end of its table, and so can a given board with full rows."""
    return table[min(count, len(table) - 1)]


@dataclass(frozen=True)
class Clear:
    rows: int
    spin: Spin
    back_to_back: bool = False
    combo: int = 0
    perfect: bool = False

    def points(self, level: int) -> int:
        points = _entry(_POINTS[self.spin], self.rows)
        if self.back_to_back:
            points = points * 3 // 2
        if self.perfect and self.back_to_back and self.rows >= 4:
            points += _PERFECT_BACK_TO_BACK_POINTS
        elif self.perfect:
            points += _entry(_PERFECT_POINTS, self.rows)
        return (points + _COMBO_POINTS * self.combo) * level

    def attack(self) -> int:
        if self.perfect:
            return _PERFECT_ATTACK
        bonus = self.back_to_back + _entry(_COMBO_ATTACK, self.combo)
        return _entry(_ATTACK[self.spin], self.rows) + bonus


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
