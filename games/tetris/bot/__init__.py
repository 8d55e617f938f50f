"""The computer at Tetris: a beam search for where a piece goes, and the keys to get it there."""

from collections.abc import Callable

from games.core.engine import Engine, Planner
from games.tetris.bot.observation import TetrisObservation, TetrisObserver


def _make_planner(read: Callable[[str], bytes]) -> Planner:
    from games.tetris.bot.planner import (
        TetrisPlanner,  # only a process that thinks builds its tables
    )

    return TetrisPlanner(read)


ENGINE = Engine(TetrisObservation, TetrisObserver(), _make_planner)
