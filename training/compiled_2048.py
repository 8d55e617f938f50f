"""The 4x4 board in compiled code, and the file of a network, for both trainings of 2048.

A board here is an integer with four bits for each square, row by row from the low end.
The directions 0 to 3 are left, right, up and down.
"""

import json
import zlib

import numpy as np
from numba import njit

LONGEST_GAME = 40_000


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
def with_new_tile(board: int, chance_of_four: float) -> int:
    power = 2 if np.random.random() < chance_of_four else 1
    while True:
        shift = 4 * np.random.randint(16)
        if not board >> shift & 15:
            return board | power << shift


@njit
def spoiled(board: int, most_moves: int, chance_of_four: float) -> int:
    """After some random moves."""
    for _ in range(np.random.randint(most_moves + 1)):
        after, _scored = slide(board, np.random.randint(4))
        if after != board:
            board = with_new_tile(after, chance_of_four)
    return board


def packed(weights: np.ndarray, tables: np.ndarray, most_bytes: int) -> bytes:
    """The file that `games.twenty48.solver.network` reads, as finely rounded as will fit.

    Under zlib are a line of JSON, the low bytes of the int16 weights, and then their high bytes,
    which compress better apart.
    """
    unit = int(np.abs(weights).max() / np.iinfo(np.int16).max) + 1
    while True:
        header = json.dumps({"unit": unit, "tables": tables.tolist()})
        planes = np.round(weights / unit).astype("<i2").view(np.uint8).reshape(-1, 2).T
        file = zlib.compress(header.encode() + b"\n" + planes.tobytes())
        if len(file) <= most_bytes:
            print(f"{len(file):,} bytes, in units of {unit} points")
            return file
        unit += unit // 4 + 1
