"""Train the n-tuple network that plays 2048 on the 4x4 board, and write its weights.

    pip install -r training/requirements.txt
    python -m training.train_2048 --moves 600_000_000 --seed 1 games/twenty48/solver/weights.bin

That made the shipped file, in ten minutes on one core.

The network learns, by playing itself at standard odds, the score still to come from a board that
has slid and has yet to get its new tile. The method is TD(lambda) and then temporal coherence,
after Szubert and Jaśkowski (2014) and Jaśkowski (2018).
"""

import argparse
import time
from pathlib import Path

import numpy as np
from numba import njit

from training.compiled_2048 import LONGEST_GAME, packed, slide, spoiled, with_new_tile

SHAPES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9), (0, 1, 2, 5, 6))
SHAPE_SQUARES = 5
TABLE_SIZE = 16**SHAPE_SQUARES
LARGEST_FILE = 2_900_000

CHANCE_OF_FOUR = 0.1
TRACE_DECAY = 0.5
PLAIN_RATE = 0.1
COHERENT_RATE = 0.7
STAGES = 20
PLAIN_STAGES = 5
# The network also judges people, so it must know the untidy boards that its own play avoids.
SHARE_OF_SPOILED_STARTS = 0.6
MOST_SPOILING_MOVES = 24


def placements() -> np.ndarray:
    """The squares of each shape, in each of the board's eight symmetries."""
    grid = np.arange(16).reshape(4, 4)
    views = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    return np.array([view[list(shape)] for shape in SHAPES for view in views])


PLACEMENTS = placements()
FEATURES = len(PLACEMENTS)


@njit(inline="always")
def weight_index(board: int, feature: int) -> int:
    index = feature // 8
    for place in range(SHAPE_SQUARES):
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
    """Play greedily, noting each slid board and what its move scored. Returns how many moves."""
    for move in range(LONGEST_GAME):
        best = -np.inf
        for direction in range(4):
            after, scored = slide(board, direction)
            worth = scored + value(weights, after) if after != board else -np.inf
            if worth > best:
                best, boards[move], points[move] = worth, after, scored
        if best == -np.inf:
            return move
        board = with_new_tile(boards[move], CHANCE_OF_FOUR)
    return LONGEST_GAME


@njit(fastmath=True)
def learn(
    weights: np.ndarray, errors: np.ndarray, boards: np.ndarray, points: np.ndarray, coherent: bool
) -> None:
    """Go back through a game, drawing each board's value towards what came after it.

    With coherence, a weight learns more slowly the more its past errors have cancelled out.
    """
    target = 0.0
    for move in range(len(boards) - 1, -1, -1):
        board = boards[move]
        error = (target - value(weights, board)) / FEATURES
        for feature in range(FEATURES):
            index = weight_index(board, feature)
            if coherent:
                net, gross = errors[index, 0], errors[index, 1]
                weights[index] += COHERENT_RATE * error * (abs(net) / gross if gross else 1.0)
                errors[index, 0], errors[index, 1] = net + error, gross + abs(error)
            else:
                weights[index] += PLAIN_RATE * error
        target = points[move] + TRACE_DECAY * target + (1 - TRACE_DECAY) * value(weights, board)


@njit
def train(weights: np.ndarray, errors: np.ndarray, moves: int, coherent: bool, seed: int) -> float:
    """Returns the mean score of the games that were played from the start."""
    np.random.seed(seed)
    boards = np.zeros(LONGEST_GAME, np.int64)
    points = np.zeros(LONGEST_GAME, np.int64)
    length = whole_games = total_score = 0
    while moves > 0:
        if length and np.random.random() < SHARE_OF_SPOILED_STARTS:
            start = with_new_tile(boards[np.random.randint(length)], CHANCE_OF_FOUR)
            start = spoiled(start, MOST_SPOILING_MOVES, CHANCE_OF_FOUR)
            length = play(weights, start, boards, points)
        else:
            start = with_new_tile(with_new_tile(0, CHANCE_OF_FOUR), CHANCE_OF_FOUR)
            length = play(weights, start, boards, points)
            whole_games += 1
            total_score += points[:length].sum()
        learn(weights, errors, boards[:length], points[:length], coherent)
        moves -= length
    return total_score / whole_games


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network that plays 2048.")
    parser.add_argument("output", type=Path)
    parser.add_argument("--moves", type=int, required=True)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    weights = np.zeros(len(SHAPES) * TABLE_SIZE, np.float32)
    errors = np.zeros((len(weights), 2), np.float32)
    for stage in range(STAGES):
        coherent = stage >= PLAIN_STAGES
        seed = options.seed * STAGES + stage
        score = train(weights, errors, options.moves // STAGES, coherent, seed)
        print(f"{stage + 1}/{STAGES}: mean {score:,.0f}, {time.process_time():.0f} s", flush=True)
    tables = PLACEMENTS.reshape(len(SHAPES), -1, SHAPE_SQUARES)
    options.output.write_bytes(packed(weights, tables, LARGEST_FILE))


if __name__ == "__main__":
    main()
