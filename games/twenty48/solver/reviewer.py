"""Grades moves by the share of the expected future that they gave up."""

from collections.abc import Callable, Sequence
from math import exp2
from statistics import fmean

from games.core.engine import Grade, Judgement
from games.twenty48.solver.network import Network, load_network
from games.twenty48.solver.observation import Twenty48Observation
from games.twenty48.solver.search import Search

WIDTHS = {3: (16, 4), 4: (32,), 5: (24,), 6: (16,), 7: (12,), 8: (10,)}  # by size
WIDTHS_IN_DANGER = (10, 6)  # for the network on a crowded board, where games are lost
GRADES: tuple[tuple[float, Grade], ...] = (
    (0.15, "blunder"),
    (0.05, "mistake"),
    (0.02, "inaccuracy"),
)
HALVING_LOSS = 0.015
LARGEST_COUNTED_LOSS = 0.25  # or one fatal move would decide the accuracy of a short game


class Twenty48Reviewer:
    """Grades one slide."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._network = load_network(read)

    def judge(self, observation: Twenty48Observation, key: int) -> Judgement:
        is_in_danger = observation.is_crowded and Network.knows(observation)
        widths = WIDTHS_IN_DANGER if is_in_danger else WIDTHS[observation.size]
        search = Search(observation, self._network, widths)
        worths = search.worths()
        if key not in worths:
            worths[key] = search.worth_of_waiting()
        best = max(worths, key=lambda each: (worths[each], each == key))
        loss = 1 - worths[key] / worths[best] if best != key else 0.0
        outlook = min(1.0, worths[key] / search.evaluator.at_start)
        return Judgement(key, best, loss, "best" if best == key else _grade(loss), outlook)


def accuracy(judgements: Sequence[Judgement]) -> float:
    """100 for a game that gave nothing up, and half as much for each step of mean loss."""
    if not judgements:
        return 100.0
    mean_loss = fmean(min(each.loss, LARGEST_COUNTED_LOSS) for each in judgements)
    return 100 * exp2(-mean_loss / HALVING_LOSS)


def is_rough(observation: Twenty48Observation) -> bool:
    """The grades are for a long game, so they say less about a puzzle."""
    return observation.is_puzzle or not Network.knows(observation)


def _grade(loss: float) -> Grade:
    return next((grade for least, grade in GRADES if loss >= least), "good")
