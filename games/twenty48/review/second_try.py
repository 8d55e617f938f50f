"""A turning point as an exercise."""

from games.core.exercise import BETTER_MOVE, SOLVED, Exercise, ExerciseMatch
from games.core.review import CLEARLY_BETTER, LEAST_FAULT
from games.core.setup import Goal
from games.twenty48 import board
from games.twenty48.corner import is_cornered
from games.twenty48.game import Twenty48
from games.twenty48.goals import SURVIVE, Twenty48Referee
from games.twenty48.review.moves import JudgedSlide
from games.twenty48.review.playouts import SLIDES
from games.twenty48.rules import CLASSIC, STANDARD
from games.twenty48.setup import Twenty48Setup
from games.twenty48.solver.observation import Twenty48Observation, Twenty48Observer
from games.twenty48.solver.planner import Twenty48Planner

DEALS_TRIED = 3


def one_better_slide(seen: Twenty48Observation, judged: JudgedSlide) -> Exercise:
    """For the boards that the coach does not know."""
    losses = {key: 1 - value for key, value in judged.values.items()}
    good = tuple(key for key, loss in losses.items() if loss < LEAST_FAULT)
    better = tuple(key for key, loss in losses.items() if loss < CLEARLY_BETTER * judged.loss)
    goal = Goal(BETTER_MOVE, played=judged.code, solution=(judged.best,), good=good, better=better)
    mode = "cascade" if seen.merges_chain else "classic"
    return Exercise("2048", mode, {"board": _rows(seen)}, goal)


def playing_on(seen: Twenty48Observation, played: int, planner: Twenty48Planner) -> Exercise | None:
    """With new tiles on which the hints reach the goal. None if they do not."""
    is_classic = seen.chance_of_four == CLASSIC.chance_of_four
    mode, rules = ("classic", CLASSIC) if is_classic else ("standard", STANDARD)
    for own_rules in [("corner",)] * is_cornered(seen.cells, seen.size) + [()]:
        goal = Goal(SURVIVE, SLIDES, SLIDES, own_rules, has_chance=True, played=played)
        for deal in range(DEALS_TRIED):
            setup = Twenty48Setup("", f"again {deal}", goal=goal, board=_rows(seen))
            game = Twenty48(rules, setup)
            if _do_hints_solve(ExerciseMatch(setup, [game], Twenty48Referee(goal, game)), planner):
                return Exercise("2048", mode, {"board": setup.board, "seed": setup.seed}, goal)
    return None


def _do_hints_solve(match: ExerciseMatch, planner: Twenty48Planner) -> bool:
    while not match.finished:
        hint = planner.solve(Twenty48Observer().observe(match.games[0], 0), match.goal)
        if not (hint.keys and match.press(0, hint.keys[0])):
            return False
    return match.ending == SOLVED


def _rows(seen: Twenty48Observation) -> list[list[int]]:
    return [list(row) for row in board.to_rows(seen.cells, seen.size)]
