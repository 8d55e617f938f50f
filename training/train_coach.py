"""Train the network by which the coach judges 2048 on the 4x4 board, and write its weights.

    pip install -r training/requirements.txt
    python -m training.train_coach --moves 400_000_000 --seed 1 games/twenty48/solver/coach.bin

That made the shipped file, in two minutes on one core.

It learns the score still to come for the player of `games/twenty48/review/playouts.py`, who keeps
the top left corner and often slides without thinking. The method is TD(lambda).
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numba import njit

from games.twenty48.corner import HOMES, PULL, squares_from
from games.twenty48.solver.coach import CARELESS_SHARE
from training.compiled_2048 import LONGEST_GAME, packed, slide, spoiled, with_new_tile

_GRID = np.arange(16).reshape(4, 4)
_BLOCKS = [_GRID[r : r + 2, c : c + 2].ravel() for r in range(3) for c in range(3)]
PLACEMENTS = np.array([*_GRID, *_GRID.T, *_BLOCKS])  # no symmetry, since home has none
FEATURES = len(PLACEMENTS)
VIEWS = np.array([squares_from(home) for home in HOMES])
PULLS = np.array(PULL)
LARGEST_FILE = 600_000

CHANCE_OF_FOUR = 0.15  # between classic and standard
TRACE_DECAY = 0.5
RATES = (0.2, 0.1, 0.05, 0.02, 0.008)
DOWN = 3
LAST_RESORT, LAST_BUT_ONE = 1e8, 1e7  # points that a slide is marked down by
# People are both less tidy and more successful than this player, so most games begin elsewhere.
SHARE_OF_SPOILED_STARTS = 0.4
SHARE_OF_RAISED_STARTS = 0.2
MOST_SPOILING_MOVES = 12
LARGEST_POWER = 14


@njit
def largest(board: int) -> int:
    power = 0
    for shift in range(0, 64, 4):
        power = max(power, board >> shift & 15)
    return power


@njit
def turned_home(board: int) -> int:
    best, most_pull = 0, 0
    for home in range(len(VIEWS)):
        turned, pull = 0, 0
        for square in range(16):
            power = board >> 4 * VIEWS[home, square] & 15
            turned |= power << 4 * square
            pull += PULLS[square] * (power > 0) << power
        if pull > most_pull:
            best, most_pull = turned, pull
    return best


@njit
def raised(board: int) -> int:
    """With its large tiles doubled."""
    least = np.random.randint(6, 11)
    for shift in range(0, 64, 4):
        if least <= board >> shift & 15 < LARGEST_POWER:
            board += 1 << shift
    return board


@njit(inline="always")
def weight_index(board: int, feature: int) -> int:
    index = feature
    for place in range(4):
        index = index << 4 | board >> 4 * PLACEMENTS[feature, place] & 15
    return np.uint64(index)


@njit(fastmath=True)
def value(weights: np.ndarray, board: int) -> float:
    total = np.float32(0)
    for feature in range(FEATURES):
        total += weights[weight_index(board, feature)]
    return total


@njit
def play(weights: np.ndarray, board: int, boards: np.ndarray, points: np.ndarray) -> int:
    """Notes each slid board and what its move scored. Returns how many moves."""
    for move in range(LONGEST_GAME):
        is_careless, top, best = np.random.random() < CARELESS_SHARE, largest(board), -np.inf
        for direction in range(4):
            after, scored = slide(board, direction)
            if after == board:
                continue
            worth = np.random.random() if is_careless else scored + value(weights, after)
            worth -= LAST_RESORT * (direction == DOWN)
            worth -= LAST_BUT_ONE * (board & 15 == top > after & 15)
            if worth > best:
                best, boards[move], points[move] = worth, after, scored
        if best == -np.inf:
            return move
        board = with_new_tile(boards[move], CHANCE_OF_FOUR)
    return LONGEST_GAME


@njit(fastmath=True)
def learn(weights: np.ndarray, boards: np.ndarray, points: np.ndarray, rate: float) -> None:
    target = 0.0
    for move in range(len(boards) - 1, -1, -1):
        board = boards[move]
        step = rate * (target - value(weights, board)) / FEATURES
        for feature in range(FEATURES):
            weights[weight_index(board, feature)] += step
        target = points[move] + TRACE_DECAY * target + (1 - TRACE_DECAY) * value(weights, board)


@njit
def train(weights: np.ndarray, moves: int, rate: float, seed: int) -> float:
    """Returns the mean score of the games that were played from the start."""
    np.random.seed(seed)
    boards = np.zeros(LONGEST_GAME, np.int64)
    points = np.zeros(LONGEST_GAME, np.int64)
    length = whole_games = total_score = 0
    while moves > 0:
        luck = np.random.random()
        is_whole = not length or luck > SHARE_OF_RAISED_STARTS + SHARE_OF_SPOILED_STARTS
        earlier = (
            with_new_tile(0, CHANCE_OF_FOUR) if is_whole else boards[np.random.randint(length)]
        )
        start = with_new_tile(earlier, CHANCE_OF_FOUR)
        if not is_whole and luck < SHARE_OF_RAISED_STARTS:
            start = raised(start)
        elif not is_whole:
            start = turned_home(spoiled(start, MOST_SPOILING_MOVES, CHANCE_OF_FOUR))
        length = play(weights, start, boards, points)
        whole_games += is_whole
        total_score += is_whole * points[:length].sum()
        learn(weights, boards[:length], points[:length], rate)
        moves -= length
    return total_score / whole_games


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the coach's network for 2048.")
    parser.add_argument("output", type=Path)
    parser.add_argument("--moves", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    weights = np.zeros(FEATURES * 16**4, np.float32)
    for stage, rate in enumerate(RATES):
        seed = options.seed * len(RATES) + stage
        score = train(weights, options.moves // len(RATES), rate, seed)
        print(f"rate {rate}: mean {score:,.0f}, {time.process_time():.0f} s", flush=True)
    options.output.write_bytes(packed(weights, PLACEMENTS[:, None], LARGEST_FILE))


if __name__ == "__main__":
    main()
