"""Tactics of 2048, from games in which the largest tile is kept in a corner."""

from collections.abc import Iterator
from functools import cache
from math import log2
from random import Random

from msgspec.structs import replace

from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.setup import Goal
from games.learning.tactics import Tactic
from games.twenty48 import board
from games.twenty48.corner import HOMES, home_of, is_cornered, squares_from, turned
from games.twenty48.game import Twenty48
from games.twenty48.goals import is_met, shortest_solution, slides
from games.twenty48.review.reasons import are_largest_apart, walled_in
from games.twenty48.solver.lines import moves
from training.tactic_candidates import Candidate, Miner, Turn, Wanted, by_turns

SIZE = 4
MOVES_APART = 11
LEAST_LARGEST_POWER = 7
TILES = (2048, 1024, 512, 256, 128, 64)
FEWEST_DIFFERENCES = 6  # in squares, however a board is turned or mirrored
MOST_LUCK = 0.3  # the chance that random slides within the rules solve it
TEMPTATION = 0.2  # how much less often a person finds a safe slide that merges less than another
BASE_RATINGS = {"chain": 0, "recover": 0, "trapped": 50, "safe": 300}
QUOTAS = {  # by the number of slides, from one up; the rarest theme gets the first look
    "recover": (0, 10, 30, 40, 50, 40, 30),
    "safe": (200,),
    "trapped": (0, 10, 40, 50, 50, 30),
    "chain": (0, 20, 60, 90, 100, 110, 110, 80, 30),
}
RULES = ("corner",)
_CIRCLE = (LEFT, UP, RIGHT, DOWN)


def candidates(
    positions: Iterator[Twenty48], mode: str, chance: Random, wanted: Wanted
) -> Iterator[Candidate]:
    """Boards face every way, as people play."""
    last_found = 0
    for game in positions:
        if game.moves < last_found + MOVES_APART or max(game.cells) < LEAST_LARGEST_POWER:
            continue
        cells = turned(game.cells, chance.choice(HOMES))
        for theme in QUOTAS:
            if found := _candidate(theme, cells, chance, wanted):
                last_found = game.moves
                yield found
                break


def _candidate(theme: str, cells: bytes, chance: Random, wanted: Wanted) -> Candidate | None:
    lengths = [turns for each, turns in +wanted if each == theme]
    for goal in _goals(theme, chance.choice(lengths), cells) if lengths else ():
        if keys := shortest_solution(goal, cells, SIZE):
            goal = replace(goal, turns=len(keys))
            luck = goal.turns in lengths and _luck_if_apt(goal, cells, keys)
            rows = [*map(list, board.to_rows(cells, SIZE))]
            return Candidate(theme, goal, {"board": rows}, luck) if luck else None
    return None


def _goals(theme: str, turns: int, cells: bytes) -> Iterator[Goal]:
    """The most ambitious comes first."""
    largest = 1 << max(cells)
    if is_cornered(cells, SIZE) == (theme == "recover"):
        return
    if theme == "recover":
        yield Goal("corner_tile", largest, turns, (), _marking(squares_from(home_of(cells))[0]))
    elif theme == "safe":
        yield Goal("safe", rules=RULES)
    elif theme == "trapped":
        for square in walled_in(cells, SIZE)[:1]:
            yield Goal("marked_tile", 2 << cells[square], turns, RULES, _marking(square))
    else:
        for tile in (each for each in TILES if largest // 8 <= each <= 2 * largest):
            yield Goal("corner_tile" if tile > largest else "tile", tile, turns, RULES)


def _marking(square: int) -> tuple[str, ...]:
    marks = ("." * square + "#").ljust(SIZE * SIZE, ".")
    return tuple(marks[start : start + SIZE] for start in range(0, len(marks), SIZE))


def _luck_if_apt(goal: Goal, cells: bytes, keys: list[int]) -> float:
    """0 unless its solution is play that the lessons teach, and takes some finding."""
    home, after = home_of(cells), cells
    for key in keys:
        before, after = after, board.slide(after, SIZE, key, False).cells
        away = board.slide(turned(before, home), SIZE, DOWN, False).cells
        if turned(after, home) == away and is_cornered(cells, SIZE):
            return 0
    if turned(after, home)[0] != max(after) or are_largest_apart(after, SIZE):
        return 0
    luck = _luck(goal, cells)
    if goal.kind != "safe":
        return luck * (luck <= MOST_LUCK)
    options = moves(cells, SIZE, False)
    kept = [key for key, _ in slides(goal, cells, SIZE)]
    if len(options) < 3 or len(kept) < 2 or luck * len(kept) > 1:
        return 0
    points = {key: scored for key, _, scored in options if key in kept}
    return luck * (TEMPTATION if points[keys[0]] < max(points.values()) else 1)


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
    return BASE_RATINGS[tactic.theme] + 100 * (tactic.goal.turns - 1) + 110 * log2(1 / luck)


@cache
def _symmetries(cells: bytes) -> list[bytes]:
    return [turned(cells, home) for home in HOMES]


def are_twins(one: Tactic, other: Tactic) -> bool:
    if (one.theme, one.goal.amount) != (other.theme, other.goal.amount):
        return False
    own, theirs = (_cells(tuple(map(tuple, e.options["board"]))) for e in (one, other))
    return any(sum(map(int.__ne__, each, theirs)) < FEWEST_DIFFERENCES for each in _symmetries(own))


@cache
def _cells(rows: tuple[tuple[int, ...], ...]) -> bytes:
    return board.from_rows([*map(list, rows)])


def _slipping(share: float) -> Turn:
    """Follows the hints, but for that share of slides."""
    return lambda planner, seen, chance: (
        [chance.choice(_CIRCLE)] if chance.random() < share else planner.hint(seen).keys
    )


MINER = Miner(
    games=[("standard", _slipping(share)) for share in (0.03, 0.08, 0.15)],
    turns_per_game=1000,
    quotas=by_turns(QUOTAS),
    enough=1100,
    blind_cycles=[(_CIRCLE * 2)[n : n + 4][::way] for n in range(4) for way in (1, -1)],
    candidates=candidates,
    are_twins=are_twins,
    estimate=estimate,
)
