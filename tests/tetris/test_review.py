"""The review of Tetris: its grades, its reasons, and what it says of a round."""

from itertools import pairwise
from statistics import fmean

import pytest

from games.core.keys import ENTER, HOLD, LEFT, SPACE, UNDO, WITHDRAW
from games.tetris.bot.bits import from_rows
from games.tetris.review.reasons import reason_for
from tests.support.reviews import faults_of, recorded, review_of
from tests.tetris import players
from tests.tetris.players import duel, play, play_as_level
from tests.tetris.stacking import PLANNER, sight_of

# The stack is #, the played piece is p, and the better one is b.
REASONS = {
    "hole": ["pp......bb", "pp......bb", "#..#######"],
    "well": ["bb......pp", "bb......pp", "#########.", "#########."],
    "clear": ["pp........", "pp........", "##bbbb####"],
    "tower": ["p.........", "p.........", "p.........", "p.........", "##.bbbb..."],
    "buried": ["pp........", "pp......bb", "###.....bb", ".#####.###"],
    "bumpy": ["#bb.pp....", "#bb.pp....", "#########."],
    "slot": ["....pp....", "####pp....", "###bbb####", "####b#####"],
    None: ["pppp.bbbb."],
}


@pytest.mark.parametrize("reason", REASONS)
def test_each_kind_of_reason_is_true_of_the_two_stacks_and_not_the_other_way_round(reason):
    def cells(mark):
        rows = REASONS[reason]
        return from_rows(["".join("#" if m == mark else "." for m in row) for row in rows])

    assert reason_for(cells("#"), cells("p"), cells("b")) == reason
    assert reason_for(cells("#"), cells("b"), cells("p")) is None


@pytest.mark.parametrize("mode", ["classic", "marathon", "sprint", "ultra", "dig", "zen", "daily"])
@pytest.mark.slow
def test_it_never_quarrels_with_the_hint(mode):
    review = review_of(play(players.hinted, mode, pieces=40))
    assert len(review["moves"]) >= 30
    assert (faults_of(review), review["moments"]) == ([], [])


@pytest.mark.slow
def test_nor_with_a_hint_that_was_asked_for_after_holding():
    def holding_first(match, chance):
        match.press(0, HOLD)
        return players.hinted(match, chance)

    assert faults_of(review_of(play(holding_first, pieces=60))) == []


@pytest.mark.parametrize("mode", ["classic", "marathon"])
def test_a_faults_better_place_is_the_hints(mode):
    hints = []

    def noting(match, chance):
        hints.append([list(cell) for cell in PLANNER.hint(sight_of(match)).cells])
        return players.at_random(match, chance)

    faults = faults_of(review_of(play(noting, mode, pieces=12)))
    assert len(faults) > 5
    assert all(move["best_cells"] == hints[move["number"] - 1] for move in faults)


@pytest.mark.slow
def test_accuracy_is_in_order_and_far_apart():
    games = [[play(players.at_random)]]
    games += [[play_as_level(level, seed=n, pieces=80) for n in range(3)] for level in (1, 3, 5)]
    marks = [fmean(review_of(match)["accuracy"] for match in each) for each in games]
    assert all(worse + 10 < better for worse, better in pairwise(marks)), marks


@pytest.mark.slow
def test_a_misdrop_in_a_good_game_is_a_turning_point():
    games = [players.play_with_a_misdrop(seed, 40) for seed in range(10)]
    assert sum(index in review_of(match)["moments"] for match, index in games) >= 9


@pytest.mark.slow
def test_a_tidy_stacker_is_not_told_off_but_scores_lower_where_attack_counts():
    sprint, marathon = (review_of(play(players.tidy, mode)) for mode in ("sprint", "marathon"))
    for review in (sprint, marathon):
        assert len(faults_of(review, ("mistake", "blunder"))) < 0.05 * len(review["moves"])
    assert marathon["accuracy"] + 5 < sprint["accuracy"]


def test_a_piece_that_locks_by_itself_is_a_move_and_begins_the_next():
    match = recorded("tetris/marathon", queue="OO")
    match.press(0, ENTER)
    match.advance(25_000)
    match.press(0, SPACE)
    first, second = review_of(match)["moves"]
    assert first["cells"] == [[18, 4], [18, 5], [19, 4], [19, 5]]
    assert (first["inputs"], first["ms"], second["inputs"], second["ms"]) == (1, 0, 1, 19_500)


def test_pieces_that_zen_took_back_are_marked():
    match = recorded("tetris/zen")
    for key in (ENTER, SPACE, SPACE, LEFT, UNDO, SPACE):
        match.press(0, key)
    moves = [(move["number"], move["undone"], move["inputs"]) for move in review_of(match)["moves"]]
    assert moves == [(1, False, 1), (2, True, 2), (2, False, 5)]


class TestRounds:
    def test_each_seat_has_both_stacks_each_attack_and_the_cause(self):
        match = duel([2, 4])
        loser, winner = (review_of(match, seat) for seat in (0, 1))
        assert [len(each["moves"]) for each in (loser, winner)] == [g.pieces for g in match.games]
        own, theirs = loser["round"], winner["round"]
        assert (own["rival"], own["heights"]) == (1, theirs["rival_heights"])
        assert own["heights"][-1][1] == len(match.games[0].well.stack)
        received = sum(each["rows"] for each in own["attacks"] if not each["is_sent"])
        assert received == match.figures(1).sent == own["verdict"]["figures"]["received"]
        assert (own["verdict"]["kind"], theirs["verdict"]["kind"]) == ("lost_pace", "won_pace")
        assert own["verdict"]["figures"]["rival_pace"] == match.figures(1).pace

    @pytest.mark.parametrize(
        ("keys", "cause"), [([SPACE] * 30, "stacking"), ([SPACE, WITHDRAW], "left")]
    )
    def test_a_round_that_nobody_attacked_in(self, keys, cause):
        match = recorded("tetris/versus", seats=2)
        for key in keys:
            match.press(0, key)
        match.advance(10)
        kinds = [review_of(match, seat)["round"]["verdict"]["kind"] for seat in (0, 1)]
        assert kinds == [f"lost_{cause}", f"won_{cause}"]

    def test_a_battle_goes_on_past_a_top_out(self):
        match = recorded("tetris/battle", seats=2)
        while match.games[0].top_outs < 2:
            match.press(0, SPACE)
            match.advance(match.now + 150)
        assert len(review_of(match)["moves"]) == match.games[0].pieces

    def test_a_dash_is_decided_by_speed_and_says_to_practise_it(self):
        review = review_of(duel([4, 6], mode="dash"))
        assert review["round"]["verdict"]["kind"] == "lost_dash_pace"
        assert review["summary"][-1]["kind"] == "practise"
