"""The rules' shapes and kicks, restated as shifts. A piece's place is its lowest bit."""

from typing import NamedTuple

from games.tetris.bot.bits import HEIGHT, ROW, shifted
from games.tetris.modern.game import spawned
from games.tetris.pieces import KINDS, Cells, Piece
from games.tetris.rotation import CORNERS, SRS

T = KINDS.index("T")


class Form(NamedTuple):
    """A shape in one of its four turns. All offsets are from its place."""

    mask: int
    others: tuple[int, ...]  # its three other cells
    corners: tuple[int, ...]  # of a T's box; it points between the first two
    kicks: tuple[tuple[int, ...], ...]  # the offsets to try: clockwise, then anticlockwise


def _offset(row: int, column: int) -> int:
    return column - row * ROW


def _lowest(cells: Cells) -> int:
    return min(_offset(*cell) for cell in cells)


def outline(cells: Cells) -> Form:
    """A form that is only ever dropped."""
    offsets = sorted(_offset(*cell) - _lowest(cells) for cell in cells)
    return Form(sum(1 << offset for offset in offsets), tuple(offsets[1:]), (), ())


def _form(piece: Piece) -> Form:
    cells, turn = piece.turns[piece.turn].cells, piece.turn
    corners = tuple(_offset(*cell) - _lowest(cells) for cell in CORNERS[turn:] + CORNERS[:turn])
    kicks = tuple(
        tuple(
            place_of(piece.moved(-up, right, direction)) - place_of(piece)
            for right, up in SRS[piece.kind, turn, direction]
        )
        for direction in (1, -1)
    )
    return outline(cells)._replace(corners=corners, kicks=kicks)


def place_of(piece: Piece) -> int:
    return _offset(piece.row - (HEIGHT - 1), piece.column) + _lowest(piece.turns[piece.turn].cells)


def put_at(piece: Piece, turn: int, place: int) -> Piece:
    row, column = divmod(place, ROW)
    down, right = min(piece.turns[turn].cells, key=lambda cell: _offset(*cell))
    return Piece(
        piece.kind, piece.color, piece.turns, turn, HEIGHT - 1 - row - down, column - right
    )


FORMS = tuple(tuple(_form(spawned(kind).moved(turn=n)) for n in range(4)) for kind in KINDS)
ENTRIES = tuple(place_of(spawned(kind)) for kind in KINDS)
DISTINCT_TURNS = tuple(len({form.mask for form in forms}) for forms in FORMS)


def room_for(form: Form, free: int) -> int:
    """Every place where the form fits."""
    second, third, fourth = form.others
    return free & free >> second & free >> third & free >> fourth


def spin_places(form: Form, free: int) -> tuple[int, int]:
    """Where a T has three corners filled, and where it has both of those at its point."""
    a, b, c, d = form.corners
    left, right = ~shifted(free, -a), ~shifted(free, -b)
    back, other_back = ~shifted(free, -c), ~shifted(free, -d)
    front = left & right
    return front & (back | other_back) | (left | right) & back & other_back, front
