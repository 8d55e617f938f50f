"""Grades slides by the share of the expected future that they gave up."""

from collections.abc import Callable

from games.core.exercise import BETTER_MOVE, Exercise
from games.core.review import CLEARLY_BETTER, FAULTS, LEAST_FAULT, grade_of
from games.core.setup import Goal
from games.twenty48 import board
from games.twenty48.review.moves import JudgedSlide, PlayedSlide
from games.twenty48.review.reasons import reason_for
from games.twenty48.solver.network import Network, load_network
from games.twenty48.solver.observation import Twenty48Observation
from games.twenty48.solver.planner import HINT_WIDTHS
from games.twenty48.solver.search import Search, Widths, search_for

WIDTHS = {3: (16, 4), 4: (32,), 5: (24,), 6: (16,), 7: (12,), 8: (10,)}  # by size
WIDTHS_IN_DANGER = (10, 6)  # for the network on a crowded board, where games are lost
PUZZLE_EXPONENT = 0.2  # makes a puzzle's worths such that one move more is an inaccuracy
BAD_LUCK = 0.8  # a new tile that leaves less than this share of what could be expected


class Twenty48Reviewer:
    """Judges one slide."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._network = load_network(read)

    def judge(self, move: PlayedSlide) -> JudgedSlide:
        """What looks like a fault gets the hint's own search, so that the two never disagree."""
        seen = move.observation
        is_in_danger = seen.is_crowded and Network.knows(seen)
        judged = self._judge(move, WIDTHS_IN_DANGER if is_in_danger else WIDTHS[seen.size])
        if judged.grade in FAULTS and WIDTHS[seen.size] != HINT_WIDTHS[seen.size]:
            judged = self._judge(move, HINT_WIDTHS[seen.size])
        if judged.grade in FAULTS:
            played, better = _slide(seen, judged.code), _slide(seen, judged.best)
            judged.reason = reason_for(seen, played, better)
            judged.board = board.to_rows(played.cells, seen.size)
            judged.best_board = board.to_rows(better.cells, seen.size)
        return judged

    def exercise(self, move: PlayedSlide, judgement: JudgedSlide) -> Exercise:
        seen, values = move.observation, judgement.values
        good = tuple(key for key, value in values.items() if 1 - value < LEAST_FAULT)
        better = tuple(
            key for key, value in values.items() if 1 - value < CLEARLY_BETTER * judgement.loss
        )
        return Exercise(
            "2048",
            "cascade" if seen.merges_chain else "classic",
            {"board": [list(row) for row in board.to_rows(seen.cells, seen.size)]},
            Goal(
                BETTER_MOVE, played=move.key, solution=(judgement.best,), good=good, better=better
            ),
        )

    def _judge(self, move: PlayedSlide, widths: Widths) -> JudgedSlide:
        seen, key = move.observation, move.key
        search = search_for(seen, self._network, widths)
        worths = search.worths()
        if key not in worths:
            worths[key] = search.worth_of_waiting()
        best = max(worths, key=lambda each: (worths[each], each == key))
        exponent = PUZZLE_EXPONENT if seen.is_puzzle else 1
        values = {
            each: round((worth / worths[best]) ** exponent, 4) if worths[best] else 1.0
            for each, worth in worths.items()
        }
        loss = round(1 - values[key], 4)
        ahead = min(1.0, worths[best] / search.evaluator.at_start) ** exponent
        return JudgedSlide(
            code=key,
            best=best,
            values=values,
            loss=loss,
            grade="best" if best == key else grade_of(loss),
            outlook=round(min(1.0, worths[key] / search.evaluator.at_start) ** exponent, 3),
            cost=round(loss * ahead, 4),
            unlucky=loss < LEAST_FAULT and _is_unlucky(move, search, worths[key], exponent),
        )


def _is_unlucky(move: PlayedSlide, search: Search, expected: float, exponent: float) -> bool:
    slide = _slide(move.observation, move.key)
    if move.observation.final_tile in slide.made or not expected:
        return False
    worth = sum(slide.made) * search.evaluator.worth_of_a_point + search.worth_with_tile(move.after)
    return bool((worth / expected) ** exponent < BAD_LUCK)


def _slide(seen: Twenty48Observation, key: int) -> board.Slide:
    return board.slide(seen.cells, seen.size, key, seen.merges_chain)
