"""A beam search: keep the few best futures, and try the next piece on each."""

from collections.abc import Sequence
from math import isqrt
from operator import itemgetter
from typing import NamedTuple

from games.tetris.bot.futures import (
    BACK_TO_BACK,
    DEALT,
    FIRST_MOVE,
    HELD,
    PROMISE,
    WELL,
    Future,
    Outlook,
    successors,
)

_USUAL_SUCCESSORS = 55  # a well full of caves has many more, and must not take longer for it
_promise = itemgetter(PROMISE)
_position = itemgetter(WELL, HELD, DEALT, BACK_TO_BACK)


class Beam(NamedTuple):
    """How wide and how deep a search is."""

    width: int
    depth: int  # in pieces, the falling one included

    def scaled(self, effort: float) -> "Beam":
        """A beam that costs about that share of this one."""
        nodes = round(self.width * (self.depth - 1) * min(max(effort, 0), 1))
        if nodes < 2:  # looking ahead along a single line changes nothing
            return Beam(1, 1)
        ahead = min(self.depth - 1, isqrt(nodes))
        return Beam(round(nodes / ahead), 1 + ahead)


def best_first_move(firsts: Sequence[Future], outlook: Outlook, beam: Beam) -> int:
    """The index of the future, among those after the first move, that leads furthest."""
    numbered = [(*future[:FIRST_MOVE], index) for index, future in enumerate(firsts)]
    kept = _narrowed(numbered, beam.width)
    for _ in range(beam.depth - 1):
        is_settled = all(future[FIRST_MOVE] == kept[0][FIRST_MOVE] for future in kept)
        if is_settled or any(future[DEALT] == len(outlook.queue) for future in kept):
            break
        kept = _one_piece_on(kept, outlook, beam.width)
    return kept[0][FIRST_MOVE]


def best_promise(firsts: Sequence[Future], outlook: Outlook, beam: Beam) -> float:
    """Of the best future that any of these leads to. The queue must be long enough."""
    kept = _narrowed(list(firsts), beam.width)
    for _ in range(beam.depth - 1):
        kept = _one_piece_on(kept, outlook, beam.width)
    return kept[0][PROMISE]


def _one_piece_on(kept: list[Future], outlook: Outlook, width: int) -> list[Future]:
    futures: list[Future] = []
    for future in kept:
        if len(futures) < width * _USUAL_SUCCESSORS:
            futures += successors(future, outlook)
    return _narrowed(futures, width) or kept


def _narrowed(futures: list[Future], width: int) -> list[Future]:
    """The best, without the repeats that come of placing the same pieces in another order."""
    kept: dict[tuple[int, int, int, bool], Future] = {}
    for future in sorted(futures, key=_promise, reverse=True):
        kept.setdefault(_position(future), future)
        if len(kept) == width:
            break
    return list(kept.values())
