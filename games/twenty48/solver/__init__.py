"""The computer's judgement of 2048: it plays, hints and reviews."""

from games.core.engine import Engine, ReviewMethod
from games.twenty48.board import DIRECTIONS
from games.twenty48.solver.observation import Twenty48Observation, Twenty48Observer
from games.twenty48.solver.planner import Twenty48Planner
from games.twenty48.solver.reviewer import Twenty48Reviewer, accuracy, is_rough

ENGINE = Engine(
    Twenty48Observation,
    Twenty48Observer(),
    make_planner=Twenty48Planner,
    review_method=ReviewMethod(Twenty48Reviewer, DIRECTIONS, accuracy, is_rough),
)
