"""Train the n-tuple network that plays 2048 on the 4x4 board, and write its weights.

    pip install -r training/requirements.txt
    python training/train_2048.py --moves 600_000_000 --seed 1 games/twenty48/solver/weights.bin

That made the shipped file, in ten minutes on one core.

The network learns, by playing itself at standard odds, the score still to come from a board that
has slid and has yet to get its new tile. The method is TD(lambda) and then temporal coherence,
after Szubert and Jaśkowski (2014) and Jaśkowski (2018).

A board here is an integer with four bits for each square, row by row from the low end.
"""

import argparse
import json
import time
import zlib
from pathlib import Path

import numpy as np
from numba import njit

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
LONGEST_GAME = 40_000
# The network also judges people, so it must know the untidy boards that its own play avoids.
SHARE_OF_SPOILED_STARTS = 0.6
MOST_SPOILING_MOVES = 24


def placements() -> np.ndarray:
    """The squares of each shape, in each of the board's eight symmetries."""
    grid = np.arange(16).reshape(4, 4)
    views = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    return np.array([view[list(shape)] for shape in SHAPES for view in views])


def slid_rows() -> tuple[np.ndarray, np.ndarray]:
    """What each row becomes, and what it scores, towards its low end and towards its high end."""
    rows, points = np.zeros((2, 2, 16**4), np.int64)
    for row in range(16**4):
        for side, shifts in enumerate(((0, 4, 8, 12), (12, 8, 4, 0))):
            waiting = [power for shift in shifts if (power := row >> shift & 15)]
            for shift in shifts:
                power = waiting.pop(0) if waiting else 0
                if waiting and waiting[0] == power < 15:
                    power = waiting.pop(0) + 1
                    points[side, row] += 2**power
                rows[side, row] |= power << shift
    return rows, points


PLACEMENTS = placements()
FEATURES = len(PLACEMENTS)
SLID_ROWS, ROW_POINTS = slid_rows()


@njit
def transposed(board: int) -> int:
    swapped = (board ^ board >> 12) & 0x0000F0F00000F0F0
    board ^= swapped | swapped << 12
    swapped = (board ^ board >> 24) & 0x00000000FF00FF00
    return board ^ (swapped | swapped << 24)


@njit
def slide(board: int, direction: int) -> tuple[int, int]:
    is_vertical, side = direction >> 1, direction & 1
    lines = transposed(board) if is_vertical else board
    after = points = 0
    for shift in range(0, 64, 16):
        line = lines >> shift & 0xFFFF
        after |= SLID_ROWS[side, line] << shift
        points += ROW_POINTS[side, line]
    return transposed(after) if is_vertical else after, points


@njit
def with_new_tile(board: int) -> int:
    power = 2 if np.random.random() < CHANCE_OF_FOUR else 1
    while True:
        shift = 4 * np.random.randint(16)
        if not board >> shift & 15:
            return board | power << shift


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
        board = with_new_tile(boards[move])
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
def spoiled(board: int) -> int:
    for _ in range(np.random.randint(MOST_SPOILING_MOVES + 1)):
        after, _scored = slide(board, np.random.randint(4))
        if after != board:
            board = with_new_tile(after)
    return board


@njit
def train(weights: np.ndarray, errors: np.ndarray, moves: int, coherent: bool, seed: int) -> float:
    """Returns the mean score of the games that were played from the start."""
    np.random.seed(seed)
    boards = np.zeros(LONGEST_GAME, np.int64)
    points = np.zeros(LONGEST_GAME, np.int64)
    length = whole_games = total_score = 0
    while moves > 0:
        if length and np.random.random() < SHARE_OF_SPOILED_STARTS:
            start = spoiled(with_new_tile(boards[np.random.randint(length)]))
            length = play(weights, start, boards, points)
        else:
            length = play(weights, with_new_tile(with_new_tile(0)), boards, points)
            whole_games += 1
            total_score += points[:length].sum()
        learn(weights, errors, boards[:length], points[:length], coherent)
        moves -= length
    return total_score / whole_games


def packed(weights: np.ndarray) -> bytes:
    """The file that `games.twenty48.solver.network` reads, as finely rounded as will fit.

    Under zlib are a line of JSON, the low bytes of the int16 weights, and then their high bytes,
    which compress better apart.
    """
    tables = PLACEMENTS.reshape(len(SHAPES), -1, SHAPE_SQUARES).tolist()
    unit = int(np.abs(weights).max() / np.iinfo(np.int16).max) + 1
    while True:
        header = json.dumps({"unit": unit, "tables": tables})
        planes = np.round(weights / unit).astype("<i2").view(np.uint8).reshape(-1, 2).T
        file = zlib.compress(header.encode() + b"\n" + planes.tobytes())
        if len(file) <= LARGEST_FILE:
            print(f"{len(file):,} bytes, in units of {unit} points")
            return file
        unit += unit // 4 + 1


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
    options.output.write_bytes(packed(weights))


if __name__ == "__main__":
    main()
