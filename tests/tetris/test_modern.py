import pytest

from games.core.keys import DOWN, END, HOLD, HOME, LEFT, PAGE_DOWN, RIGHT, SPACE, UP
from games.tetris.modern.rules import MARATHON
from tests.support.matches import Played, best_keys, cases

CASES = cases("modern-tetris.jsonl")
ONE_SHORT = "###....###"


def modern(queue="", mode="marathon", **setup):
    return Played(f"tetris/{mode}", queue=queue, **setup)


def test_all_cases_are_there():
    assert len(CASES) == 135


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    played = modern(case["queue"], board=case["well"], gravity=False)
    played.press(*case["keys"])
    assert {"well": played.stack(), "lines": played.game.lines, "score": played.game.score} == case[
        "expect"
    ]


def test_pieces_come_in_bags_with_five_shown():
    played = modern(gravity=False)
    kinds = []
    for _ in range(28):
        assert len(played.view["next"]) == 5
        kinds.append(played.view["piece"]["kind"])
        played.press(*best_keys(played.game))
    bags = ["".join(kinds[start : start + 7]) for start in range(0, 28, 7)]
    assert {"".join(sorted(bag)) for bag in bags} == {"IJLOSTZ"}
    assert len(set(bags)) == 4


def test_a_piece_appears_above_the_well_with_its_ghost_below():
    played = modern("T")
    assert played.cells == [(-1, 4), (0, 3), (0, 4), (0, 5)]
    assert sorted(played.view["ghost"]) == [(18, 4), (19, 3), (19, 4), (19, 5)]


def test_hold_swaps_once_for_each_piece_and_starts_afresh():
    played = modern("TIO")
    played.press(UP, DOWN, HOLD)
    assert (played.view["piece"]["kind"], played.view["hold"]["kind"]) == ("I", "T")
    assert not played.press(HOLD)
    played.press(SPACE, HOLD)
    assert played.cells == [(-1, 4), (0, 3), (0, 4), (0, 5)]


def test_page_down_scores_each_row_and_does_not_lock():
    played = modern("I")
    played.press(PAGE_DOWN)
    assert (played.top, played.game.score, played.stack()) == (19, 19, [])


def test_gravity_follows_the_formula():
    for level in range(1, 19):
        assert MARATHON.gravity(level) == (
            round(1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1)),
            1,
        )
    assert (MARATHON.gravity(19), MARATHON.gravity(20)) == ((1, 1), (1, 2))


def test_a_soft_drop_restarts_the_fall_timer_and_a_shift_does_not():
    played = modern("I")
    played.wait(900)
    played.press(DOWN)
    played.wait(999)
    played.press(LEFT)
    assert played.top == 1
    played.wait(1)
    assert played.top == 2


def test_the_fall_timer_starts_when_a_piece_leaves_its_ledge():
    played = modern("O", board=["....#....."] * 5)
    played.press(PAGE_DOWN)
    played.wait(400)
    played.press(RIGHT)
    played.wait(999)
    assert played.top == 13
    played.wait(1)
    assert played.top == 14


def test_a_resting_piece_locks_after_500_ms_and_a_move_resets_that():
    played = modern("I")
    played.press(PAGE_DOWN)
    played.wait(499)
    played.press(LEFT)
    played.wait(499)
    assert played.game.pieces == 0
    played.wait(1)
    assert played.game.pieces == 1


@pytest.mark.parametrize("keys", [(LEFT, RIGHT), (HOME, END), (UP, UP)])
def test_moving_on_the_floor_for_ever_locks_after_15_resets(keys):
    played = modern("O")
    played.press(PAGE_DOWN)
    for turn in range(15):
        played.wait(400)
        played.press(keys[turn % 2])
    assert played.game.pieces == 0
    played.press(keys[1])
    assert played.game.pieces == 1


def test_a_new_depth_earns_new_resets():
    played = modern("O", board=["...###...."])
    played.press(PAGE_DOWN, *[LEFT, RIGHT] * 7, END, DOWN, *[LEFT, RIGHT] * 7, LEFT)
    assert played.game.pieces == 0


def test_a_hard_drop_just_after_a_timed_lock_is_ignored():
    played = modern("II")
    played.press(PAGE_DOWN)
    played.wait(530)
    assert not played.press(SPACE)
    played.wait(69)
    assert not played.press(SPACE)
    played.wait(1)
    assert played.press(SPACE)


def test_without_gravity_no_timer_runs_and_resets_are_endless():
    played = modern("O", "ultra", gravity=False)
    played.press(PAGE_DOWN, *[LEFT, RIGHT] * 20)
    played.wait(200_000)
    assert (played.game.status, played.game.pieces) == ("playing", 0)


def test_block_out():
    assert modern("T", board=["....#....."] * 21).game.status == "over"


def test_lock_out_still_scores():
    played = modern("I", board=[ONE_SHORT, *["...#......"] * 20])
    played.press(SPACE)
    assert (played.game.status, played.game.score) == ("over", 100)


def test_the_goal_outranks_a_lock_out():
    played = modern("I", "sprint", board=[ONE_SHORT, *["...#......"] * 20])
    played.game.lines = 39
    played.press(SPACE)
    assert played.game.status == "won"


def test_a_clear_scores_at_the_level_before_it():
    played = modern("I", board=[ONE_SHORT, "...#......"], gravity=False)
    played.game.lines = 9
    played.press(SPACE)
    assert (played.game.score, played.view["level"]) == (2 * 18 + 100, 2)


@pytest.mark.parametrize(("mode", "goal", "level"), [("sprint", 40, 1), ("marathon", 150, 16)])
def test_a_goal_of_lines_is_won(mode, goal, level):
    played = modern(mode=mode)
    while not played.game.finished:
        assert played.game.lines < goal
        played.press(*best_keys(played.game))
    assert (played.game.status, played.view["level"]) == ("won", level)
    assert played.game.has_result


def test_a_lost_sprint_has_no_result():
    played = modern(mode="sprint")
    played.press(*[SPACE] * 30)
    assert (played.game.status, played.game.has_result) == ("over", False)


def test_ultra_ends_at_two_minutes_before_a_lock_due_then():
    played = modern(mode="ultra")
    while played.match.now < 119_500:
        played.wait(500)
        if played.match.now % 5000 == 0:
            played.press(*best_keys(played.game))
    played.press(PAGE_DOWN)
    pieces = played.game.pieces
    played.wait(5000)
    assert (played.game.status, played.match.now, played.game.pieces) == ("won", 120_000, pieces)


def test_a_given_board_with_many_full_rows_scores_as_four():
    played = modern("O", board=["#" * 10] * 6)
    played.press(SPACE)
    assert (played.game.lines, played.game.score) == (6, 2 * 13 + 800)
