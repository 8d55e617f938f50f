"""The review of Tetris: its grades, its reasons, and what it says of a round."""

from collections import Counter
from itertools import pairwise
from statistics import fmean

import pytest
from msgspec import to_builtins

from games.core.keys import END, ENTER, HOLD, HOME, LEFT, RIGHT, SPACE, UNDO, WITHDRAW
from games.learning import lessons
from games.tetris.bot.bits import from_rows
from games.tetris.review.reasons import reason_for
from tests.support.exercises import begin, follow_hints
from tests.support.reviews import FAULTS, faults_of, recorded, review_of
from tests.tetris import players, scripts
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
    judged = [move for move in faults if move["reason"] != "misdrop"]
    assert len(judged) > 5
    assert all(move["best_cells"] == hints[move["number"] - 1] for move in judged)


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


def test_a_piece_that_missed_its_best_place_by_a_column_is_called_a_misdrop():
    rows = ["####..####", "####..####"]
    match = recorded("tetris/sprint", board=rows, queue="OSZSZSZ")
    for key in (ENTER, LEFT, SPACE):
        match.press(0, key)
    (move,) = review_of(match)["moves"]
    assert (move["reason"], move["best_cells"]) == ("misdrop", [[18, 4], [18, 5], [19, 4], [19, 5]])


def opener(pieces):
    """The one that the lesson teaches, in a real game."""
    match = recorded("tetris/ultra", queue="ILOSZJT")
    match.press(0, ENTER)
    steps = [lessons.exercises("tetris")[f"tetris-opener-{n}"] for n in (1, 2, 3)]
    for turn in [turn for step in steps for turn in follow_hints(begin(step))][:pieces]:
        for key in turn:
            match.press(0, key)
    return review_of(match)


def test_a_setup_is_no_fault_once_it_has_paid_off():
    unfinished, whole = opener(6), opener(7)
    assert (whole["stats"]["clears"]["spin_double"], faults_of(whole)) == (1, [])
    doubted = [move["number"] for move in faults_of(unfinished)]
    assert doubted
    assert [move["number"] for move in whole["moves"] if move.get("paid_off") == 7] == doubted


@pytest.mark.parametrize(("mode", "has_fault"), [("sprint", False), ("zen", True)])
def test_a_hole_just_before_the_goal_is_no_fault(mode, has_fault):
    match = recorded(f"tetris/{mode}", queue="O" * 99 + "SO")
    match.press(0, ENTER)
    places = [(HOME,), (HOME, RIGHT, RIGHT), (), (END, LEFT, LEFT), (END,)] * 20
    for steering in [*places[:99], (HOME,), places[99]]:
        for key in (*steering, SPACE):
            match.press(0, key)
    assert match.games[0].lines == 40
    assert (review_of(match)["moves"][99]["grade"] in FAULTS) == has_fault


@pytest.mark.parametrize("mode", ["marathon", "classic"])
@pytest.mark.slow
def test_the_better_piece_comes_with_the_next_ones_that_were_in_sight(mode):
    seen = []

    def noting(match, chance):
        seen.append(sight_of(match))
        return (players.at_random if chance.random() < 0.2 else players.tidy)(match, chance)

    reviews = [(seen.clear(), review_of(play(noting, mode, n, 40)), [*seen])[1:] for n in range(4)]
    points = [(each["moves"][n], sights[n]) for each, sights in reviews for n in each["moments"]]
    assert len(points) > 8
    for move, sight in points:
        floor = 20 if mode == "marathon" else 16
        rows = enumerate(sight.stack, floor - len(sight.stack))
        taken = [
            (row, column) for row, marks in rows for column in range(10) if marks[column] != "."
        ]
        pieces = [{"kind": move["best_kind"], "cells": move["best_cells"]}, *move["sequel"]]
        assert len(pieces) == (4 if mode == "marathon" else 2)
        held = sight.turn_state.held or "" if sight.turn_state else ""
        assert Counter(e["kind"] for e in pieces) <= Counter(held + sight.pose.kind + sight.preview)
        for piece in pieces:
            cells = [*map(tuple, piece["cells"])]
            assert any(row + 1 == floor or (row + 1, column) in taken for row, column in cells)
            taken += cells
        assert len(set(taken)) == len(taken)


