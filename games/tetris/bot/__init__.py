"""The computer at Tetris: a beam search for where a piece goes, and the keys to get it there."""

from collections.abc import Callable

from games.core.thinking import Brain, Thinking
from games.tetris.bot.eyes import TetrisEyes, TetrisSight


def _make_brain(read: Callable[[str], bytes]) -> Brain:
    from games.tetris.bot.brain import TetrisBrain  # only a process that thinks builds its tables

    return TetrisBrain(read)


THINKING = Thinking(TetrisSight, TetrisEyes(), _make_brain)
