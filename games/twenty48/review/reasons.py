"""What was wrong with a slide, as a fact that its board shows and the better slide's does not."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from games.twenty48 import board
from games.twenty48.board import Slide
from games.twenty48.corner import is_cornered
from games.twenty48.solver.lines import moves
from games.twenty48.solver.observation import Twenty48Observation
from games.twenty48.solver.search import new_tiles

LEAST_LARGE_POWER = 5  # below a 32 it matters little where a tile is
LEAST_EXTRA_RISK = 0.05
_EVERY_TILE = 128


def reason_for(seen: Twenty48Observation, played: Slide, better: Slide) -> str | None:
    """The first of these that holds, or None."""
    size, own, other = seen.size, played.cells, better.cells
    if _chance_of_sticking(seen, own) >= _chance_of_sticking(seen, other) + LEAST_EXTRA_RISK:
        return "stuck"
    if max(seen.cells) >= LEAST_LARGE_POWER and is_cornered(other, size):
        if not is_cornered(own, size):
            return "corner"
        if _may_be_forced_out(seen, own) and not _may_be_forced_out(seen, other):
            return "exposed"
    if _chain(own, size) < _chain(other, size):
        return "chain"
    if len(walled_in(own, size)) > len(walled_in(other, size)):
        return "trapped"
    if _best_merge(played, size) < _best_merge(better, size):
        return "merge" if max(better.made, default=0) == _best_merge(better, size) else "pair"
    return "space" if own.count(0) < other.count(0) else None


def are_largest_apart(cells: bytes, size: int) -> bool:
    """Whether the two largest tiles do not touch."""
    largest, next_largest = sorted(cells, reverse=True)[:2]
    return (largest, next_largest) not in _touching(cells, size)


def _next_boards(seen: Twenty48Observation, slid: bytes) -> list[tuple[bytes, float]]:
    return new_tiles(slid, seen.chance_of_four, _EVERY_TILE)


def _chance_of_sticking(seen: Twenty48Observation, slid: bytes) -> float:
    """That the next tile leaves no move."""
    boards = _next_boards(seen, slid)
    return sum(chance for cells, chance in boards if board.is_stuck(cells, seen.size))


def _may_be_forced_out(seen: Twenty48Observation, slid: bytes) -> bool:
    """Whether a new tile can leave only slides that take the largest tile out of its corner."""
    for cells, _ in _next_boards(seen, slid):
        options = moves(cells, seen.size, seen.merges_chain)
        if options and not any(is_cornered(after, seen.size) for _, after, _ in options):
            return True
    return False


def _chain(cells: bytes, size: int) -> int:
    """How many sizes of large tile, from the largest down, each touch the one before."""
    powers = sorted({power for power in cells if power >= LEAST_LARGE_POWER}, reverse=True)
    touching = set(_touching(cells, size))
    links = enumerate(pairwise(powers))
    return next((count for count, pair in links if pair not in touching), size * size)


def walled_in(cells: bytes, size: int) -> list[int]:
    """The squares of the tiles whose neighbours are all at least four times as large."""
    return [
        square
        for square, power in enumerate(cells)
        if power and all(cells[other] >= power + 2 for other in _neighbours(size)[square])
    ]


def _best_merge(slide: Slide, size: int) -> int:
    """The largest tile that the slide made, or that a pair which it left side by side would."""
    pairs = [2 << one for one, other in _touching(slide.cells, size) if one == other > 0]
    return max((*slide.made, *pairs), default=0)


def _touching(cells: bytes, size: int) -> Iterator[tuple[int, int]]:
    for square, others in enumerate(_neighbours(size)):
        yield from ((cells[square], cells[other]) for other in others)


@cache
def _neighbours(size: int) -> list[list[int]]:
    places = [divmod(square, size) for square in range(size * size)]
    return [
        [square for square, (r, c) in enumerate(places) if abs(r - row) + abs(c - column) == 1]
        for row, column in places
    ]
