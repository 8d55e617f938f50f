"""An exercise: a position with a goal and a number of turns."""

from typing import Any

from msgspec import Struct

from games.core import keys
from games.core.match import Match
from games.core.setup import Goal, Setup

BETTER_MOVE = "better_move"  # the goal of trying a turning point again
SOLVED = "solved"


class Exercise(Struct, omit_defaults=True):
    """Where an exercise begins, and what it asks for."""

    game: str
    mode: str
    options: dict[str, Any]  # practice fields
    goal: Goal


class ExerciseMatch(Match[Any]):
    """One game of an ordinary mode, which ends when its goal is met or cannot be."""

    def __init__(self, setup: Setup, goal: Goal, games: list[Any]) -> None:
        super().__init__(setup, games)
        self.goal = goal
        self.moves: list[int] = []
        self.outcome: str | None = None  # SOLVED, or a word for what went wrong

    @property
    def turns_left(self) -> int:
        return len(self.goal.solution) - len(self.moves)

    def press(self, seat: int, key: int) -> bool:
        return key & keys.KEY_BITS != keys.UNDO and super().press(seat, key)

    def _after_change(self, seat: int) -> None:
        game = self.games[0]
        if game.turns > len(self.moves):
            self.moves.append(game.last_move)
            self.outcome = _compare(self.goal, game.last_move)
        elif game.finished:
            self.outcome = "stuck"
        if self.outcome:
            game.end("won" if self.outcome == SOLVED else "over")
        super()._after_change(seat)


def _compare(goal: Goal, move: int) -> str:
    if move in goal.good:
        return SOLVED
    return "same" if move == goal.played else "better" if move in goal.better else "no_better"
