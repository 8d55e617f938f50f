"""What one lock does for a goal. The referee and the search both go by this."""

from collections.abc import Callable
from typing import NamedTuple

from games.core.setup import Goal
from games.tetris.bot.bits import from_rows, full_rows, shadow_of, without_rows
from games.tetris.views import Spin
from games.tetris.well import WIDTH

SPIN_ROWS = {"spin_single": 1, "spin_double": 2, "spin_triple": 3}


class Effect(NamedTuple):
    """One lock, with wells and cells as the bot's integers."""

    before: int
    cells: int
    spin: Spin
    cleared: int  # as `full_rows` gives them
    after: int

    @classmethod
    def of(cls, before: int, cells: int, spin: Spin) -> "Effect":
        cleared = full_rows(before | cells)
        return cls(before, cells, spin, cleared, without_rows(before | cells, cleared))

    @property
    def rows(self) -> int:
        return self.cleared.bit_count()

    @property
    def makes_hole(self) -> bool:
        return holes(self.after) > holes(self.before)


def holes(well: int) -> int:
    return (shadow_of(well) ^ well).bit_count()


def _back_to_back(done: int, lock: Effect) -> int:
    if not lock.rows:
        return done
    return done + 1 if lock.rows >= 4 or lock.spin else 0


def _spins(rows: int) -> Callable[[int, Effect], int]:
    return lambda done, lock: done + (lock.spin == "full" and lock.rows >= rows)


# By kind: how much of the goal is done after a lock, from how much was done before it.
KINDS: dict[str, Callable[[int, Effect], int]] = {
    "place": lambda done, lock: done + 1,
    "lines": lambda done, lock: done + lock.rows,
    "quad": lambda done, lock: done + (lock.rows >= 4),
    "combo": lambda done, lock: done + 1 if lock.rows else 0,
    "back_to_back": _back_to_back,
    "dig": lambda done, lock: done + (lock.cleared >> WIDTH & 1),  # the bottom row
    "perfect": lambda done, lock: done + (not lock.after),
    **{kind: _spins(rows) for kind, rows in SPIN_ROWS.items()},
}


class Rules:
    """The rules of one goal that depend only on where a piece locks."""

    def __init__(self, goal: Goal) -> None:
        self._forbids_holes = "no_holes" in goal.rules
        self._outside = ~from_rows(goal.outline) if goal.outline else 0

    def broken_by(self, lock: Effect) -> str | None:
        if lock.cells & self._outside:
            return "outside"
        return "hole" if self._forbids_holes and lock.makes_hole else None
