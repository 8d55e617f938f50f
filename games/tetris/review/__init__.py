"""The review of a game of Tetris."""

from collections.abc import Callable

from games.core.review import Reviewer, ReviewMethod
from games.tetris.review.moves import JudgedPiece, PlayedPiece
from games.tetris.review.tracker import TetrisTracker


def _make_reviewer(read: Callable[[str], bytes]) -> Reviewer:
    # Only a process that thinks builds the bot's tables.
    from games.tetris.review.reviewer import TetrisReviewer

    return TetrisReviewer(read)


REVIEW = ReviewMethod(
    TetrisTracker,
    _make_reviewer,
    PlayedPiece,
    JudgedPiece,
    moves_per_job=4,
    judging_share=0.95,
)
