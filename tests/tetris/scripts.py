"""Two ways to stack that share nothing with the computer's, each with a weakness to plant."""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from games.core.keys import ANTICLOCKWISE, END, ENTER, HOLD, HOME, LEFT, RIGHT, SPACE, UP
from games.tetris.modern.game import spawned
from tests.support.reviews import recorded

FULL = 0b1111111111
PRESS_MS = 110
LOOK_MS, SLOW_LOOK_MS = 260, 1400
MISPLACED_SHARE = 0.1
MOST_PIECES = {"marathon": 200}
MODES = {  # in which each weakness costs something
    "quads": ("ultra", "marathon"),
    "hold": ("ultra", "marathon"),
    "pace": ("ultra", "sprint"),
    "finesse": ("ultra", "sprint"),
    "holes": ("ultra", "marathon"),
    "digging": ("dig",),
}


class Stack(NamedTuple):
    """What a piece would leave."""

    rows: list[int]  # from the floor
    heights: list[int]
    holes: int
    covering: int  # the cells above the highest hole
    cleared: int
    landed_at: int
    columns: set[int]

    @classmethod
    def after(cls, rows, cells):
        rows = rows + [0] * 4
        for row, column in cells:
            rows[row] |= 1 << column
        kept = [row for row in rows if 0 < row < FULL]
        heights, holes, covering, roof = [0] * 10, 0, 0, 0
        for height in range(len(kept), 0, -1):
            row = kept[height - 1]
            if (hidden := roof & ~row) and not holes:
                covering = sum((above & hidden).bit_count() for above in kept[height:])
            holes += hidden.bit_count()
            for column in range(10) if row & ~roof else ():
                heights[column] = heights[column] or height * (row >> column & 1)
            roof |= row
        landed_at, columns = (
            min((row for row, _ in cells), default=0),
            {column for _, column in cells},
        )
        return cls(kept, heights, holes, covering, rows.count(FULL), landed_at, columns)


def weigher(stack, builds_quads, digs):
    """Adds up many small dislikes, and keeps the right column open."""
    is_building = builds_quads and not stack.holes and max(stack.heights) < 13
    heights = stack.heights[: 9 if is_building else 10]
    steps = [abs(one - other) for one, other in pairwise(heights)]
    cost = 2 * sum(steps) + 3 * sum(max(step - 2, 0) for step in steps) + 1.5 * stack.landed_at
    cost += 30 * stack.holes + 6 * digs * stack.covering
    if builds_quads and max(stack.heights) < 13:
        return cost + (-200 if stack.cleared == 4 else 22 * is_building * (9 in stack.columns))
    return cost - 8 * stack.cleared


def rule_follower(stack, builds_quads, digs):
    """Goes down a list of rules, and keeps the left column open."""
    is_building = builds_quads and not stack.holes and max(stack.heights) < 12
    heights = [20, *stack.heights[is_building:], 20]
    triples = zip(heights, heights[1:], heights[2:], strict=False)
    shafts = sum(min(left, right) - own > 2 for left, own, right in triples)
    unevenness = sum((one - other) ** 2 for one, other in pairwise(heights[1:-1]))
    return (
        not (builds_quads and stack.cleared == 4),
        stack.holes,
        digs * stack.covering,
        is_building and 0 in stack.columns,
        shafts,
        unevenness + 2 * stack.landed_at,
    )


SCRIPTS = (weigher, rule_follower)


def places(game, kind):
    """Each with the usual keys."""
    for turn in range(4):
        for right in range(-5, 6):
            piece = spawned(kind).moved(right=right, turn=turn)
            if all(0 <= column < 10 for _, column in piece.cells()) and game.well.fits(piece):
                piece = piece.moved(down=game.well.drop_distance(piece))
                if (route := game.finesse.shortest(game.well, piece)) is not None:
                    yield piece, route


def choose(script, game, mode, weakness, chance):
    """Whether to hold, the piece where it lands, and its keys."""
    rows = [sum((m != ".") << n for n, m in enumerate(row)) for row in game.well.stack[::-1]]
    digs = weakness != "digging"
    if not digs:  # it takes the garbage for a floor, and gets to its holes only by luck
        del rows[: sum("#" in row for row in game.well.stack)]
    view, floor = game.view(), len(game.well.rows) - 1 - len(game.well.stack) + len(rows)
    kinds = [game.piece.kind, (view.hold or view.next[0]).kind][: 1 + (weakness != "hold")]
    builds_quads = weakness != "quads" and mode not in ("sprint", "dig")

    def cost(option):
        cells = [(floor - row, column) for row, column in option[1].cells()]
        cells = [(row, column) for row, column in cells if row >= 0]
        return script(Stack.after(rows, cells), builds_quads, digs)

    options = [(n > 0, *place) for n, kind in enumerate(kinds) for place in places(game, kind)]
    if weakness == "holes" and options and chance.random() < MISPLACED_SHARE:
        return chance.choice(sorted(options, key=lambda each: -each[1].bottom)[:20])
    return min(options, key=cost, default=(False, game.piece, ()))


def clumsy_keys(piece, route):
    """Three turns for one turn back, and one tap for each column, with one too many."""
    turns = sum({UP: 1, ANTICLOCKWISE: 3}.get(key, 0) for key in route) % 4
    if not {LEFT, RIGHT, HOME, END} & set(route):
        return [LEFT, RIGHT, *[UP] * turns]
    turned = spawned(piece.kind).moved(turn=turns)
    right = min(c for _, c in piece.cells()) - min(c for _, c in turned.cells())
    return [*[UP] * turns, LEFT, RIGHT, *[RIGHT] * right, *[LEFT] * -right]


def play(script, mode, weakness=None, seed=0, choose=choose):
    match, chance = recorded(f"tetris/{mode}", seed), Random(seed)
    match.press(0, ENTER)
    game = match.games[0]
    while not match.finished and game.pieces != MOST_PIECES.get(mode):
        holds, piece, route = choose(script, game, mode, weakness, chance)
        keys = clumsy_keys(piece, route) if weakness == "finesse" else route
        match.advance(match.now + (SLOW_LOOK_MS if weakness == "pace" else LOOK_MS))
        for key in (*[HOLD] * holds, *keys, SPACE):
            match.advance(match.now + PRESS_MS)
            match.press(0, key)
    return match
