from statistics import median

import pytest

from games.core.engine import LEVELS, BotParams
from games.core.keys import DOWN, UP
from games.twenty48.solver import ENGINE
from tests.support.bots import as_sent
from tests.support.matches import start
from tests.twenty48.players import judge, planner, solve_puzzle


def sight_of(board):
    match = start("2048/puzzle", seats=2, board=board, size=len(board))
    return as_sent(ENGINE, ENGINE.observer.observe(match.games[0], 0))


@pytest.mark.slow
def test_a_good_level_solves_most_puzzles_in_few_moves_and_the_lowest_does_not():
    def solved(level):
        games = [solve_puzzle(level, seed) for seed in range(20)]
        return [game.moves for game in games if game.progress == 2048]

    good = solved(5)
    assert len(good) >= 17
    assert median(good) <= 45
    assert len(solved(1)) <= 10


def test_a_hint_takes_the_shortest_way():
    board = [[1024, 0, 0, 2], [512, 0, 0, 4], [512, 0, 0, 8], [0, 0, 0, 2]]
    assert planner().hint(sight_of(board)).keys[0] in (UP, DOWN)


@pytest.mark.parametrize("size", [3, 4, 8])
def test_any_given_board_gets_a_move_that_slides(size):
    """Only down moves anything here, and the goal that is given has solved nothing."""
    tiles = [2**29, 2048, 256]
    board = [[tiles[(row + column) % 3] for column in range(size)] for row in range(size - 1)]
    observation = sight_of([*board, [0] * size])
    assert planner().hint(observation).keys == [DOWN]
    assert {planner().plan(observation, BotParams(level, 0))[0].key for level in LEVELS} == {DOWN}


def test_a_review_of_a_puzzle_wants_the_goal_at_once():
    observation = sight_of([[1024, 1024, 0, 0], [0] * 4, [0] * 4, [0, 0, 0, 2]])
    assert judge(observation, DOWN).grade == "inaccuracy"
