"""Writes fumen."""

from collections.abc import Iterable
from itertools import groupby
from urllib.parse import quote

from games.tetris.fumen.format import (
    CELLS,
    COLORS,
    DIGITS,
    FLAGS,
    HAS_COMMENT,
    MARKS,
    NO_CHANGE,
    ROWS,
    TURNS,
    UNCHANGED_FIELD,
    Position,
    pivot_of,
)
from games.tetris.pieces import Piece
from games.tetris.well import EMPTY, EMPTY_ROW, WIDTH, Well

# A stack, and the piece that locks on it. The well's last row is that piece's row -1.
Turn = tuple[list[str], Piece | None]


def write_position(position: Position) -> str:
    board, queue, hold = position.checked()
    return write([(board, None)], f"#Q=[{hold}]({queue[:1]}){queue[1:]}" if hold or queue else "")


def write(pages: Iterable[Turn], comment: str = "") -> str:
    """The comment goes on the first page."""
    numbers: list[int] = []
    expected = _field([])
    repeats_at = None  # the digit that counts the pages with no change
    for index, (stack, piece) in enumerate(pages):
        well = Well.with_stack(ROWS, stack[-ROWS:])
        runs = _runs(expected, _field(well.stack))
        if runs != [UNCHANGED_FIELD]:
            numbers += [digit for run in runs for digit in _spelled(run, 2)]
            repeats_at = None
        elif repeats_at and numbers[repeats_at] < len(DIGITS) - 1:
            numbers[repeats_at] += 1
        else:
            numbers += [*_spelled(UNCHANGED_FIELD, 2), 0]
            repeats_at = len(numbers) - 1
        action = 0
        if piece and (piece := piece.moved(down=ROWS)).cells()[0][0] >= 0:
            action = _action(piece)
            well.lock(piece)
        flags = COLORS + HAS_COMMENT * bool(comment and not index)
        numbers += _spelled(action + flags * FLAGS, 3)
        if flags & HAS_COMMENT:
            numbers += _comment(comment)
        expected = _field(well.stack)
    return "v115@" + "".join(DIGITS[number] for number in numbers)


def _spelled(number: int, length: int) -> list[int]:
    return [number >> 6 * place & 63 for place in range(length)]


def _comment(text: str) -> list[int]:
    letters = quote(text).encode()
    numbers = _spelled(len(letters), 2)
    for start in range(0, len(letters), 4):
        group = enumerate(letters[start : start + 4])
        numbers += _spelled(sum((letter - 32) * 96**place for place, letter in group), 5)
    return numbers


def _field(stack: list[str]) -> str:
    return ("".join(stack) + EMPTY_ROW).rjust(CELLS, EMPTY)


def _runs(expected: str, field: str) -> list[int]:
    if field == expected:
        return [UNCHANGED_FIELD]
    changes = (
        MARKS.index(new) - MARKS.index(old) for old, new in zip(expected, field, strict=True)
    )
    return [(NO_CHANGE + change) * CELLS + len([*run]) - 1 for change, run in groupby(changes)]


def _action(piece: Piece) -> int:
    """The piece's rows count from the top of the field."""
    row, column = pivot_of(piece)
    return MARKS.index(piece.kind) + 8 * TURNS[piece.turn] + 32 * (WIDTH * row + column)
