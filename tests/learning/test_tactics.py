"""The stock of tactics, and how ratings follow players of known skill."""

from collections import Counter, defaultdict
from itertools import combinations
from statistics import fmean

import pytest

from games import catalog
from games.learning.practice import themes
from games.learning.tactics import path_of, tactics
from games.twenty48.corner import is_cornered
from tests.support.exercises import begin, follow_hints, is_beyond_blind_play, play
from tests.support.solvers import SKILLS, careers, share_in_order
from training.mine_tactics import MINERS

each_game = pytest.mark.parametrize("game", catalog.TITLES)


def test_there_are_plenty_of_every_kind_in_little_space():
    assert sum(path_of(game).stat().st_size for game in catalog.TITLES) < 500_000
    for game in catalog.TITLES:
        estimates = sorted(each.estimate for each in tactics(game).values())
        assert len(estimates) == len(path_of(game).read_text().splitlines()) >= 1000
        assert estimates[30] < 500 < 1600 < estimates[-30]
        counts = Counter(each.theme for each in tactics(game).values())
        assert counts.keys() == themes(game).keys()
        assert min(counts.values()) >= 100


def test_every_solution_in_2048_ends_with_the_largest_tile_in_a_corner():
    for tactic in tactics("2048").values():
        play(match := begin(tactic.exercise("2048")), tactic.solution)
        assert is_cornered(match.games[0].cells, 4), tactic.id


@each_game
def test_each_has_a_solution_by_the_real_rules_and_none_falls_to_blind_play(game):
    for tactic in tactics(game).values():
        exercise = tactic.exercise(game)
        assert play(begin(exercise), tactic.solution) == "solved", tactic.id
        assert is_beyond_blind_play(exercise, tactic.id), tactic.id


@each_game
def test_the_hints_still_find_the_solutions(game):
    for tactic in [*tactics(game).values()][::25]:
        follow_hints(match := begin(tactic.exercise(game)))
        assert match.ending == "solved", tactic.id


@each_game
@pytest.mark.slow
def test_no_two_are_near_twins(game):
    groups = defaultdict(list)
    for tactic in tactics(game).values():
        groups[tactic.theme, tactic.goal.amount].append(tactic)
    are_twins = MINERS[game].are_twins
    assert are_twins(tactic, tactic)
    assert not [
        pair for each in groups.values() for pair in combinations(each, 2) if are_twins(*pair)
    ]


@each_game
@pytest.mark.slow
def test_players_of_different_skill_settle_apart_and_solve_seven_in_ten(world, game):
    found = [*careers(world, game, 45)]
    assert share_in_order(found) > 0.95
    for skill in SKILLS:
        assert abs(fmean(each.rating for each in found if each.skill == skill) - skill) < 200
    assert 0.62 < fmean(result for each in found for result in each.later) < 0.78
