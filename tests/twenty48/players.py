"""Ways to play 2048, from the solver down to chance, for the tests and the benchmarks."""

from copy import copy
from functools import cache
from operator import getitem
from random import Random

from games.core.engine import BotParams
from games.core.keys import DOWN, ENTER, LEFT, RIGHT, UP
from games.core.recording import Moment
from games.twenty48 import board
from games.twenty48.review import REVIEW
from games.twenty48.review.moves import PlayedSlide
from games.twenty48.rules import RACE
from games.twenty48.solver import ENGINE
from games.twenty48.solver.coach import upright_moves
from games.twenty48.solver.levels import by_habit
from games.twenty48.solver.lines import moves
from tests.support.bots import play_out, read_data
from tests.support.matches import start
from tests.support.reviews import recorded

EVERY_TILE = 32
CARELESS_SHARE = 1 / 20
SLIP_SHARE = 0.04
SNAKE = [2**n for n in (3, 2, 1, 0, 4, 5, 6, 7, 11, 10, 9, 8, 12, 13, 14, 15)]
SNAKE_WORTHS = [[power and weight << power for power in range(18)] for weight in SNAKE]
NEIGHBOURS = [(n, n + 1) for n in range(16) if n % 4 < 3] + [(n, n + 4) for n in range(12)]


@cache
def planner():
    return ENGINE.make_planner(read_data)


@cache
def reviewer():
    return REVIEW.make_reviewer(read_data)


def options(observation):
    return moves(observation.cells, observation.size, observation.merges_chain)


def hinted(observation, chance):
    return planner().hint(observation).keys[0]


def two_ply(observation, chance):
    return planner().best_key(observation, (EVERY_TILE,))


def one_ply(observation, chance):
    return planner().best_key(observation, ())


def careless(observation, chance):
    return (at_random if chance.random() < CARELESS_SHARE else two_ply)(observation, chance)


def attentive_beginner(observation, chance):
    """Knows no strategy, but looks for the move that leaves the most room."""
    return max(options(observation), key=lambda move: (move[1].count(0), chance.random()))[0]


def corner_mashing(observation, chance):
    return by_habit(options(observation), observation.moves)


def at_random(observation, chance):
    return chance.choice(options(observation))[0]


def like_a_person(observation, chance):
    """Keeps to a corner, looks two slides ahead without new tiles, and now and then slips."""
    if chance.random() < SLIP_SHARE:
        return at_random(observation, chance)

    def slides(cells):
        return {key: slid for key, slid, _ in sorted(upright_moves(cells))}

    def worth(cells):
        return sum(map(getitem, SNAKE_WORTHS, cells))

    def promise(cells):
        return worth(cells) + max(map(worth, slides(cells).values()), default=0)

    first = slides(observation.cells)
    return max(first, key=lambda key: promise(first[key]))


def by_rules_of_thumb(observation, chance):
    """Keeps the top right corner along the right edge, and goes down a list of rules."""
    slides = {key: (slid, points) for key, slid, points in upright_moves(observation.cells)}
    keys = [key for key in (UP, RIGHT, DOWN, LEFT) if key in slides]
    if chance.random() < SLIP_SHARE:
        return chance.choice(keys)

    def merits(key):
        cells, points = slides[key]
        edge = cells[3::4]
        in_order = sum(1 << power for n, power in enumerate(edge) if power == max(edge[n:]) > 0)
        pairs = [cells[a] for a, b in NEIGHBOURS if cells[a] == cells[b] > 0]
        merges = points + sum(1 << power for power in pairs)
        return key != LEFT, cells[3] == max(cells), in_order + merges, cells.count(0)

    return max(keys, key=merits)


def as_level(level):
    return lambda observation, chance: (
        planner().plan(observation, BotParams(level, chance.getrandbits(32)))[0].key
    )


def play_match(player, mode="standard", seed=0, size=4, most_moves=None):
    """Play by the real rules, on past a win."""
    match = recorded(f"2048/{mode}", seed, size=size)
    game, chance = match.games[0], Random(seed)
    while not game.finished and game.moves != most_moves:
        if game.status == "won":
            match.press(0, ENTER)
        assert match.press(0, player(ENGINE.observer.observe(game, 0), chance))
    return match


def observations(player, **options):
    """What the player saw before each move."""
    seen = []
    play_match(lambda each, chance: seen.append(each) or player(each, chance), **options)
    return seen


def points_to_come(player, observation, key, chance):
    """From that slide to the end of the game."""
    seen, total = copy(observation), 0
    while True:
        slide = board.slide(seen.cells, 4, key, False)
        power = 2 if chance.random() < seen.chance_of_four else 1
        seen.cells, _ = board.with_tile(slide.cells, chance.random(), power)
        total += sum(slide.made)
        if board.is_stuck(seen.cells, 4):
            return total
        key = player(seen, chance)


def play(*how, **options):
    return play_match(*how, **options).games[0]


def judge(observation, key):
    """As if no tile came after the slide."""
    after = board.slide(observation.cells, observation.size, key, observation.merges_chain).cells
    return reviewer().judge(PlayedSlide(1, Moment(0, 0), observation, key, after))


def race(levels, seed=0, size=4):
    match = start("2048/race", str(seed), seats=len(levels), size=size)
    play_out(match, ENGINE, planner(), levels, luck=seed)
    return match


def beginner_beats_level_1(seed):
    """At a move a second, with the same tiles."""
    beginner = play(attentive_beginner, "classic", seed, most_moves=RACE.round_ms // 1000)
    return beginner.score > race([1, 1], seed).games[0].score


def is_stuck(game):
    return board.is_stuck(game.cells, game.size)


def solve_puzzle(level, seed):
    """One bot's game, at its own pace, against a rival who is out from the start."""
    match = start("2048/puzzle", str(seed), seats=2)
    match.games[1].end("over")
    play_out(match, ENGINE, planner(), [level, level], luck=seed)
    return match.games[0]
