"""Grades slides by the share of the expected future that they gave up."""

from collections.abc import Callable

from msgspec import UNSET

from games.core.exercise import Exercise
from games.core.review import FAULTS, LEAST_FAULT, grade_of
from games.twenty48 import board
from games.twenty48.corner import home_of, turned
from games.twenty48.review.moves import Evidence, JudgedSlide, PlayedSlide
from games.twenty48.review.playouts import SLIDES, Playouts
from games.twenty48.review.reasons import reason_for
from games.twenty48.review.second_try import one_better_slide, playing_on
from games.twenty48.solver.coach import COACH_FILE, is_coached
from games.twenty48.solver.network import load_network
from games.twenty48.solver.observation import Twenty48Observation
from games.twenty48.solver.planner import Twenty48Planner
from games.twenty48.solver.search import Search

WIDTHS = {3: (16, 4), 4: (32,), 5: (24,), 6: (16,), 7: (12,), 8: (10,)}  # the solver's, by size
PUZZLE_EXPONENT = 0.2  # makes a puzzle's worths such that one move more is an inaccuracy
BAD_LUCK = 0.7  # a new tile that leaves less than this share of what could be expected
FIRST_RUNS, RUNS = 25, 100
LEAST_PROMISING_LOSS = 0.08  # after the first runs
LEAST_TURNING_LOSS = 0.18
FEWEST_EXTRA_MISHAPS = 10  # in all runs
PLAIN_REASONS = ("stuck", "corner", "exposed", "chain", "trapped")


class Twenty48Reviewer:
    """Judges one slide."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._planner = Twenty48Planner(read)
        self._coach = load_network(read, COACH_FILE)

    def judge(self, move: PlayedSlide) -> JudgedSlide:
        """Whatever is called a fault has had the hint's own search, so the two never disagree."""
        seen, planner = move.observation, self._planner
        solver = planner.solvers_search(seen, WIDTHS[seen.size])
        if not is_coached(seen):
            judged = _judge(move, solver)
            return _judge(move, planner.hints_search(seen)) if judged.grade in FAULTS else judged
        judged = _judge(move, planner.hints_search(seen))
        judged.home = home_of(seen.cells)
        if judged.loss:
            # Until it has been played out, a slide that a strong player can make good is no fault.
            worths = solver.worths()
            by_solver = 1 - worths[move.key] / (max(worths.values()) or 1)
            _set_loss(judged, seen, min(judged.loss, by_solver))
        return judged

    def examine(
        self, move: PlayedSlide, judged: JudgedSlide
    ) -> tuple[JudgedSlide, Exercise | None]:
        seen = move.observation
        if judged.home is None:
            return judged, one_better_slide(seen, judged)
        slides = (_slide(seen, key) for key in (judged.code, judged.best))
        own, better = (Playouts(turned(e.cells, judged.home), sum(e.made)) for e in slides)
        for runs in (FIRST_RUNS, RUNS):
            for each in (own, better):
                each.run_up_to(runs, self._coach, seen.chance_of_four)
            loss = max(1 - own.worth / (better.worth or 1), 0)
            if loss < LEAST_PROMISING_LOSS:
                break
        _set_loss(judged, seen, loss)
        if loss < LEAST_TURNING_LOSS or not (evidence := _evidence(own, better)):
            return judged, None
        judged.evidence = evidence
        if judged.reason not in PLAIN_REASONS:
            judged.reason = "crowding" if evidence.is_fatal else "loose"
        return judged, playing_on(seen, judged.code, self._planner)


def _judge(move: PlayedSlide, search: Search) -> JudgedSlide:
    seen, key = move.observation, move.key
    worths = search.worths()
    if key not in worths:
        worths[key] = search.worth_of_waiting()
    best = search.best({key: worths[key]} | worths)  # so that it wins a tie
    exponent = PUZZLE_EXPONENT if seen.is_puzzle else 1

    def share(worth: float, whole: float) -> float:
        return round(float(min(1, worth / whole) ** exponent), 4) if whole else 1.0

    values = {each: share(worth, worths[best]) for each, worth in worths.items()}
    judged = JudgedSlide(
        code=key,
        best=best,
        values=values,
        doubt=round(1 - values[key], 4),
        home=None,
        loss=0,
        grade="best",
        cost=0,
        ahead=share(worths[best], search.evaluator.at_start),
        outlook=share(worths[key], search.evaluator.at_start),
    )
    _set_loss(judged, seen, judged.doubt)
    if judged.doubt < LEAST_FAULT and seen.final_tile not in (slide := _slide(seen, key)).made:
        points = sum(slide.made) * search.evaluator.worth_of_a_point
        judged.unlucky = share(points + search.worth_with_tile(move.after), worths[key]) < BAD_LUCK
    return judged


def _set_loss(judged: JudgedSlide, seen: Twenty48Observation, loss: float) -> None:
    """With all that follows from it."""
    judged.loss = loss = round(loss, 4)
    judged.values[judged.code] = round(1 - loss, 4)
    judged.cost = round(loss * judged.ahead, 4)
    judged.grade = "best" if judged.best == judged.code else grade_of(loss)
    judged.reason, judged.board, judged.best_board = None, UNSET, UNSET
    if judged.grade in FAULTS:
        played, better = _slide(seen, judged.code), _slide(seen, judged.best)
        judged.reason = reason_for(seen, played, better)
        judged.board = board.to_rows(played.cells, seen.size)
        judged.best_board = board.to_rows(better.cells, seen.size)


def _evidence(own: Playouts, better: Playouts) -> Evidence | None:
    """The mishap that sets the two furthest apart, if one clearly does."""
    found = max(
        Evidence(RUNS, SLIDES, True, own.ended, better.ended),
        Evidence(RUNS, SLIDES, False, own.off_corner, better.off_corner),
        key=lambda each: each.own - each.better,
    )
    return found if found.own - found.better >= FEWEST_EXTRA_MISHAPS else None


def _slide(seen: Twenty48Observation, key: int) -> board.Slide:
    return board.slide(seen.cells, seen.size, key, seen.merges_chain)
