"""Deals one try at a drill, with pieces by which its goal can be met."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from games.core.exercise import Drill, Exercise
from games.tetris.bot.bits import from_rows, full_rows, height_of, shadow_of, to_cells
from games.tetris.bot.goals import holes
from games.tetris.bot.landings import landings
from games.tetris.bot.solver import Solver, TooLargeError
from games.tetris.fumen.reader import with_piece
from games.tetris.pieces import KINDS
from games.tetris.well import EMPTY_ROW

SHUFFLES = 150  # before it looks for an order piece by piece
POSITIONS_FOR_A_SHUFFLE = 250


def deal_drill(drill: Drill, chance: Random) -> Exercise | None:
    """None if it finds no such pieces."""
    exercise, goal = drill.exercise, drill.exercise.goal
    if goal.has_chance:
        return _with(exercise, seed=chance.randbytes(10).hex())
    if "finesse" in goal.rules:
        return _on_random_places(exercise, _shuffled(drill, chance), chance)
    well, hold = from_rows(exercise.options.get("board", [])), exercise.options.get("hold", "")
    if given := exercise.options.get("queue"):
        if any(_solves(solver, well, hold + given) for solver in Solver.in_turn(goal)):
            return exercise
        exercise, hold = _with(exercise, hold=""), ""
    # All shuffles of an outline share one search, since they meet the same few wells.
    shared = goal.outline and Solver.in_turn(goal)[0]
    for _ in range(SHUFFLES):
        queue = _shuffled(drill, chance)[: goal.turns + (not hold)]
        if _solves(shared or Solver(goal, POSITIONS_FOR_A_SHUFFLE), well, hold + queue):
            return _with(exercise, queue=queue)
    orders = (solver.order(well, _shuffled(drill, chance)) for solver in Solver.in_turn(goal))
    return next((_with(exercise, queue=order) for order in orders if order), None)


def _solves(solver: Solver, well: int, pieces: str) -> bool:
    with suppress(TooLargeError):
        return solver.count(well, pieces, 1) > 0
    return False


def _shuffled(drill: Drill, chance: Random) -> str:
    return "".join(piece for bag in drill.bags for piece in chance.sample(bag, len(bag)))


def _with(exercise: Exercise, **options: str) -> Exercise:
    return replace(exercise, options=exercise.options | options)


def _on_random_places(exercise: Exercise, queue: str, chance: Random) -> Exercise:
    """Each is reached by a plain drop, clears no row, and leaves as few holes as it can."""
    well, outline = 0, [EMPTY_ROW] * 4 * len(queue)
    for piece in queue:
        places = [cells for cells, _ in landings(well, KINDS.index(piece), is_heavy=False)]
        drops = [e for e in places if not (e & shadow_of(well) or full_rows(well | e))]
        fewest = min(holes(well | each) for each in drops)
        well |= (cells := chance.choice([e for e in drops if holes(well | e) == fewest]))
        outline = with_piece(outline, piece, to_cells(cells, len(outline)))
    goal = replace(exercise.goal, outline=tuple(outline[-height_of(well) :]))
    return replace(_with(exercise, queue=queue), goal=goal)
