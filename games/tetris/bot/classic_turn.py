"""One turn of classic Tetris, which has no hold, no kicks and no soft drop."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from games.core import keys
from games.tetris.bot.appraisal import appraise
from games.tetris.bot.bits import (
    CELLS,
    RIM,
    ROW,
    from_cells,
    from_rows,
    full_rows,
    height_of,
    shadow_of,
    without_rows,
)
from games.tetris.bot.forms import Form, outline, room_for
from games.tetris.bot.futures import DOOM
from games.tetris.bot.routes import Press
from games.tetris.bot.weights import TIDY
from games.tetris.classic import ClassicTetris, spawned
from games.tetris.pieces import Piece
from games.tetris.rotation import turn_classic
from games.tetris.well import Well

_HEIGHT = ClassicTetris.visible_rows


def classic_turn(stack: list[str], piece: Piece, next_kind: str) -> list[Press]:
    """The keys to the landing that leaves the best place for the next piece."""
    well = from_rows(stack)
    routes = classic_routes(stack, piece)
    return max(routes, key=lambda route: promise(well, _bits(route[-1].ghost), next_kind))


def classic_routes(stack: list[str], start: Piece) -> list[list[Press]]:
    """The fewest keys to each place that the piece can be dropped from, at its present height."""
    well, routes, seen = Well.with_stack(_HEIGHT, stack), [], {start}
    waiting: deque[tuple[Piece, list[Press]]] = deque([(start, [])])
    while waiting:
        piece, presses = waiting.popleft()
        ghost = piece.moved(down=well.drop_distance(piece))
        routes.append([*presses, Press(0, keys.SPACE, ghost)])
        moves = {
            keys.UP: turn_classic(well, piece),
            keys.LEFT: piece.moved(right=-1),
            keys.RIGHT: piece.moved(right=1),
        }
        for key, moved in moves.items():
            # The rules refuse a turn that changes nothing.
            if moved and moved not in seen and well.fits(moved) and moved.cells() != piece.cells():
                seen.add(moved)
                waiting.append((moved, [*presses, Press(0, key, ghost)]))
    return routes


def promise(before: int, cells: int, next_kind: str) -> float:
    """How good a landing is, once the next piece has found its best place too."""
    well, gain = _locked(before, cells)
    return gain + max((worth for worth, _ in next_landings(well, next_kind)), default=DOOM)


def next_landings(well: int, kind: str) -> Iterator[tuple[float, int]]:
    """The worth and the cells of each place that a new piece can be dropped on."""
    sky = 0 if well & _bits(spawned(kind)) else CELLS ^ shadow_of(well)
    for form in _forms(kind):
        room = room_for(form, sky)
        places = room & ~(room << ROW)
        while places:
            place = places & -places
            places ^= place
            later, gain = _locked(well, place * form.mask)
            yield gain + appraise(later, RIM - _HEIGHT, 0, TIDY), place * form.mask


def _locked(well: int, cells: int) -> tuple[int, float]:
    cleared = full_rows(well | cells)
    gain = TIDY.single * cleared.bit_count() + TIDY.landing_height * height_of(cells)
    return without_rows(well | cells, cleared), gain


def _bits(piece: Piece) -> int:
    return from_cells(piece.cells(), _HEIGHT)


@cache
def _forms(kind: str) -> set[Form]:
    return {outline(each.cells) for each in spawned(kind).turns}
