"""What the boards themselves say of a game: how it was lost, and how well the corner was kept."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from games.core.review import Remark
from games.twenty48.corner import is_cornered
from games.twenty48.review.reasons import are_largest_apart, walled_in
from games.twenty48.solver.observation import MOST_EMPTY_WHEN_CROWDED

SHORTEST_SPELL = 10  # of moves, since every board is in disorder for its last few
LEAST_PERCENT_IN_CORNER = 50
PRAISED_PERCENT = 90
FEWEST_PRAISED_MOVES = 100


class Troubles(NamedTuple):
    """What is wrong with a board. Each name is a kind of remark, and the gravest comes first."""

    lost_corner: bool
    split_chain: bool
    walled_in: bool
    crowded: bool

    @classmethod
    def of(cls, cells: bytes, size: int) -> "Troubles":
        return cls(
            not is_cornered(cells, size),
            are_largest_apart(cells, size),
            bool(walled_in(cells, size)),
            cells.count(0) <= MOST_EMPTY_WHEN_CROWDED,
        )


_TO_PRACTISE = ("loose", "chain", "trapped", "crowding")  # against each of those


class Step(NamedTuple):
    """A move that stood, and the board after its new tile."""

    move: int  # its index in the review
    number: int
    troubles: Troubles


def how_it_was_lost(steps: Sequence[Step]) -> Remark:
    """For a game that ended on a full board. Its reason is what to practise."""
    last = steps[-1].number
    if (percent := _percent_in_corner(steps)) < LEAST_PERCENT_IN_CORNER:
        return Remark("no_corner", {"last": last, "percent": percent}, "corner")
    spells = [_last_spell(steps, trouble) for trouble in range(len(Troubles._fields))]
    trouble = next((n for n, spell in enumerate(spells) if spell >= SHORTEST_SPELL), -1)
    first, kind = steps[-spells[trouble]], Troubles._fields[trouble]
    return Remark(kind, {"last": last, "number": first.number}, _TO_PRACTISE[trouble], first.move)


def praise(steps: Sequence[Step]) -> list[Remark]:
    if (
        len(steps) < FEWEST_PRAISED_MOVES
        or (percent := _percent_in_corner(steps)) < PRAISED_PERCENT
    ):
        return []
    return [Remark("kept_corner", {"percent": percent})]


def longest_absence(steps: Sequence[Step]) -> list[Remark]:
    """The longest time for which the largest tile was out of the corners, and then came back."""
    runs = [[*run] for _, run in groupby(steps, lambda each: each.troubles.lost_corner)]
    longest = max((run for run in runs[1:-1] if run[0].troubles.lost_corner), key=len, default=[])
    if len(longest) < SHORTEST_SPELL or _percent_in_corner(steps) < LEAST_PERCENT_IN_CORNER:
        return []
    figures = {"number": longest[0].number, "count": float(len(longest))}
    return [Remark("left_corner", figures, move=longest[0].move)]


def _percent_in_corner(steps: Sequence[Step]) -> int:
    return 100 * sum(not each.troubles.lost_corner for each in steps) // len(steps)


def _last_spell(steps: Sequence[Step], trouble: int) -> int:
    """For how many moves at the end it held."""
    return len([*takewhile(lambda each: each.troubles[trouble], reversed(steps))])
