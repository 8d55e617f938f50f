"""Which moves can be turning points, whatever the title."""

import pytest

from games.core.review import Judgement, costliest, live_moves


@pytest.mark.parametrize(("outlook", "moments"), [(0.9, [55, 20]), (0.2, [20])])
def test_a_fault_in_a_game_that_was_already_dying_is_no_turning_point(outlook, moments):
    costs = {20: 0.2, 22: 0.1, 55: 0.4}
    moves = [
        Judgement(loss=0, grade="best", outlook=outlook, cost=costs.get(n, 0)) for n in range(60)
    ]
    assert costliest(moves, costs.keys() & live_moves(moves), 5, 20) == moments
