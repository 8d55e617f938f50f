"""An exercise: a position with a goal and a number of turns."""

from abc import ABC, abstractmethod
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from games.core import keys
from games.core.game import Game
from games.core.match import Match
from games.core.setup import Goal, Setup

BETTER_MOVE = "better_move"  # the goal of trying a turning point again
SOLVED, LEFT = "solved", "left"
POSITION = "position"  # in place of an id, for a position that has no goal


class Exercise(Struct, omit_defaults=True):
    """Where an exercise begins, and what it asks for."""

    game: str
    mode: str
    options: dict[str, Any]  # practice fields
    goal: Goal


class Drill(Struct):
    """An exercise that is dealt afresh for each try."""

    exercise: Exercise
    bags: tuple[str, ...] = ()  # each is shuffled into the queue, unless the exercise has one

    def shuffled(self) -> "Drill":
        """Without the pieces that its exercise gives."""
        options = self.exercise.options | {"queue": "", "hold": ""}
        return replace(self, exercise=replace(self.exercise, options=options))


class Referee(ABC):
    """Follows one game toward a goal. Each title has its own."""

    def __init__(self, goal: Goal) -> None:
        self.goal = goal
        self.done = goal.done
        self.outline = goal.outline
        self.slip: str | None = None  # the first thing that went wrong without ending the try

    @abstractmethod
    def after_turn(self) -> str | None:
        """Count the turn that has just ended. Returns a word for a fault that ends the try."""


class BetterMoveReferee(Referee):
    """Compares one move with those that a review has graded."""

    def __init__(self, goal: Goal, game: Game) -> None:
        super().__init__(goal)
        self._game = game

    def after_turn(self) -> str | None:
        goal, move = self.goal, self._game.last_move
        if move in goal.good:
            self.done = goal.amount
            return None
        return "same" if move == goal.played else "better" if move in goal.better else "no_better"


class ExerciseMatch(Match[Any]):
    """One game of an ordinary mode, which ends when its goal is met or its turns are spent."""

    def __init__(self, setup: Setup, games: list[Any], referee: Referee) -> None:
        super().__init__(setup, games)
        self.goal = referee.goal
        self.turns_left = self.goal.turns
        self.ending: str | None = None  # SOLVED, or a word for what went wrong
        self.is_touched = False  # by any key but the one that starts a game
        self._referee = referee

    @property
    def remaining_goal(self) -> Goal:
        referee = self._referee
        return replace(self.goal, turns=self.turns_left, done=referee.done, outline=referee.outline)

    def press(self, seat: int, key: int) -> bool:
        code = key & keys.KEY_BITS
        if code == keys.WITHDRAW and not self.finished:
            self.ending = LEFT
            self._after_change(seat)
            return True
        has_acted = code != keys.UNDO and super().press(seat, key)
        self.is_touched |= has_acted and code != keys.ENTER
        return has_acted

    def _after_change(self, seat: int) -> None:
        game = self.games[0]
        if game.turns > self.goal.turns - self.turns_left:
            self.turns_left -= 1
            self.ending = self._referee.after_turn() or self._ending_by_goal()
        if game.finished and not self.ending:
            self.ending = "stuck"
        if self.ending:
            game.end("won" if self.ending == SOLVED else "over")
        super()._after_change(seat)

    def _ending_by_goal(self) -> str | None:
        if self._referee.done >= self.goal.amount:
            return SOLVED
        return None if self.turns_left else self._referee.slip or "out_of_turns"
