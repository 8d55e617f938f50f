"""Ways to play 2048, from the solver down to chance, for the tests and the benchmarks."""

from functools import cache
from random import Random

from games.core.keys import ENTER
from games.twenty48 import board
from games.twenty48.rules import RACE
from games.twenty48.solver import ENGINE
from games.twenty48.solver.levels import by_habit
from games.twenty48.solver.lines import moves
from tests.support.bots import play_out, read_data
from tests.support.matches import start

EVERY_TILE = 32
CARELESS_SHARE = 1 / 20


@cache
def planner():
    return ENGINE.make_planner(read_data)


@cache
def reviewer():
    return ENGINE.review_method.make_reviewer(read_data)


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


def play(player, mode="standard", seed=0, size=4, most_moves=None):
    """Play by the real rules, on past a win. Returns the game, and each sight with its key."""
    match = start(f"2048/{mode}", str(seed), size=size)
    game, chance, turns = match.games[0], Random(seed), []
    while not game.finished and len(turns) != most_moves:
        if game.status == "won":
            match.press(0, ENTER)
        observation = ENGINE.observer.observe(game, 0)
        key = player(observation, chance)
        assert match.press(0, key)
        turns.append((observation, key))
    return game, turns


def review(turns):
    return [reviewer().judge(observation, key) for observation, key in turns]


def race(levels, seed=0, size=4):
    match = start("2048/race", str(seed), seats=len(levels), size=size)
    play_out(match, ENGINE, planner(), levels, luck=seed)
    return match


def beginner_beats_level_1(seed):
    """At a move a second, with the same tiles."""
    beginner, _ = play(attentive_beginner, "classic", seed, most_moves=RACE.round_ms // 1000)
    return beginner.score > race([1, 1], seed).games[0].score


def is_stuck(game):
    return board.is_stuck(game.cells, game.size)


def solve_puzzle(level, seed):
    """One bot's game, at its own pace, against a rival who is out from the start."""
    match = start("2048/puzzle", str(seed), seats=2)
    match.games[1].end("over")
    play_out(match, ENGINE, planner(), [level, level], luck=seed)
    return match.games[0]
