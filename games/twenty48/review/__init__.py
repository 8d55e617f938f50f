"""The review of a game of 2048."""

from games.core.review import ReviewMethod
from games.twenty48.review.moves import JudgedSlide, PlayedSlide
from games.twenty48.review.reviewer import Twenty48Reviewer
from games.twenty48.review.tracker import Twenty48Tracker

REVIEW = ReviewMethod(
    Twenty48Tracker,
    Twenty48Reviewer,
    PlayedSlide,
    JudgedSlide,
    moves_per_job=10,
    judging_share=0.6,
)
