"""Finesse: the fewest presses of tap, hold-to-the-wall and quarter turn that reach a place."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from games.core import keys
from games.tetris.pieces import KINDS, Cells, Piece
from games.tetris.well import WIDTH, Well

Route = tuple[int, ...]
Turn = Callable[[Well, Piece], Piece | None]

# The direction of each shift, and the most columns that it goes.
SHIFTS = {keys.LEFT: (-1, 1), keys.RIGHT: (1, 1), keys.HOME: (-1, WIDTH), keys.END: (1, WIDTH)}
STEERING_KEYS = frozenset({*SHIFTS, keys.UP, keys.CLOCKWISE, keys.ANTICLOCKWISE, keys.HALF_TURN})


class Finesse:
    """The usual way to each place, under one set of shapes and turns."""

    def __init__(self, height: int, spawn: Callable[[str], Piece], turns: Mapping[int, Turn]):
        self._height = height
        self._spawn = spawn
        self._turns = turns

    def shortest(self, well: Well, landed: Piece, fall: int = 0) -> Route | None:
        """None where the usual way does not lead there, as for a tuck.

        It must also lead there after gravity has pulled the piece down by `fall` rows.
        """
        route, start = self._routes[landed.kind][_footprint(landed)], self._spawn(landed.kind)
        if not well.fits(start):
            return None
        for rows in {0, fall and min(fall, well.drop_distance(start))}:
            piece = self._steered(well, start.moved(down=rows), route)
            if piece.cells(well.drop_distance(piece)) != landed.cells():
                return None
        return route

    def _steered(self, well: Well, piece: Piece, route: Iterable[int]) -> Piece:
        for key in route:
            if key in SHIFTS:
                piece = well.slid(piece, *SHIFTS[key])
            else:
                piece = self._turns[key](well, piece) or piece
        return piece

    @cached_property
    def _routes(self) -> dict[str, dict[Cells, Route]]:
        return {kind: self._search(self._spawn(kind)) for kind in KINDS}

    def _search(self, start: Piece) -> dict[Cells, Route]:
        """Breadth first, in an empty well."""
        well, seen = Well(self._height, None), {(start.turn, start.column)}
        routes: dict[Cells, Route] = {}
        waiting: deque[tuple[Piece, Route]] = deque([(start, ())])
        while waiting:
            piece, route = waiting.popleft()
            routes.setdefault(_footprint(piece), route)
            for key in (*self._turns, *SHIFTS):
                moved = self._steered(well, piece, [key])
                if (moved.turn, moved.column) not in seen:
                    seen.add((moved.turn, moved.column))
                    waiting.append((moved, (*route, key)))
        return routes


def _footprint(piece: Piece) -> Cells:
    """Its shape and columns, at whatever height."""
    return tuple(piece.cells(-piece.bottom))
