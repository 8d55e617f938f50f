import json
import zlib
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

import msgspec
import pytest

from games.core.engine import LEVELS, BotParams
from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.core.review import accuracy_of
from games.twenty48 import TITLE, board
from games.twenty48.review.tracker import HALVING_LOSS
from games.twenty48.rules import SIZES
from games.twenty48.solver import ENGINE, levels
from games.twenty48.solver.heuristic import Heuristic
from games.twenty48.solver.lines import moves
from games.twenty48.solver.network import WEIGHTS_FILE, Network, load_network
from games.twenty48.solver.search import Search, new_tiles
from tests.support.bots import as_sent, read_data
from tests.support.matches import Played
from tests.twenty48 import players
from tests.twenty48.players import judge, observations, planner, play, race

# Left and right merge the 4s. After right, the new tile is walled in and the game is lost.
LEFT_OR_LOSE = [[512, 256, 128, 64], [8, 32, 16, 8], [64, 16, 4, 2], [4, 4, 16, 32]]
LEFT_OR_LOSE_SMALL = [[128, 64, 32], [16, 4, 2], [4, 4, 16]]


def sight_of(mode, rows, **setup):
    return as_sent(
        ENGINE, ENGINE.observer.observe(Played(f"2048/{mode}", board=rows, **setup).game, 0)
    )


def scattered(chance, size, powers):
    return bytes(chance.choice(powers) for _ in range(size * size))


def flipped(cells, size):
    return b"".join(cells[column::size] for column in range(size))


def rows_of(cells, size):
    return [list(row) for row in board.to_rows(cells, size)]


class TestEyes:
    def test_a_sight_does_not_depend_on_the_seed(self):
        one, other = (sight_of("classic", LEFT_OR_LOSE, seed=seed) for seed in ("one", "other"))
        assert msgspec.msgpack.encode(one) == msgspec.msgpack.encode(other)

    def test_a_plan_holds_only_for_the_board_that_was_seen(self):
        played = Played("2048/classic")
        (step,) = planner().plan(
            TITLE.engine.observer.observe(played.game, 0), BotParams(6, luck=1)
        )
        assert step.fingerprint == ENGINE.observer.fingerprint(played.game)
        assert played.press(step.key)
        assert step.fingerprint != ENGINE.observer.fingerprint(played.game)


class TestSearch:
    @pytest.mark.parametrize("chain", [False, True])
    @pytest.mark.parametrize("size", SIZES)
    def test_its_moves_are_those_of_the_rules(self, size, chain):
        chance = Random(size)
        for powers in [(0, 0, 1, 2, 3), range(1, 30)] * 50:
            cells = scattered(chance, size, powers)
            slides = {key: board.slide(cells, size, key, chain) for key in board.DIRECTIONS}
            assert {
                key: (flipped(slid, size) if key in (UP, DOWN) else slid, points)
                for key, slid, points in moves(cells, size, chain)
            } == {key: (each.cells, sum(each.made)) for key, each in slides.items() if each.paths}

    @pytest.mark.parametrize("empty", [1, 3, 10, 63])
    @pytest.mark.parametrize("width", [2, 5, 20])
    def test_a_sample_of_new_tiles_keeps_the_odds(self, width, empty):
        tiles = new_tiles(bytes(empty).ljust(64, b"\5"), 0.2, width)
        assert len(dict(tiles)) == min(width, 2 * empty)
        assert sum(chance for cells, chance in tiles if 1 in cells) == pytest.approx(0.8)
        assert sum(chance for cells, chance in tiles if 2 in cells) == pytest.approx(0.2)

    def test_it_weighs_no_more_boards_than_its_widths_allow(self, monkeypatch):
        weighed = []
        monkeypatch.setattr(Heuristic, "worth", lambda _, slid: weighed.append(slid) or 1.0)
        observation = sight_of("classic", rows_of(scattered(Random(1), 8, (0, 0, 1, 2, 3, 4)), 8))
        Search(observation, load_network(read_data, WEIGHTS_FILE), (5, 3)).worths()
        assert 4 * 4 * 5 < len(weighed) <= 4 * (4 * 5) * (4 * 3)


class TestEvaluators:
    def test_the_weights_are_small_enough_to_ship(self):
        assert len(read_data(WEIGHTS_FILE)) <= 2_900_000

    def test_the_network_sums_the_weights_that_its_shapes_pick(self):
        weights = [3 * index - 300 for index in range(2 * 16**2)]
        header = {"unit": 10, "tables": [[[0, 1], [15, 14]], [[1, 5]]]}
        planes = bytes(weight >> shift & 255 for shift in (0, 8) for weight in weights)
        network = Network(zlib.compress(json.dumps(header).encode() + b"\n" + planes))
        cells = bytes([1, 2, 0, 0, 0, 3, *[0] * 8, 4, 15])
        assert network.worth(cells) == 10 * (weights[0x12] + weights[0xF4] + weights[256 + 0x23])

    def test_a_board_is_worth_the_same_flipped(self):
        for observation in observations(players.one_ply, most_moves=300):
            for evaluator in (load_network(read_data, WEIGHTS_FILE), Heuristic(4)):
                worth = evaluator.worth(observation.cells)
                assert evaluator.worth(flipped(observation.cells, 4)) == pytest.approx(worth)
                assert evaluator.worth(observation.cells[::-1]) == pytest.approx(worth)

    @pytest.mark.parametrize("mode", ["classic", "standard"])
    @pytest.mark.slow
    def test_the_network_plays_far_past_2048(self, mode):
        assert fmean(play(players.one_ply, mode, seed).score for seed in range(3)) > 50_000

    @pytest.mark.parametrize(("mode", "size"), [("classic", 3), ("cascade", 3), ("cascade", 4)])
    @pytest.mark.slow
    def test_the_heuristic_outplays_corner_mashing(self, mode, size):
        solver, masher = (
            fmean(play(player, mode, seed, size).score for seed in range(3))
            for player in (players.two_ply, players.corner_mashing)
        )
        assert solver > 2 * masher


