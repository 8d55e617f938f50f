"""Searches all placements of the given pieces for those that meet a goal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from games.core.setup import Goal
from games.tetris.bot.bits import ROW, height_of, in_every_row
from games.tetris.bot.futures import SPINS
from games.tetris.bot.goals import KINDS, SPIN_ROWS, Effect, Rules, holes
from games.tetris.bot.landings import Landing, landings
from games.tetris.pieces import KINDS as PIECES
from games.tetris.well import WIDTH

MOST_POSITIONS = 20_000  # about two seconds, and far more than any shipped exercise needs
MOST_POSITIONS_IN_AN_OUTLINE = 3000  # which anyone can paste
_ROWS_FOR_ONE = {"lines": 1, "combo": 1, "back_to_back": 1, "quad": 4, **SPIN_ROWS}
_NEEDED_PIECE = {"quad": "I", **dict.fromkeys(SPIN_ROWS, "T")}
_SEAMS = [(in_every_row([n]), in_every_row(range(n + 1))) for n in range(WIDTH - 1)]

Offer = tuple[str, Landing]


class TooLargeError(Exception):
    """The search has looked at as many positions as it may."""


class _Position(NamedTuple):
    """Where the search stands."""

    well: int
    pieces: str
    done: int
    turns: int
    rules: Rules


class Solver:
    """A search for one goal.

    `pieces` are the held one, if any, and then the queue. With hold, either of the first two can
    be played next.
    """

    def __init__(
        self, goal: Goal, most_positions: int = MOST_POSITIONS, as_drawn: bool = False
    ) -> None:
        self._goal = goal
        self._rules = Rules.of(goal, as_drawn)
        self._fills_outline = goal.kind == "place" and bool(goal.outline) and not as_drawn
        self._positions_left = most_positions
        self._known: dict[_Position, int] = {}
        self._dead_ends: set[_Position] = set()  # in whatever order the pieces come

    @classmethod
    def in_turn(cls, goal: Goal) -> list["Solver"]:
        """An outline is quicker to build as it is drawn, and that is how its author meant it."""
        if set(PIECES).isdisjoint("".join(goal.outline)):
            return [cls(goal)]
        return [cls(goal, MOST_POSITIONS_IN_AN_OUTLINE, as_drawn) for as_drawn in (True, False)]

    def first_move(self, well: int, pieces: str, offers: Sequence[Offer]) -> Offer | None:
        """The tidiest offer from which the goal can be met, with the first piece if possible."""

        def untidiness(offer: Offer) -> tuple[bool, int, int]:
            after = Effect.of(well, offer[1][0], None).after
            return offer[0] != offers[0][0], holes(after), height_of(after)

        with suppress(TooLargeError):
            for offer in sorted(offers, key=untidiness):
                if self._ways(self._after(self._start(well, pieces), offer), enough=1):
                    return offer
        return None

    def count(self, well: int, pieces: str, enough: int) -> int:
        """How many solutions there are, up to about `enough`. Raises `TooLargeError`."""
        return self._ways(self._start(well, pieces), enough)

    def order(self, well: int, pieces: str) -> str | None:
        """One in which those pieces meet the goal without hold."""
        with suppress(TooLargeError):
            return self._order(self._start(well, pieces))
        return None

    def _start(self, well: int, pieces: str) -> _Position:
        return _Position(well, pieces, self._goal.done, self._goal.turns, self._rules)

    def _after(self, at: _Position, offer: Offer) -> _Position | None:
        """None if it breaks a rule."""
        piece, (cells, spin) = offer
        lock = Effect.of(at.well, cells, SPINS[spin])
        if at.rules.broken_by(piece, lock):
            return None
        done, pieces = KINDS[self._goal.kind](at.done, lock), at.pieces.replace(piece, "", 1)
        return _Position(lock.after, pieces, done, at.turns - 1, at.rules.after(lock))

    def _ways(self, at: _Position | None, enough: int) -> int:
        if at and at.done >= self._goal.amount:
            return 1
        if not (at and self._is_within_reach(at)):
            return 0
        if at not in self._known:
            ways = 0
            for offer in self._offers(at, at.pieces[:2]):
                ways += self._ways(self._after(at, offer), enough)
                if ways >= enough:
                    break
            self._known[at] = ways
        return self._known[at]

    def _order(self, at: _Position | None) -> str | None:
        if at and at.done >= self._goal.amount:
            return ""
        if not at or at in self._dead_ends or not self._is_within_reach(at):
            return None
        # From the floor up, a piece is seldom in another's way.
        for offer in sorted(self._offers(at, at.pieces), key=lambda each: height_of(each[1][0])):
            if (rest := self._order(self._after(at, offer))) is not None:
                return offer[0] + rest
        self._dead_ends.add(at)
        return None

    def _offers(self, at: _Position, pieces: str) -> Iterator[Offer]:
        if self._positions_left <= 0:
            raise TooLargeError
        self._positions_left -= (len(set(pieces)) + 1) // 2  # a free choice costs more
        for piece in dict.fromkeys(pieces):
            for landing in _landings(at.well, piece):
                if not at.rules.is_outside(piece, landing[0]):
                    yield piece, landing

    def _is_within_reach(self, at: _Position) -> bool:
        """False only where no placement could help, which is most of the time."""
        kind, missing = self._goal.kind, self._goal.amount - at.done
        if not at.turns or (kind != "lines" and missing > at.turns):
            return False
        if _NEEDED_PIECE.get(kind, "") not in at.pieces:
            return False
        if self._fills_outline and _falls_apart(at.rules.room[0] & ~at.well, at.turns):
            return False
        return cells_needed(kind, missing, at.well) <= 4 * at.turns


def _falls_apart(room: int, pieces: int) -> bool:
    """Whether cells that must all be filled have a part that whole pieces cannot."""
    joined = room & room >> 1
    return room.bit_count() == 4 * pieces and any(
        not joined & seam and (room & left).bit_count() % 4 for seam, left in _SEAMS
    )


def cells_needed(kind: str, missing: int, well: int) -> int:
    """The fewest that must still be filled, in the rows that the goal has to clear."""
    row_mask = (1 << WIDTH) - 1
    gaps = [WIDTH - (well >> row * ROW & row_mask).bit_count() for row in range(height_of(well))]
    if kind == "perfect":
        return sum(gaps)
    if kind == "dig":
        return sum(gaps[:1])
    rows = missing * _ROWS_FOR_ONE.get(kind, 0)
    return sum(sorted(gaps + [WIDTH] * rows)[:rows])


@lru_cache(maxsize=1024)  # one well is met with many queues
def _landings(well: int, piece: str) -> list[Landing]:
    return landings(well, PIECES.index(piece), is_heavy=False)
