"""The computer's judgement of 2048: it plays, hints and reviews."""

from games.core.thinking import Reviewing, Thinking
from games.twenty48.board import DIRECTIONS
from games.twenty48.solver.brain import Twenty48Brain
from games.twenty48.solver.critic import Twenty48Critic, accuracy, is_rough
from games.twenty48.solver.sight import Twenty48Eyes, Twenty48Sight

THINKING = Thinking(
    Twenty48Sight,
    Twenty48Eyes(),
    make_brain=Twenty48Brain,
    reviewing=Reviewing(Twenty48Critic, DIRECTIONS, accuracy, is_rough),
)
