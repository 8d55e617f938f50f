"""The computer at 2048: it plays and hints."""

from games.core.engine import Engine
from games.twenty48.solver.observation import Twenty48Observation, Twenty48Observer
from games.twenty48.solver.planner import Twenty48Planner

ENGINE = Engine(Twenty48Observation, Twenty48Observer(), Twenty48Planner)
