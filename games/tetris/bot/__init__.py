"""The computer at Tetris: a beam search for where a piece goes, and the keys to get it there."""

from games.core.thinking import Thinking
from games.tetris.bot.brain import TetrisBrain
from games.tetris.bot.eyes import TetrisEyes, TetrisSight

THINKING = Thinking(TetrisSight, TetrisEyes(), TetrisBrain)
