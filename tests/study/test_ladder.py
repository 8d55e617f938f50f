"""Bots between the levels, as far as cheap rounds show it. The benchmarks have the whole range."""

from itertools import islice
from statistics import fmean

import pytest

from tests.support import ladder


@pytest.mark.slow
def test_a_slow_beginner_beats_the_lowest():
    wins = sum(ladder.slow_beginner_against_the_lowest(seed).places[0] == 1 for seed in range(20))
    assert wins >= 16


@pytest.mark.parametrize("game", ladder.FORMATS)
@pytest.mark.slow
def test_a_step_of_250_is_an_edge_and_no_certainty(game):
    results = [ladder.places(game, (r + 250, r), seed) for r in (600, 850) for seed in range(20)]
    assert 0.65 <= sum(each[0] == 1 for each in results) / len(results) <= 0.9


@pytest.mark.slow
def test_ten_rounds_find_a_hidden_strength():
    strengths = range(400, 1400, 50)
    found = [next(islice(ladder.career("2048", each, each), 9, None))[0] for each in strengths]
    assert sum(abs(a - b) <= 250 for a, b in zip(strengths, found, strict=True)) >= 17


@pytest.mark.parametrize("players", [2, 8, 48])
def test_ratings_find_the_strengths_in_a_room_of_any_size(players):
    rooms = [[*ladder.errors_in_a_room(players, 50, seed)] for seed in range(96 // players)]
    assert fmean(each[9] for each in rooms) < 250
    assert fmean(each[49] for each in rooms) < 80
