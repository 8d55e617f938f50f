"""Which faults a review picks, whatever the title."""

import pytest

from games.core.review import Judgement
from games.twenty48.review import REVIEW


@pytest.mark.parametrize(("outlook", "moments"), [(0.9, [55, 20]), (0.2, [20])])
def test_a_fault_in_a_game_that_was_already_dying_is_no_turning_point(outlook, moments):
    moves = [
        Judgement(loss=0, grade="best", outlook=outlook, cost=0, number=n + 1) for n in range(60)
    ]
    for index, cost in ((20, 0.2), (55, 0.4)):
        moves[index].grade, moves[index].loss, moves[index].cost = "blunder", cost, cost
    assert REVIEW.report(moves, 60).moments == moments
