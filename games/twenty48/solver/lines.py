"""Boards taken apart into lines, so that a search can look its work up instead of doing it."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter

from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.twenty48.board import slide_line

LINES_REMEMBERED = 32_768

Cutter = Callable[[bytes], tuple[bytes, ...]]
Move = tuple[int, bytes, int]  # the key, the board after its slide, and the points


@cache
def cutters(size: int) -> tuple[Cutter, Cutter]:
    """One function that cuts a board into rows, and one that cuts it into columns."""
    rows = (slice(start, start + size) for start in range(0, size * size, size))
    columns = (slice(start, None, size) for start in range(size))
    return itemgetter(*rows), itemgetter(*columns)


def moves(cells: bytes, size: int, chain: bool) -> list[Move]:
    """The moves that slide something.

    Up and down leave the board flipped about its diagonal. It is worth the same that way, and
    flipping it back would take time.
    """
    rows, columns = cutters(size)
    slide_both_ways = _slider(chain)
    found = []
    for lines, back_key, forth_key in ((rows(cells), LEFT, RIGHT), (columns(cells), UP, DOWN)):
        back = forth = b""
        back_points = forth_points = 0
        for slid_back, scored_back, slid_forth, scored_forth in map(slide_both_ways, lines):
            back += slid_back
            back_points += scored_back
            forth += slid_forth
            forth_points += scored_forth
        unmoved = b"".join(lines)
        if back != unmoved:
            found.append((back_key, back, back_points))
        if forth != unmoved:
            found.append((forth_key, forth, forth_points))
    return found


@cache
def _slider(chain: bool) -> Callable[[bytes], tuple[bytes, int, bytes, int]]:
    @lru_cache(maxsize=LINES_REMEMBERED)
    def slide_both_ways(line: bytes) -> tuple[bytes, int, bytes, int]:
        back, made_back, _, _ = slide_line(line, chain)
        forth, made_forth, _, _ = slide_line(line[::-1], chain)
        return back, sum(made_back), forth[::-1], sum(made_forth)

    return slide_both_ways
