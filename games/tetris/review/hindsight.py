"""Takes back the faults that what came next has shown to be none."""

from collections.abc import Sequence
from itertools import groupby

from games.core.review import FAULTS
from games.tetris.review.moves import JudgedPiece
from games.tetris.review.turns import Turn

# In pieces. A hole that stays open for longer was dug out, and was never a plan.
LONGEST_SETUP, LONGEST_WITH_A_HOLE, LONGEST_AFTER_A_MISDROP = 28, 14, 5
SHORTEST_COMBO = 4  # that is worth building for
LAST_PIECES = 4  # before the goal, when the stack that they leave no longer matters


def excuse_setups(moves: Sequence[JudgedPiece], turns: Sequence[Turn]) -> None:
    """A setup paid off if only strong clears followed it, and they left none of its holes."""
    pays = []
    for has_cleared, group in groupby(turns, lambda turn: turn.rows > 0):
        run = [*group]
        pays += [turn.is_strong or (has_cleared and len(run) >= SHORTEST_COMBO) for turn in run]
    for index, move in enumerate(moves):
        for later in range(index, min(index + _patience(move) + 1, len(moves))):
            if not move.loss or moves[later].undone or (turns[later].rows and not pays[later]):
                break
            if pays[later] and moves[later].holes[1] <= move.holes[0]:
                if move.grade in FAULTS:
                    move.paid_off = moves[later].number
                _excuse(move)


def excuse_the_finish(moves: Sequence[JudgedPiece]) -> None:
    """For a game that reached its goal."""
    for move in moves[-LAST_PIECES:]:
        if move.loss:
            _excuse(move)


def _patience(move: JudgedPiece) -> int:
    if move.reason == "misdrop":
        return LONGEST_AFTER_A_MISDROP
    return LONGEST_WITH_A_HOLE if move.holes[1] > move.holes[0] else LONGEST_SETUP


def _excuse(move: JudgedPiece) -> None:
    move.loss = move.cost = 0
    move.grade, move.reason, move.blame = "good", None, None
