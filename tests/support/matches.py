"""Short ways to set up and read games, and a bot that plays modern Tetris."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import msgspec

from games import catalog
from games.core.keys import ENTER, HOME, RIGHT, SPACE, UP

TESTS = Path(__file__).parents[1]


def cases(name):
    return [json.loads(line) for line in (TESTS / "cases" / name).read_text().splitlines()]


def start(rules, seed="test", **options):
    """Without a revision, it is the newest."""
    if "@" not in rules:
        game, mode = rules.split("/")
        rules = (catalog.TITLES[game].modes | catalog.TITLES[game].room_modes)[mode].id
    return catalog.start(catalog.read_setup({"rules": rules, "seed": seed, **options}))


def add_rule_sets(monkeypatch, game, *rule_sets):
    title = catalog.TITLES[game]
    grown = replace(title, rule_sets=(*title.rule_sets, *rule_sets))
    monkeypatch.setitem(catalog.TITLES, game, grown)


class Played:
    """A match, begun, seen from one seat."""

    def __init__(self, rules, seed="test", **setup):
        if rules.startswith("2048") and "board" in setup:
            setup["size"] = len(setup["board"])
        self.match = start(rules, seed, **setup)
        self.game = self.match.games[0]
        if self.game.status == "ready":
            self.press(ENTER)

    def press(self, *codes, seat=0):
        """Returns whether the last key changed anything."""
        return [self.match.press(seat, code) for code in codes][-1]

    def wait(self, ms):
        self.match.advance(self.match.now + ms)

    @property
    def view(self):
        view = msgspec.to_builtins(self.game.view())
        return view | {"board": json.loads(json.dumps(view["board"]))}

    @property
    def cells(self):
        return sorted(self.view["piece"]["cells"])

    @property
    def top(self):
        return self.cells[0][0]

    def stack(self, seat=0):
        """The rows that hold something, top first, without their colours."""
        rows = self.match.games[seat].well.rows
        marks = ["".join("." if mark == "." else "#" for mark in row) for row in rows]
        while marks and "#" not in marks[0]:
            marks.pop(0)
        return marks


def best_keys(game):
    """The keys for a placement that keeps the stack low and free of holes."""
    options = []
    for turns in range(4):
        piece = game.piece.moved(turn=turns)
        piece = piece.moved(right=-min(column for _, column in piece.cells()))
        for shift in range(10):
            if game.well.fits(moved := piece.moved(right=shift)):
                landed = moved.cells(game.well.drop_distance(moved))
                options.append((_cost(game.well.rows, landed), turns, shift))
    _, turns, shift = min(options, default=(0, 0, 0))
    return [*[UP] * turns, HOME, *[RIGHT] * shift, SPACE]


def _cost(rows, cells):
    grid = [
        [mark != "." or (r, c) in cells for c, mark in enumerate(row)] for r, row in enumerate(rows)
    ]
    grid = [row for row in grid if not all(row)]
    columns = list(zip(*grid, strict=True))
    heights = [len(grid) - column.index(True) if any(column) else 0 for column in columns]
    holes = sum(heights) - sum(map(sum, grid))
    bumps = sum(abs(a - b) for a, b in pairwise(heights))
    return sum(heights) * 3 + holes * 6 + bumps
