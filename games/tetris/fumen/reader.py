"""Reads the pages of a fumen, however it was pasted."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from games.core.setup import SetupError
from games.tetris.fumen import format as f
from games.tetris.fumen.comment import Comment
from games.tetris.pieces import MODERN_SHAPES, Piece, turns_of
from games.tetris.well import EMPTY, EMPTY_ROW, WIDTH, uncolored

LONGEST_TEXT = 10_000  # which holds the event loop for a few frames at most

_FUMEN = re.compile(r"[vmdVMD]([0-9]{3})@([A-Za-z0-9+/]*)")
_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")  # as JavaScript's `escape` writes
_TURNS = turns_of(MODERN_SHAPES)


class Page(NamedTuple):
    """One page."""

    rows: list[str]  # all of the field's, with their colours
    piece: Piece | None
    locks: bool  # or else the piece is only shown on its way
    comment: Comment
    carries_on: bool  # its field is what the page before left, and was not drawn anew

    @property
    def stack(self) -> list[str]:
        return without_sky(self.rows)

    @property
    def position(self) -> f.Position:
        """All of its cells are the stack."""
        return f.Position(uncolored(self.stack), self.comment.queue, self.comment.hold).checked()


class Fumen(NamedTuple):
    """All pages that are whole."""

    text: str  # without what was pasted around it
    pages: list[Page]
    breaks_off: bool

    def from_page(self, number: int) -> list[Page]:
        if not 1 <= number <= len(self.pages):
            raise SetupError(f"page must be between 1 and {len(self.pages)}", "no_page")
        return self.pages[number - 1 :]


@lru_cache(maxsize=4)  # someone who steps through the pages asks for each
def read(text: str) -> Fumen:
    if len(text) > LONGEST_TEXT:
        raise SetupError(f"the text is longer than {LONGEST_TEXT} characters", "paste_too_long")
    plain = re.sub(r"[\s?\u200b\ufeff]", "", unquote(unquote(text)))  # twice, for a link in a link
    if not (found := _FUMEN.search(plain)):
        raise SetupError("the text holds no fumen, which begins with v115@", "no_fumen")
    if found[1] != "115":
        raise SetupError(f"the fumen is of version {found[1]}, and not 115", "fumen_version")
    pages: list[Page] = []
    try:
        pages.extend(_pages(_Digits(found[2])))
    except SetupError:
        if not pages:
            raise
        return Fumen(f"v115@{found[2]}", pages, True)
    return Fumen(f"v115@{found[2]}", pages, False)


def without_sky(rows: list[str]) -> list[str]:
    return rows[next((n for n, row in enumerate(rows) if row != EMPTY_ROW), len(rows)) :]


def with_piece(rows: list[str], kind: str, cells: list[tuple[int, int]]) -> list[str]:
    rows = rows.copy()
    for row, column in cells:
        rows[row] = rows[row][:column] + kind + rows[row][column + 1 :]
    return rows


class _Digits:
    """What is left to read."""

    def __init__(self, text: str) -> None:
        self.left = [f.DIGITS.index(symbol) for symbol in reversed(text)]

    def take(self, length: int) -> int:
        if len(self.left) < length:
            raise SetupError("the fumen breaks off before its first page ends", "bad_fumen")
        return sum(self.left.pop() << 6 * place for place in range(length))


def _pages(digits: _Digits) -> Iterator[Page]:
    field, repeats, comment = [EMPTY_ROW] * (f.ROWS + 1), 0, Comment()
    before: list[str] | None = None
    while digits.left or before is None:
        field, repeats = (field, repeats - 1) if repeats else _changed(field, digits)
        flags, action = divmod(digits.take(3), f.FLAGS)
        if flags & f.HAS_COMMENT:
            comment = Comment.of(_comment(digits))
        rows, piece, locks = field[:-1], _piece(action), not flags & f.FLOATS
        yield Page(rows, piece, locks, comment, rows == before)
        if locks:
            field = _after_lock(field, piece, flags)
            comment = comment.after(piece.kind) if piece else comment
        before = field[:-1]


def _changed(field: list[str], digits: _Digits) -> tuple[list[str], int]:
    """Also how many more pages have no change. Some editors let the last run overshoot."""
    old, new, repeats = "".join(field), "", 0
    while len(new) < f.CELLS:
        change, length = divmod(run := digits.take(2), f.CELLS)
        marks = old[len(new) : len(new) + length + 1]
        numbers = {mark: f.MARKS.index(mark) + change - f.NO_CHANGE for mark in set(marks)}
        if not all(0 <= number < len(f.MARKS) for number in numbers.values()):
            raise SetupError("the fumen's first page is no field", "bad_fumen")
        new += marks.translate({ord(mark): f.MARKS[n] for mark, n in numbers.items()})
        if run == f.UNCHANGED_FIELD:
            repeats = digits.take(1)
    return [new[start : start + WIDTH] for start in range(0, f.CELLS, WIDTH)], repeats


def _piece(action: int) -> Piece | None:
    """None too for one that is outside the field."""
    if (kind := f.MARKS[action % 8]) == EMPTY:
        return None
    piece = Piece(kind, kind, _TURNS[kind], f.TURNS.index(action // 8 % 4), 0, 0)
    (row, column), (own_row, own_column) = divmod(action // 32, WIDTH), f.pivot_of(piece)
    piece = piece.moved(row - own_row, column - own_column)
    return piece if all(0 <= r < f.ROWS and 0 <= c < WIDTH for r, c in piece.cells()) else None


def _after_lock(field: list[str], piece: Piece | None, flags: int) -> list[str]:
    *rows, garbage = with_piece(field, piece.kind, piece.cells()) if piece else field
    rows = [row for row in rows if EMPTY in row]
    if flags & f.RISES:
        rows, garbage = [*rows, garbage][-f.ROWS :], EMPTY_ROW
    if flags & f.MIRRORS:
        rows = [row[::-1] for row in rows]
    return [EMPTY_ROW] * (f.ROWS - len(rows)) + rows + [garbage]


def _comment(digits: _Digits) -> str:
    """Five digits hold four printable letters of an escaped text."""
    length = digits.take(2)
    groups = [digits.take(5) for _ in range(0, length, 4)]
    letters = [chr(32 + group // 96**place % 96) for group in groups for place in range(4)]
    units = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), "".join(letters[:length]))
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
