"""Tactics of 2048: boards on which a large tile is a few slides away, if no new tile comes."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from math import log2
from random import Random

from msgspec.structs import replace

from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.setup import Goal
from games.learning.tactics import Tactic
from games.twenty48 import board
from games.twenty48.game import Twenty48
from games.twenty48.goals import is_met, shortest_solution, slides
from training.tactic_candidates import Candidate, Miner, Wanted

SIZE = 4
MOVES_APART = 11
TILES = (2048, 1024, 512, 256, 128, 64, 32)
FEWEST_DIFFERENCES = 6  # in squares, however a board is turned or mirrored
MOST_LUCK = 0.25  # the chance that random slides solve it
_CIRCLE = (LEFT, UP, RIGHT, DOWN)


def candidates(
    positions: Iterator[Twenty48], mode: str, chance: Random, wanted: Wanted
) -> Iterator[Candidate]:
    """The goal is the largest tile within some slides. Boards face every way, as people play."""
    for game in islice(positions, MOVES_APART, None, MOVES_APART):
        cells = chance.choice(_symmetries(game.cells))
        turns = max(wanted, key=lambda each: wanted[each] * chance.random())[1]
        for tile in TILES:
            goal = Goal("tile", tile, turns)
            if 1 << max(cells) >= tile // 4 and (keys := shortest_solution(goal, cells, SIZE)):
                goal = replace(goal, turns=len(keys))
                if wanted["tile", goal.turns] > 0 and (luck := _luck(goal, cells)) <= MOST_LUCK:
                    yield Candidate(goal, {"board": [*map(list, board.to_rows(cells, SIZE))]}, luck)
                break


def _luck(goal: Goal, cells: bytes) -> float:
    @cache
    def chance_from(before: bytes, turns: int) -> float:
        chances = [
            is_met(goal, before, after, SIZE) or (turns > 1 and chance_from(after, turns - 1))
            for _, after in slides(goal, before, SIZE)
        ]
        return sum(chances) / max(len(chances), 1)

    return chance_from(cells, goal.turns)


def estimate(tactic: Tactic, luck: float) -> float:
    return 100 * tactic.turns + 110 * log2(1 / luck) - 100


@cache
def _symmetries(cells: bytes) -> list[bytes]:
    found = []
    rows = [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)]
    for _ in range(4):
        rows = [bytes(column) for column in zip(*reversed(rows), strict=True)]
        found += [b"".join(rows), b"".join(reversed(rows))]
    return found


def are_twins(one: Tactic, other: Tactic) -> bool:
    if one.amount != other.amount:
        return False
    own, theirs = (_cells(tuple(map(tuple, e.options["board"]))) for e in (one, other))
    return any(
        sum(map(int.__ne__, turned, theirs)) < FEWEST_DIFFERENCES for turned in _symmetries(own)
    )


@cache
def _cells(rows: tuple[tuple[int, ...], ...]) -> bytes:
    return board.from_rows([*map(list, rows)])


MINER = Miner(
    games=[("standard", level) for level in (2, 3, 4, 3, 5)],
    turns_per_game=1000,
    quotas={("tile", n): count for n, count in enumerate((150, 200, 200, 180, 160, 140, 120), 2)},
    enough=1150,
    blind_cycles=[(_CIRCLE * 2)[n : n + 4][::way] for n in range(4) for way in (1, -1)],
    candidates=candidates,
    are_twins=are_twins,
    estimate=estimate,
)
