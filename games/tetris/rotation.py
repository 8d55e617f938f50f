"""How a turned piece finds a place, and when that is a T-spin."""

from collections.abc import Mapping

from games.tetris.pieces import KINDS, Piece
from games.tetris.views import Spin
from games.tetris.well import WIDTH, Well

_Tests = tuple[tuple[int, int], ...]
# The (right, up) offsets to try, by a piece's kind, its state and the quarter turns asked for.
Kicks = Mapping[tuple[str, int, int], _Tests]

# The Super Rotation System, for a clockwise turn out of each state: 0, R, 2 and L.
# The turn back tries the same offsets reversed.
_KICKS: tuple[_Tests, ...] = (
    ((0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)),
    ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2)),
    ((0, 0), (1, 0), (1, 1), (0, -2), (1, -2)),
    ((0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)),
)
_I_KICKS: tuple[_Tests, ...] = (
    ((0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)),
    ((0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)),
    ((0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)),
    ((0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)),
)
SRS: Kicks = {
    (kind, state, direction): tuple(
        (right * direction, up * direction)
        for right, up in (_I_KICKS if kind == "I" else _KICKS)[state - (direction < 0)]
    )
    for kind in KINDS
    for state in range(4)
    for direction in (1, -1)
}
# For a half turn out of each state, after no shift at all. An I tries only the first.
_HALF_TURN_KICKS: tuple[_Tests, ...] = (
    ((0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)),
    ((1, 0), (1, 2), (1, 1), (0, 2), (0, 1)),
    ((0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)),
    ((-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)),
)
HALF = 2
SRS_WITH_HALF_TURNS: Kicks = {
    **SRS,
    **{
        (kind, state, HALF): ((0, 0), *tests[: 1 if kind == "I" else None])
        for kind in KINDS
        for state, tests in enumerate(_HALF_TURN_KICKS)
    },
}
LAST_TEST = 5
# Clockwise from the top left, so a T in state n points between corners n and n + 1.
CORNERS = ((0, 0), (0, 2), (2, 2), (2, 0))


def turn_classic(well: Well, piece: Piece) -> Piece | None:
    """Turn clockwise about the top-left corner, pushed back in from the right wall."""
    turned = piece.moved(turn=1)
    overhang = max(column for _, column in turned.cells()) - (WIDTH - 1)
    turned = turned.moved(right=-max(overhang, 0))
    return turned if well.fits(turned) else None


def turn_modern(well: Well, piece: Piece, direction: int, kicks: Kicks) -> tuple[Piece, int] | None:
    """Turn by quarters, clockwise. Returns the piece and which test, from 1, made it fit.

    Every test of a half turn counts as the first, so that none upgrades a mini.
    """
    for number, (right, up) in enumerate(kicks[piece.kind, piece.turn, direction], start=1):
        turned = piece.moved(-up, right, direction)
        if well.fits(turned):
            return turned, 1 if direction == HALF else number
    return None


def judge_spin(well: Well, piece: Piece, kick: int | None) -> Spin:
    """Judge a locking piece. `kick` is the test that it used, if its last movement was a turn."""
    if piece.kind != "T" or kick is None:
        return None
    filled = [well.is_filled(piece.row + row, piece.column + column) for row, column in CORNERS]
    if sum(filled) < 3:
        return None
    faces_both = filled[piece.turn] and filled[(piece.turn + 1) % 4]
    return "full" if faces_both or kick == LAST_TEST else "mini"