PLANTED = [(weakness, modes[0]) for weakness, modes in scripts.MODES.items()]


@pytest.mark.parametrize(("weakness", "mode"), PLANTED)
@pytest.mark.slow
def test_the_summary_names_a_planted_weakness_with_figures_that_the_game_bears_out(weakness, mode):
    match = scripts.play(scripts.weigher, mode, weakness, seed=1)
    review, game = review_of(match), match.games[0]
    thing, worth, practise = review["summary"]
    assert (thing["kind"], practise["reason"]) == (weakness, weakness)
    assert worth["kind"] == "worth_survival" or worth["figures"]["worth"] >= 2
    figures, stats = thing["figures"], review["stats"]
    assert figures["all"] == game.pieces
    if weakness == "quads":
        assert (figures["rows"], figures["count"]) == (
            game.lines,
            game.lines - 4 * stats["clears"]["quad"],
        )
    elif weakness == "pace":
        assert figures["goal"] > figures["pace"] == stats["pieces_per_second"]
    elif weakness == "finesse":
        assert figures["count"] == stats["finesse_faults"]
    elif weakness == "holes":
        assert 0 < figures["count"] <= sum(a < b for a, b in (e["holes"] for e in review["moves"]))
    else:
        assert 0 < figures["count"] < game.pieces


@pytest.mark.slow
def test_someone_who_never_holds_is_told_so_beside_the_one_thing():
    review = review_of(play(players.beginner, "ultra", 1, pieces=150))
    assert review["summary"][0]["kind"] == "quads"
    (note,) = [each for each in review["notes"] if each["kind"] == "never_held"]
    with_hold = [move for move in faults_of(review) if move["best_kind"] != move["kind"]]
    assert note["figures"] == {"count": len(with_hold), "all": len(faults_of(review))}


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
        assert received == match.figures(1).sent == own["verdict"]["figures"]["rival_sent"]
        assert (own["verdict"]["kind"], theirs["verdict"]["kind"]) == (
            "lost_survival",
            "won_survival",
        )
        assert own["verdict"]["figures"]["rival_pace"] == match.figures(1).pace

    @pytest.mark.parametrize(
        ("keys", "cause"), [([SPACE] * 30, "survival"), ([SPACE, WITHDRAW], "left")]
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

    @pytest.mark.parametrize(
        ("mode", "levels", "cause"),
        [("battle", [1, 4], "balance"), ("battle", [1, 2], "sent"), ("dash", [3, 6], "goal")],
    )
    @pytest.mark.slow
    def test_the_verdict_has_the_rounds_own_cause_and_figures(self, mode, levels, cause):
        match = duel(levels, mode=mode)
        for seat, outcome in enumerate(("lost", "won")):
            verdict = review_of(match, seat)["round"]["verdict"]
            own, theirs = (to_builtins(match.figures(each)) for each in (seat, 1 - seat))
            assert verdict["kind"] == f"{outcome}_{cause}"
            assert verdict["figures"] == own | {f"rival_{k}": v for k, v in theirs.items()}

    def test_teams_win_together_but_not_one_who_left(self):
        match = recorded("tetris/versus", seats=4, teams=[0, 0, 1, 1])
        match.press(1, WITHDRAW)
        for seat in [2, 3] * 30:
            match.press(seat, SPACE)
        match.advance(10)
        kinds = [review_of(match, seat)["round"]["verdict"]["kind"] for seat in range(4)]
        assert kinds == ["won_team", "lost_left", "lost_team", "lost_team"]

    def test_a_slow_loser_of_a_dash_is_told_to_play_faster(self):
        assert review_of(duel([2, 6], mode="dash"))["summary"][0]["kind"] == "pace"
