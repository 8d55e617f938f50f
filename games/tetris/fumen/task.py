"""A fumen's page as something to build.

A task is one drawing: grey for the stack, colours for what is to be placed, and the rows that will
clear left in. It is itself written as a fumen of one page.
"""

from itertools import dropwhile, takewhile

from games.core.exercise import Drill, Exercise
from games.core.setup import Goal, SetupError
from games.tetris.fumen.format import HIGHEST_STACK, ROWS, Position
from games.tetris.fumen.reader import Page, with_piece, without_sky
from games.tetris.pieces import KINDS
from games.tetris.well import EMPTY, EMPTY_ROW, GARBAGE, WIDTH, uncolored

MOST_PIECES = 21  # that are taken from the pages of a whole game

_ONLY_GREY = str.maketrans(KINDS, EMPTY * len(KINDS))


def has_task(pages: list[Page]) -> bool:
    return _has_colors(pages[0].rows) or any(map(_shows_something_new, pages))


def task_from(pages: list[Page]) -> Position:
    """That of the first of them that shows anything to place."""
    if not has_task(pages):
        raise SetupError("that page has no coloured cell and no piece to place", "fumen_no_task")
    pages = [*dropwhile(lambda page: not _shows_something_new(page), pages)] or pages
    if (first := pages[0]).locks and first.piece:
        return _of_pieces(pages)
    return _trimmed(first.rows, first.comment.queue, first.comment.hold)


def drill_of(task: Position) -> Drill:
    drawing, queue, hold = task
    if not _is_whole_pieces(drawing):
        raise SetupError("the coloured cells of that page are not whole pieces", "fumen_not_pieces")
    counts = {kind: "".join(drawing).count(kind) // 4 for kind in KINDS}
    bags = ["".join(k for k in KINDS if counts[k] > n) for n in range(max(counts.values()))]
    stack = without_sky([row.translate(_ONLY_GREY) for row in drawing])
    outline = tuple(row.replace(GARBAGE, EMPTY) for row in drawing)
    goal = Goal("place", sum(counts.values()), sum(counts.values()), outline=outline)
    options = {"board": stack, "queue": queue, "hold": hold, "gravity": False}
    return Drill(Exercise("tetris", "marathon", options, goal), tuple(bags))


def _of_pieces(pages: list[Page]) -> Position:
    """The pieces of these pages, for as long as each carries on from the last.

    Colours that were drawn on the first are pieces too, unless they are what clears have left.
    """
    first, order = pages[0], ""
    has_own = not first.carries_on and _has_colors(first.rows) and _is_whole_pieces(first.rows)
    drawing = [EMPTY_ROW] * ROWS + (first.rows if has_own else uncolored(first.rows))
    left = [*range(len(drawing))]  # the drawing's rows that have not been cleared
    for page in [first, *takewhile(lambda each: each.carries_on, pages[1:])]:
        if page.locks and (piece := page.piece):
            cells = [(left[row - ROWS], column) for row, column in piece.cells()]
            # As after garbage has risen, or a page was mirrored.
            is_astray = uncolored(page.rows) != uncolored([drawing[row] for row in left[-ROWS:]])
            is_too_high = cells[0][0] < len(drawing) - HIGHEST_STACK
            if order and (is_astray or is_too_high or len(order) == MOST_PIECES):
                break
            drawing, order = with_piece(drawing, piece.kind, cells), order + piece.kind
        if page.locks:
            left = [row for row in left if EMPTY in drawing[row]]
    _, hold, queue = first.comment
    return _trimmed(drawing, queue if queue or has_own else order, hold)


def _trimmed(drawing: list[str], queue: str, hold: str) -> Position:
    """Without the rows that are full already, and the pieces that could never be played."""
    pieces = sum(mark in KINDS for row in drawing for mark in row) // 4
    rows = [row for row in without_sky(drawing) if row != GARBAGE * WIDTH]
    return Position(rows, queue[: pieces + (not hold)], hold).checked()


def _shows_something_new(page: Page) -> bool:
    return bool(page.locks and page.piece) or (not page.carries_on and _has_colors(page.rows))


def _has_colors(rows: list[str]) -> bool:
    return not set(KINDS).isdisjoint("".join(rows))


def _is_whole_pieces(rows: list[str]) -> bool:
    return not any("".join(rows).count(kind) % 4 for kind in KINDS)