class TestHints:
    @pytest.mark.parametrize("mode", TITLE.modes)
    @pytest.mark.parametrize("size", SIZES)
    @pytest.mark.slow
    def test_a_hint_changes_the_board_whatever_its_tiles(self, mode, size):
        chance = Random(size)
        for powers in ((0, 1, 2, 3), (0, 13, 14, 15, 16), (0, 1, 28, 29)):
            rows = rows_of(scattered(chance, size, powers), size)
            observation = sight_of(mode, rows)
            (key,) = planner().hint(observation).keys
            assert board.slide(observation.cells, size, key, observation.merges_chain).paths
            judgement = judge(observation, key)
            assert 0 <= judgement.loss <= 1
            assert 0 <= judgement.outlook <= 1

    @pytest.mark.parametrize("rows", [LEFT_OR_LOSE, LEFT_OR_LOSE_SMALL])
    def test_it_avoids_a_lost_game(self, rows):
        assert planner().hint(sight_of("classic", rows)).keys == [LEFT]
        assert planner().hint(sight_of("classic", [row[::-1] for row in rows])).keys == [RIGHT]

    def test_it_takes_a_win_that_ends_the_game(self):
        rows = [[2, 4, 8, 0], [64, 1024, 1024, 4], [64, 2, 32, 4], [128, 2, 32, 16]]
        played = Played("2048/cascade", board=rows)
        played.press(*planner().hint(sight_of("cascade", rows)).keys)
        assert played.game.status == "won"

    def test_a_win_counts_even_if_it_leaves_no_move(self):
        observation = sight_of("cascade", [[128, 128, 32], [64, 16, 8], [16, 32, 64]])
        assert judge(observation, LEFT).outlook == 1

    def test_an_empty_board_still_gets_a_key(self):
        played = Played("2048/cascade", board=[[0] * 4] * 4)
        observation = ENGINE.observer.observe(played.game, 0)
        assert played.press(*planner().hint(observation).keys)
        assert all(planner().plan(observation, BotParams(level, luck=0)) for level in LEVELS)


class TestLevels:
    @pytest.mark.slow
    def test_each_level_beats_the_one_below(self):
        assert race(list(LEVELS), seed=1).places == [6, 5, 4, 3, 2, 1]

    @pytest.mark.parametrize("level", LEVELS)
    def test_the_rhythm_is_uneven_about_the_pace(self, level):
        seen = observations(players.one_ply, most_moves=400)
        waits = [
            planner().plan(observation, BotParams(level, luck, effort=0))[0].at_ms
            for luck, observation in enumerate(seen)
        ]
        assert 1000 / fmean(waits) == pytest.approx(levels.LEVELS[level].pace, rel=0.15)
        assert stdev(waits) > 0.3 * fmean(waits)

    def test_lower_levels_choose_worse_moves(self):
        sights = observations(players.attentive_beginner, seed=2)
        marks = [
            accuracy_of(
                [
                    judge(seen, planner().plan(seen, BotParams(level, luck))[0].key).loss
                    for luck, seen in enumerate(sights)
                ],
                HALVING_LOSS,
            )
            for level in (1, 3, 6)
        ]
        assert all(worse + 5 < better for worse, better in pairwise(marks))

    def test_level_1_loses_to_a_beginner_who_makes_a_move_a_second(self):
        assert sum(map(players.beginner_beats_level_1, range(20))) >= 16

    def test_less_effort_is_less_search(self, monkeypatch):
        observation = observations(players.one_ply, most_moves=30)[-1]
        weighed, counts = [], []
        monkeypatch.setattr(Network, "worth", lambda _, slid: weighed.append(slid) or 1.0)
        for effort in (1, 0.2, 0):
            weighed.clear()
            planner().plan(observation, BotParams(6, luck=0, effort=effort))
            counts.append(len(weighed))
        assert counts[0] > counts[1] > 4 >= counts[2]


class TestReviews:
    @pytest.mark.parametrize("rows", [LEFT_OR_LOSE, LEFT_OR_LOSE_SMALL])
    def test_throwing_the_game_away_is_a_blunder(self, rows):
        saving, losing = (judge(sight_of("classic", rows), key) for key in (LEFT, RIGHT))
        assert (saving.grade, saving.loss, saving.best) == ("best", 0, LEFT)
        assert (losing.code, losing.best, losing.grade) == (RIGHT, LEFT, "blunder")
        assert losing.loss > 0.99
        assert losing.outlook < 0.01 < saving.outlook

    def test_a_blocked_key_is_a_move_in_cascade(self):
        rows = [[64, 32, 16], [8, 128, 32], [8, 16, 0]]
        judgement = judge(sight_of("cascade", rows), LEFT)
        assert (judgement.code, judgement.best) in [(LEFT, UP), (LEFT, DOWN)]
        assert judgement.loss > 0.02
