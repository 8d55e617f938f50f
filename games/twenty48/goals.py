"""The goals of exercises in 2048, and the shortest way to one if no new tile comes."""

from collections.abc import Callable, Iterator

from games.core.exercise import Referee
from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.setup import Goal
from games.twenty48 import board
from games.twenty48.game import Twenty48


def _corners(cells: bytes, size: int) -> bytes:
    return bytes(cells[square] for square in (0, size - 1, -size, -1))


def _has_made_tile(power: int, before: bytes, after: bytes, size: int) -> bool:
    """Tiles of that size or more add up to more only when two halves merge."""
    earlier, now = (sum(1 << e for e in cells if e >= power) for cells in (before, after))
    return now > earlier


def _has_tile_in_corner(power: int, before: bytes, after: bytes, size: int) -> bool:
    return max(_corners(after, size)) >= power


KINDS: dict[str, Callable[[int, bytes, bytes, int], bool]] = {
    "tile": _has_made_tile,
    "corner_tile": _has_tile_in_corner,
}


def is_met(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    return KINDS[goal.kind](goal.amount.bit_length() - 1, before, after, size)


def breaks_rule(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    """The one rule is that a largest tile which is in a corner stays there."""
    if "corner" not in goal.rules:
        return False
    pairs = zip(_corners(before, size), _corners(after, size), strict=True)
    return any(earlier == max(before) > now for earlier, now in pairs)


class Twenty48Referee(Referee):
    """Looks at the board after each slide."""

    def __init__(self, goal: Goal, game: Twenty48) -> None:
        super().__init__(goal)
        self._game = game
        self._cells = game.cells

    def after_turn(self) -> str | None:
        before, self._cells, size = self._cells, self._game.cells, self._game.size
        if breaks_rule(self.goal, before, self._cells, size):
            return "left_corner"
        if is_met(self.goal, before, self._cells, size):
            self.done = self.goal.amount
        return None


def slides(goal: Goal, cells: bytes, size: int) -> Iterator[tuple[int, bytes]]:
    """Each key that moves something within the rules, and the board that it leaves."""
    for key in (LEFT, DOWN, RIGHT, UP):
        slide = board.slide(cells, size, key, chain=False)
        if slide.paths and not breaks_rule(goal, cells, slide.cells, size):
            yield key, slide.cells


def shortest_solution(goal: Goal, cells: bytes, size: int) -> list[int]:
    """Breadth first. It is empty if there is none within the goal's turns."""
    seen = {cells}
    reached: list[tuple[bytes, list[int]]] = [(cells, [])]
    for _ in range(goal.turns):
        earlier, reached = reached, []
        for before, keys in earlier:
            for key, after in slides(goal, before, size):
                if is_met(goal, before, after, size):
                    return [*keys, key]
                if after not in seen:
                    seen.add(after)
                    reached.append((after, [*keys, key]))
    return []
