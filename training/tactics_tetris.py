"""Tactics of Tetris: stacks from bots' games, where a few pieces can do something."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import log2
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from games.core import keys
from games.core.engine import BotParams
from games.core.setup import Goal
from games.learning.tactics import Tactic
from games.tetris.bot.bits import RIM, ROW, from_rows, height_of, shadow_of
from games.tetris.bot.goals import SPIN_ROWS
from games.tetris.bot.solver import Solver, TooLargeError, cells_needed
from games.tetris.game import Tetris
from games.tetris.tally import Lock
from games.tetris.well import GARBAGE, WIDTH, uncolored
from training.tactic_candidates import Candidate, Miner, Turn, Wanted, by_turns
from training.tactics_carved import carved

HIGHEST_STACK = 8  # rows below these are cut off
MOST_POSITIONS = 2600  # in its whole search, so that a hint is quick and never gives up
MOST_WAYS = 12
SPARE_CELLS = 4  # a quad with as many to spare would be too easy, and its search too large
FEWEST_DIFFERENCES = 5  # in cells, also against the mirror image
BASE_RATINGS = {"combo": 200, "quad": 350, "dig": 400, "perfect": 500}
BASE_RATINGS |= {"spin_single": 750, "spin_double": 700, "spin_triple": 950}
QUOTAS = {  # by the number of pieces, from one up
    "quad": (30, 80, 90, 70, 40),
    "spin_single": (15, 25, 15),
    "spin_double": (40, 100, 110),
    "spin_triple": (10, 10, 10),
    "combo": (0, 70, 90, 70, 40),
    "dig": (0, 100, 110),
    "perfect": (0, 10, 30, 60, 60),
}
CARVED_QUOTAS = {
    "spin_single": (10, 30, 30),
    "spin_triple": (15, 45, 45),
    "perfect": (0, 15, 45, 45),
}


class Played(NamedTuple):
    """A stack, and the piece that a bot locked on it."""

    stack: list[str]
    lock: Lock


def candidates(
    positions: Iterator[Tetris], mode: str, chance: Random, wanted: Wanted
) -> Iterator[Candidate]:
    """No two of them share a piece of the game."""
    seen = [(game.well.stack, game.last_lock) for game in positions]
    turns = [Played(stack, lock) for (stack, _), (_, lock) in pairwise(seen)]
    start = 0
    while start < len(turns):
        ideas = [*_ideas(turns[start : start + 5], mode)]
        ideas.sort(key=lambda idea: -wanted[idea[0].kind, idea[0].turns] * chance.random())
        for goal, stack in ideas:
            if wanted[goal.kind, goal.turns] <= 0:
                continue
            pieces = [each.lock.piece.kind for each in turns[start : start + goal.turns]]
            if goal.kind == "quad" and "I" not in pieces:
                pieces[-1] = "I"
            if goal.turns > 1 and chance.random() < 0.35:  # so that it may need hold
                pieces[:2] = pieces[1::-1]
            if ways := _ways(goal, from_rows(stack), "".join(pieces)):
                yield Candidate(
                    goal.kind, goal, {"board": uncolored(stack), "queue": "".join(pieces)}, ways
                )
                start += goal.turns
                break
        start += 1


def make_up(theme: str, turns: int, chance: Random) -> Iterator[Candidate]:
    for goal, stack, queue in carved(theme, turns, chance):
        pieces = queue[1::-1] + queue[2:] if chance.random() < 0.35 else queue
        if ways := _ways(goal, from_rows(stack), pieces):
            yield Candidate(theme, goal, {"board": stack, "queue": pieces}, ways)


def _ideas(turns: list[Played], mode: str) -> Iterator[tuple[Goal, list[str]]]:
    whole = turns[0].stack
    stack = whole[:HIGHEST_STACK]
    for count, (_, lock) in enumerate(turns, 1):
        if 0 <= 4 * count - cells_needed("quad", 1, from_rows(stack)) < SPARE_CELLS:
            yield Goal("quad", 1, count), stack
        if lock.spin == "full" and lock.rows:
            yield Goal([*SPIN_ROWS][lock.rows - 1], 1, count), stack
        if sum(bool(each.lock.rows) for each in turns[:count]) >= count - 1:
            yield Goal("combo", count, count), stack
        empty = cells_needed("perfect", 1, from_rows(whole))
        if whole and 4 * count - empty in (0, WIDTH):
            yield Goal("perfect", 1, count), whole
        if mode == "dig" and (above := _down_to_a_covered_hole(whole)):
            yield Goal("dig", 1, count), above


def _down_to_a_covered_hole(stack: list[str]) -> list[str]:
    for end, row in enumerate(stack[:HIGHEST_STACK], 1):
        well = from_rows(stack[:end])
        if GARBAGE in row and (shadow_of(well) ^ well) % (1 << WIDTH):
            return stack[:end]
    return []


def _ways(goal: Goal, well: int, pieces: str) -> int:
    """0 unless there are a few, and none with a piece to spare."""
    if not well:
        return 0
    try:
        if Solver(replace(goal, turns=goal.turns - 1), MOST_POSITIONS).count(well, pieces, 1):
            return 0
        ways = Solver(goal, MOST_POSITIONS).count(well, pieces, MOST_WAYS + 1)
    except TooLargeError:
        return 0
    return ways if ways <= MOST_WAYS else 0


def estimate(tactic: Tactic, ways: float) -> float:
    tucks = tactic.solution.count(keys.PAGE_DOWN) - (tactic.theme in SPIN_ROWS)
    holds = keys.HOLD in tactic.solution
    effort = 330 * (tactic.goal.turns - 1) + 100 * holds + 150 * max(tucks, 0)
    return BASE_RATINGS[tactic.theme] + effort - 70 * log2(ways)


def are_twins(one: Tactic, other: Tactic) -> bool:
    """Whatever their pieces. The stacks are lined up at their tops."""
    if (one.theme, one.goal.turns) != (other.theme, other.goal.turns):
        return False
    own, mirrored = _wells(tuple(one.options["board"]))
    theirs, _ = _wells(tuple(other.options["board"]))
    return any((well ^ theirs).bit_count() < FEWEST_DIFFERENCES for well in (own, mirrored))


@cache
def _wells(rows: tuple[str, ...]) -> tuple[int, int]:
    both = from_rows(rows), from_rows([row[::-1] for row in rows])
    return tuple(well << (RIM - height_of(well)) * ROW for well in both)


def _bot(level: int) -> Turn:
    return lambda planner, seen, chance: [
        step.key for step in planner.plan(seen, BotParams(level, chance.getrandbits(32)))
    ]


MINER = Miner(
    games=[
        ("marathon", _bot(4)),
        ("sprint", _bot(3)),
        ("dig", _bot(3)),
        ("marathon", _bot(2)),
        ("marathon", _bot(5)),
        ("dig", _bot(2)),
    ],
    turns_per_game=150,
    quotas=by_turns(QUOTAS),
    enough=1050,
    blind_cycles=[(keys.SPACE,)],
    candidates=candidates,
    are_twins=are_twins,
    estimate=estimate,
    made_up_quotas=by_turns(CARVED_QUOTAS),
    make_up=make_up,
)
