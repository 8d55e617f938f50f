from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.keys import CLOCKWISE, DOWN, END, HOLD, HOME, LEFT, PAGE_DOWN, RIGHT, SPACE, UP
from tests.support.matches import Played

TURNS = {
    "I": ["####", "#/#/#/#", "####", "#/#/#/#"],
    "J": [".#/.#/##", "#../###", "##/#./#.", "###/..#"],
    "L": ["#./#./##", "###/#..", "##/.#/.#", "..#/###"],
    "O": ["##/##"] * 4,
    "S": [".##/##.", "#./##/.#"] * 2,
    "T": [".#./###", "#./##/#.", "###/.#.", ".#/##/.#"],
    "Z": ["##./.##", ".#/##/#."] * 2,
}


def classic(queue="", **setup):
    return Played("tetris/classic", queue=queue, **setup)


@pytest.mark.parametrize("kind", TURNS)
def test_every_turn_keeps_the_top_left_corner(kind):
    played = classic(kind)
    for picture in [*TURNS[kind], TURNS[kind][0]]:
        rows = enumerate(picture.split("/"))
        assert played.cells == [
            (r, 3 + c) for r, row in rows for c, m in enumerate(row) if m == "#"
        ]
        played.press(UP)


def test_a_turn_is_pushed_in_from_the_right_wall():
    played = classic("I")
    played.press(UP, END, UP)
    assert played.cells == [(0, 6), (0, 7), (0, 8), (0, 9)]


def test_a_turn_into_blocks_or_the_floor_is_refused():
    assert not classic("I", board=["...#......"] * 14).press(UP)
    played = classic("I")
    played.wait(15_000)
    assert not played.press(UP)


def test_it_falls_each_second_and_locks_at_the_step_it_cannot_take():
    played = classic("OO")
    played.wait(999)
    assert played.top == 0
    played.wait(13_001)
    assert played.top == 14
    played.wait(999)
    assert played.press(LEFT)
    played.wait(1)
    assert played.stack() == ["..##......"] * 2


@pytest.mark.parametrize("key", [DOWN, SPACE])
def test_a_drop_locks_and_the_next_piece_gets_a_full_step(key):
    played = classic("OO")
    played.wait(900)
    played.press(key)
    played.wait(999)
    assert (played.stack(), played.top) == (["...##....."] * 2, 0)


def test_a_piece_slid_under_an_overhang_lands_under_it():
    played = classic("OO", board=["##........", *[".........."] * 4])
    played.wait(12_000)
    played.press(HOME, DOWN)
    assert played.stack() == ["##........", *[".........."] * 2, *["##........"] * 2]


def test_rows_that_are_apart_clear_together_for_a_point_each():
    played = classic("I", board=["###.######", "#...######", "###.######", "...#......"])
    played.press(UP, DOWN)
    assert (played.game.score, played.stack()) == (2, ["...#......", "#..#######", "...#......"])


def test_the_preview_comes_next_and_keeps_its_colour():
    played = classic()
    (coming,) = played.view["next"]
    played.press(HOME, DOWN)
    assert {key: played.view["piece"][key] for key in coming} == coming
    played.press(END, DOWN)
    assert coming["color"] in played.view["board"][-1][5:]


def test_shapes_and_colours_are_even_and_independent():
    firsts = [classic(seed=str(seed)).view["piece"] for seed in range(3500)]
    pairs = Counter((piece["kind"], piece["color"]) for piece in firsts)
    assert len(pairs) == 35
    assert all(65 < count < 135 for count in pairs.values())


def test_the_game_is_over_when_a_piece_has_no_room():
    played = classic("OO", board=["...#......"] * 14)
    played.press(DOWN)
    assert (played.game.status, played.view["piece"], played.match.wake_at) == ("over", None, None)
    assert not played.press(LEFT)


@pytest.mark.parametrize("key", [HOLD, CLOCKWISE, PAGE_DOWN])
def test_modern_keys_do_nothing(key):
    assert not classic("T").press(key)


KEYS = [LEFT, RIGHT, UP, DOWN, SPACE, HOME, END, PAGE_DOWN, HOLD, 90]


@given(
    st.sampled_from(["classic", "marathon", "sprint", "ultra"]),
    st.text(max_size=4),
    st.lists(st.tuples(st.integers(0, 1500), st.sampled_from(KEYS)), min_size=30, max_size=150),
)
def test_in_every_mode_pieces_stay_clear_and_a_seed_decides_the_game(mode, seed, steps):
    played, twin = Played(f"tetris/{mode}", seed), Played(f"tetris/{mode}", seed)
    for delay, key in steps:
        played.wait(delay)
        twin.wait(delay // 3)  # how often a game is woken must not matter
        twin.wait(delay - delay // 3)
        assert played.press(key) == twin.press(key)
        view = played.view
        assert view == twin.view
        for row, column in view["piece"]["cells"] if view["piece"] else ():
            assert 0 <= column < 10
            assert row < 0 or view["board"][row][column] == "."
        assert "".join(played.stack()).count("#") == 4 * view["pieces"] - 10 * view["lines"]
