"""The goals of exercises in 2048, and the shortest way to one if no new tile comes."""

from collections.abc import Callable, Iterator

from games.core.exercise import Referee
from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.setup import Goal
from games.twenty48 import board
from games.twenty48.corner import corners, leaves_corner
from games.twenty48.game import Twenty48

SURVIVE = "survive"  # the goal of playing on, with new tiles, for so many slides


def _power(goal: Goal) -> int:
    return goal.amount.bit_length() - 1


def _marked(goal: Goal) -> int:
    return "".join(goal.outline).index("#")


def _has_made_tile(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    """Tiles of that size or more add up to more only when two halves merge."""
    earlier, now = (sum(1 << e for e in cells if e >= _power(goal)) for cells in (before, after))
    return now > earlier


def _has_tile_in_corner(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    """In the marked one, if one is marked."""
    return (after[_marked(goal)] if goal.outline else max(corners(after, size))) >= _power(goal)


def _has_doubled_marked_tile(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    return before[_marked(goal)] + 1 == after[_marked(goal)] == _power(goal)


def danger_after(slid: bytes, size: int) -> str | None:
    """What the worst new tile would do: end the game, or force the largest out of its corner."""
    danger = None
    for square in (square for square, power in enumerate(slid) if not power):
        for tile in (b"\1", b"\2"):
            cells = slid[:square] + tile + slid[square + 1 :]
            if board.is_stuck(cells, size):
                return "may_end"
            if not any(slides(_KEEPING_THE_CORNER, cells, size)):
                danger = "may_be_forced"
    return danger


_KEEPING_THE_CORNER = Goal(SURVIVE, rules=("corner",))
KINDS: dict[str, Callable[[Goal, bytes, bytes, int], bool]] = {
    "tile": _has_made_tile,
    "corner_tile": _has_tile_in_corner,
    "marked_tile": _has_doubled_marked_tile,
    "safe": lambda goal, before, after, size: not danger_after(after, size),
}


def is_met(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    return KINDS[goal.kind](goal, before, after, size)


def breaks_rule(goal: Goal, before: bytes, after: bytes, size: int) -> bool:
    """The one rule is that a largest tile which is in a corner stays there."""
    return "corner" in goal.rules and leaves_corner(before, after, size)


class Twenty48Referee(Referee):
    """Looks at the board after each slide."""

    def __init__(self, goal: Goal, game: Twenty48) -> None:
        super().__init__(goal)
        self._game = game
        self._cells = game.cells

    def after_turn(self) -> str | None:
        goal, game = self.goal, self._game
        before, self._cells = self._cells, game.cells
        if game.moves == 1 and game.last_move == goal.played:
            return "same"
        if breaks_rule(goal, before, game.cells, game.size):
            return "left_corner"
        if goal.kind == SURVIVE:
            self.done += 1
            return "stuck" if game.finished else None
        if is_met(goal, before, game.cells, game.size):
            self.done = goal.amount
        elif goal.kind == "safe":
            return danger_after(game.cells, game.size)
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
