"""Searches all placements of the given pieces for those that meet a goal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from games.core.setup import Goal
from games.tetris.bot.bits import ROW, height_of
from games.tetris.bot.futures import SPINS
from games.tetris.bot.goals import KINDS, SPIN_ROWS, Effect, Rules, holes
from games.tetris.bot.landings import Landing, landings
from games.tetris.pieces import KINDS as PIECES
from games.tetris.well import WIDTH

MOST_POSITIONS = 20_000  # about two seconds, and far more than any shipped exercise needs
_ROWS_FOR_ONE = {"lines": 1, "combo": 1, "back_to_back": 1, "quad": 4, **SPIN_ROWS}
_NEEDED_PIECE = {"quad": "I", **dict.fromkeys(SPIN_ROWS, "T")}


class TooLargeError(Exception):
    """The search has looked at as many positions as it may."""


class Solver:
    """A search for one goal.

    `pieces` are the held one, if any, and then the queue. With hold, either of the first two can
    be played next.
    """

    def __init__(self, goal: Goal, most_positions: int = MOST_POSITIONS) -> None:
        self._goal = goal
        self._rules = Rules(goal)
        self._positions_left = most_positions
        self._known: dict[tuple[int, str, int], int] = {}

    def first_move(
        self, well: int, pieces: str, offers: Sequence[tuple[str, Landing]]
    ) -> tuple[str, Landing] | None:
        """The tidiest offer from which the goal can be met, with the first piece if possible."""
        goal = self._goal

        def untidiness(offer: tuple[str, Landing]) -> tuple[bool, int, int]:
            after = Effect.of(well, offer[1][0], None).after
            return offer[0] != offers[0][0], holes(after), height_of(after)

        with suppress(TooLargeError):
            for offer in sorted(offers, key=untidiness):
                if self._ways_after(well, pieces, offer, goal.done, goal.turns, enough=1):
                    return offer
        return None

    def count(self, well: int, pieces: str, enough: int) -> int:
        """How many solutions there are, up to about `enough`. Raises `TooLargeError`."""
        return self._ways(well, pieces, self._goal.done, self._goal.turns, enough)

    def _ways(self, well: int, pieces: str, done: int, turns: int, enough: int) -> int:
        if not (turns and self._is_within_reach(well, pieces, done, turns)):
            return 0
        if (well, pieces, done) not in self._known:
            if not self._positions_left:
                raise TooLargeError
            self._positions_left -= 1
            ways = 0
            for offer in _offers(well, pieces):
                ways += self._ways_after(well, pieces, offer, done, turns, enough)
                if ways >= enough:
                    break
            self._known[well, pieces, done] = ways
        return self._known[well, pieces, done]

    def _ways_after(
        self, well: int, pieces: str, offer: tuple[str, Landing], done: int, turns: int, enough: int
    ) -> int:
        piece, (cells, spin) = offer
        lock = Effect.of(well, cells, SPINS[spin])
        if self._rules.broken_by(lock):
            return 0
        done = KINDS[self._goal.kind](done, lock)
        if done >= self._goal.amount:
            return 1
        return self._ways(lock.after, pieces.replace(piece, "", 1), done, turns - 1, enough)

    def _is_within_reach(self, well: int, pieces: str, done: int, turns: int) -> bool:
        """False only where no placement could help, which is most of the time."""
        kind, missing = self._goal.kind, self._goal.amount - done
        if _NEEDED_PIECE.get(kind, "") not in pieces or (kind != "lines" and missing > turns):
            return False
        return cells_needed(kind, missing, well) <= 4 * turns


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


def _offers(well: int, pieces: str) -> Iterator[tuple[str, Landing]]:
    for piece in dict.fromkeys(pieces[:2]):
        for landing in landings(well, PIECES.index(piece), is_heavy=False):
            yield piece, landing
