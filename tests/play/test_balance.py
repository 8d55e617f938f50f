from itertools import islice, pairwise

import pytest

from games.core.setup import MAX_ATTACK_PERCENT
from games.play.rooms.balance import edges_after, handicap_for
from tests.tetris.duels import duels, weaker_wins


def test_a_newcomer_has_no_handicap():
    assert handicap_for(0) == (100, 0)


def test_a_greater_edge_never_helps_and_every_figure_is_in_range_and_round():
    handicaps = [handicap_for(tenths / 10) for tenths in range(-100, 101)]
    for (attack, shield), (next_attack, next_shield) in pairwise(handicaps):
        assert MAX_ATTACK_PERCENT >= attack >= next_attack >= 0
        assert 100 >= shield >= next_shield >= 0
        assert attack % 5 == shield % 5 == 0


@pytest.mark.parametrize(
    ("places", "edges"),
    [
        ([2, 1], [-1, 1]),
        ([1, 1], [0, 0]),
        ([1, 2, 3, 4, 5], [1, 0.5, 0, -0.5, -1]),
        ([1, 2, 2], [1, -0.5, -0.5]),
        ([4, 1, 1, 1, 4], [-0.75, 0.5, 0.5, 0.5, -0.75]),
        ([1], [0]),
    ],
)
def test_an_edge_moves_by_the_rivals_beaten_less_those_lost_to(places, edges):
    assert edges_after([0] * len(places), places) == edges


def test_one_loss_eases_the_handicap_after_any_run_of_wins():
    edges = [0, 0]
    for _ in range(50):
        edges = edges_after(edges, [1, 2])
    assert handicap_for(edges_after(edges, [2, 1])[0]) > handicap_for(edges[0])


@pytest.mark.slow
def test_the_weaker_of_two_bots_wins_about_half_of_the_rounds_only_with_it():
    def share(is_balanced):
        return weaker_wins(islice(duels("battle", (1, 2), 0, is_balanced), 5, 20))

    assert share(is_balanced=False) < 0.35 <= share(is_balanced=True) <= 0.65
