"""Fumen, version 115: the text in which Tetris players trade positions.

It is a row of pages. Each has a field of 24 rows, as runs of differences from the page before,
then a piece with some flags, and perhaps a comment. Numbers are in base 64, lowest digit first.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple
from urllib.parse import quote, unquote

from games.core.setup import SetupError
from games.tetris.pieces import KINDS, Piece
from games.tetris.well import EMPTY, EMPTY_ROW, GARBAGE, WIDTH, Well

HIGHEST_STACK = 20
LONGEST_QUEUE = 500

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_MARKS = f"{EMPTY}ILOZTJS{GARBAGE}"  # by their numbers
_ROWS = 23  # above one more, which waits to rise as garbage
_CELLS = (_ROWS + 1) * WIDTH
_NO_CHANGE = 8
_UNCHANGED_FIELD = _NO_CHANGE * _CELLS + _CELLS - 1  # which a count of repeats follows
_FLAGS = 32 * _CELLS  # the unit of the flags in a page's piece
_COLORS, _HAS_COMMENT = 4, 8
_TURNS = (2, 1, 0, 3)
# Which of its cells, in reading order, names a piece's place when it lies flat and upright.
_PIVOTS = {"I": (1, 1), "O": (0, 0), "S": (0, 2), "Z": (1, 1)}
_FUMEN = re.compile(r"[vmd]([0-9]{3})@([A-Za-z0-9+/]*)")
_QUIZ = re.compile(rf"#Q=\[([{KINDS}]?)\]\(([{KINDS}]?)\)([{KINDS}]*)(;|$)")


class Position(NamedTuple):
    """A stack and its pieces, under the names of the practice fields."""

    board: list[str]
    queue: str = ""
    hold: str = ""


class Page(NamedTuple):
    """A stack, and the piece that locks on it."""

    stack: list[str]
    piece: Piece | None = None  # the well's last row is its row -1


def read(text: str) -> Position:
    """The first page of the fumen that a pasted text holds."""
    plain = re.sub(r"[\s?\u200b\ufeff]", "", unquote(unquote(text)))  # twice, for a link in a link
    if not (found := _FUMEN.search(plain)):
        raise SetupError("the text holds no fumen, which begins with v115@", "no_fumen")
    if found[1] != "115":
        raise SetupError(f"the fumen is of version {found[1]}, and not 115", "fumen_version")
    symbols = iter(found[2])
    board = _read_stack(symbols)
    has_comment = _take(symbols, 3) // _FLAGS & _HAS_COMMENT
    comment = _read_comment(symbols) if has_comment else ""
    if not comment.startswith("#Q="):
        return _within_limits(Position(board))
    if not (quiz := _QUIZ.match("".join(comment.split()).upper())):
        raise SetupError("the fumen's #Q= comment is no hold and queue", "bad_fumen")
    return _within_limits(Position(board, quiz[2] + quiz[3], quiz[1]))


def write_position(position: Position) -> str:
    board, queue, hold = _within_limits(position)
    return write([Page(board)], f"#Q=[{hold}]({queue[:1]}){queue[1:]}" if hold or queue else "")


def write(pages: Iterable[Page], comment: str = "") -> str:
    """The comment goes on the first page."""
    numbers: list[int] = []
    expected = _field([])
    repeats_at = None  # the digit that counts the pages with no change
    for index, (stack, piece) in enumerate(pages):
        well = Well.with_stack(_ROWS, stack[-_ROWS:])
        runs = _runs(expected, _field(well.stack))
        if runs != [_UNCHANGED_FIELD]:
            numbers += [digit for run in runs for digit in _spelled(run, 2)]
            repeats_at = None
        elif repeats_at and numbers[repeats_at] < len(_DIGITS) - 1:
            numbers[repeats_at] += 1
        else:
            numbers += [*_spelled(_UNCHANGED_FIELD, 2), 0]
            repeats_at = len(numbers) - 1
        action = 0
        if piece and (piece := piece.moved(down=_ROWS)).cells()[0][0] >= 0:
            action = _action(piece)
            well.lock(piece)
        flags = 0 if index else _COLORS + _HAS_COMMENT * bool(comment)
        numbers += _spelled(action + flags * _FLAGS, 3)
        if flags & _HAS_COMMENT:
            numbers += _comment(comment)
        expected = _field(well.stack)
    return "v115@" + "".join(_DIGITS[number] for number in numbers)


def _within_limits(position: Position) -> Position:
    if (rows := len(position.board)) > HIGHEST_STACK:
        problem = f"the stack is {rows} rows high, and the well has {HIGHEST_STACK}"
        raise SetupError(problem, "fumen_too_high")
    if len(position.queue) > LONGEST_QUEUE:
        raise SetupError(f"the queue is longer than {LONGEST_QUEUE} pieces", "fumen_too_long")
    return position


def _take(symbols: Iterator[str], length: int) -> int:
    taken = [_DIGITS.index(symbol) for symbol in islice(symbols, length)]
    if len(taken) < length:
        raise SetupError("the fumen breaks off before its first page ends", "bad_fumen")
    return sum(digit << 6 * place for place, digit in enumerate(taken))


def _spelled(number: int, length: int) -> list[int]:
    return [number >> 6 * place & 63 for place in range(length)]


def _read_stack(symbols: Iterator[str]) -> list[str]:
    cells = ""
    while len(cells) < _CELLS:
        change, length = divmod(run := _take(symbols, 2), _CELLS)
        cells += (EMPTY if change == _NO_CHANGE else GARBAGE) * (length + 1)
        if not 0 <= change - _NO_CHANGE < len(_MARKS) or len(cells) > _CELLS:
            raise SetupError("the fumen's first page is no field", "bad_fumen")
        if run == _UNCHANGED_FIELD:
            _take(symbols, 1)
    rows = [cells[start : start + WIDTH] for start in range(0, _ROWS * WIDTH, WIDTH)]
    return Well(_ROWS, rows).stack


def _read_comment(symbols: Iterator[str]) -> str:
    """Five digits hold four printable letters of a percent-encoded text."""
    length = _take(symbols, 2)
    groups = [_take(symbols, 5) for _ in range(0, length, 4)]
    letters = [chr(32 + group // 96**place % 96) for group in groups for place in range(4)]
    return unquote("".join(letters[:length]))


def _comment(text: str) -> list[int]:
    letters = quote(text).encode()
    numbers = _spelled(len(letters), 2)
    for start in range(0, len(letters), 4):
        group = enumerate(letters[start : start + 4])
        numbers += _spelled(sum((letter - 32) * 96**place for place, letter in group), 5)
    return numbers


def _field(stack: list[str]) -> str:
    return ("".join(stack) + EMPTY_ROW).rjust(_CELLS, EMPTY)


def _runs(expected: str, field: str) -> list[int]:
    if field == expected:
        return [_UNCHANGED_FIELD]
    changes = (
        _MARKS.index(new) - _MARKS.index(old) for old, new in zip(expected, field, strict=True)
    )
    return [(_NO_CHANGE + change) * _CELLS + len([*run]) - 1 for change, run in groupby(changes)]


def _action(piece: Piece) -> int:
    """The piece's rows count from the top of the field."""
    row, column = piece.row + 1, piece.column + 1
    if pivots := _PIVOTS.get(piece.kind):
        row, column = piece.cells()[pivots[piece.turn % 2]]
    return _MARKS.index(piece.kind) + 8 * _TURNS[piece.turn] + 32 * (WIDTH * row + column)
