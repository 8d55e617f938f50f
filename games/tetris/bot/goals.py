"""What one lock does for a goal. The referee and the search both go by this."""

from collections.abc import Callable
from typing import NamedTuple

from games.core.setup import Goal
from games.tetris.bot.bits import from_rows, full_rows, shadow_of, without_rows
from games.tetris.pieces import KINDS as PIECES
from games.tetris.views import Spin
from games.tetris.well import EMPTY, WIDTH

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


class Rules(NamedTuple):
    """The rules of one goal that depend only on where a piece locks."""

    forbids_holes: bool
    room: tuple[int, ...]  # where each of the seven pieces may go, or nothing for anywhere

    @classmethod
    def of(cls, goal: Goal, as_drawn: bool = False) -> "Rules":
        """`as_drawn` keeps each piece to the cells that the outline has in its colour."""

        def room_for(piece: str) -> int:
            others = PIECES.replace(piece, "") if as_drawn else ""
            blanks = str.maketrans(others, EMPTY * len(others))
            return from_rows([row.translate(blanks) for row in goal.outline])

        return cls("no_holes" in goal.rules, tuple(map(room_for, PIECES)) if goal.outline else ())

    def is_outside(self, piece: str, cells: int) -> bool:
        return bool(self.room and cells & ~self.room[PIECES.index(piece)])

    def broken_by(self, piece: str, lock: Effect) -> str | None:
        if self.is_outside(piece, lock.cells):
            return "outside"
        return "hole" if self.forbids_holes and lock.makes_hole else None

    def after(self, lock: Effect) -> "Rules":
        """The outline loses the rows that the well does."""
        if not lock.cleared:
            return self
        return self._replace(room=tuple(without_rows(each, lock.cleared) for each in self.room))
