"""The lessons as data, and each goal and fault by the real rules."""

import re

import pytest

from games import catalog
from games.core.keys import ANTICLOCKWISE, DOWN, END, HOLD, HOME, LEFT, PAGE_DOWN, RIGHT, SPACE, UP
from games.core.keys import TAPPED as TAP
from games.core.setup import Goal
from games.learning import lessons
from games.learning.practice import drills, themes
from games.web.site.i18n import LANGUAGE_TAGS
from tests.support.exercises import begin, follow_hints, hint, is_beyond_blind_play, play
from tests.support.server import ROOT

EXERCISES = {key: e for game in catalog.TITLES for key, e in lessons.exercises(game).items()}
CONTROLS = {
    "2048": {"move", "left", "right", "up", "down"},
    "tetris": {"move", "left", "right", "down", "rotate", "rotateBack", "drop", "hold"},
}


def tapped(*keys):
    return [key + TAP for key in keys]


@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_its_hints_solve_an_exercise_and_blind_play_does_not(exercise_id):
    exercise = EXERCISES[exercise_id]
    turns = follow_hints(begin(exercise, exercise_id))
    # As the server logs them, so that finesse is judged.
    keys = [key + TAP * (exercise.game == "tetris") for turn in turns for key in turn]
    assert play(begin(exercise, exercise_id), keys) == "solved"
    assert len(turns) == exercise.goal.turns
    assert is_beyond_blind_play(exercise, exercise_id)


@pytest.mark.parametrize(("game", "fewest"), [("2048", 5), ("tetris", 9)])
def test_every_lesson_is_short_and_in_every_language(game, fewest):
    assert len(lessons.lessons(game)) >= fewest
    for lesson in lessons.lessons(game):
        assert 3 <= len(lesson.exercises) <= 6
        assert lesson.id.startswith(game)
        for words in (lesson.name, *(each.text for each in lesson.exercises)):
            assert words.keys() == LANGUAGE_TAGS.keys()
            english, chinese = (sorted(re.findall(r"\{(\w+)\}", e)) for e in words.values())
            assert english == chinese
            assert set(english) <= CONTROLS[game]


def test_every_fault_that_a_review_names_has_one_lesson_and_one_thing_to_follow_it():
    reasons = re.findall(r"^  (\w+): \{$", (ROOT / "static/js/study/reasons.js").read_text(), re.M)
    for offered in (lessons.lessons, lambda e: [*themes(e).values(), *drills(e).values()]):
        mended = [e for game in catalog.TITLES for each in offered(game) for e in each.mends]
        assert sorted(mended) == sorted(reasons)


@pytest.mark.parametrize(
    ("exercise_id", "keys", "outcome"),
    [
        ("2048-merge-1", [RIGHT, LEFT], "solved"),
        ("2048-merge-1", [UP, UP, UP], None),  # a key that moves nothing costs nothing
        ("2048-merge-1", [UP, DOWN], "out_of_turns"),
        ("2048-corner-2", [RIGHT], "left_corner"),
        ("2048-safe-1", [LEFT], "may_be_forced"),
        ("2048-safe-1", [UP], "left_corner"),
        ("2048-trapped-1", [DOWN, RIGHT, LEFT], "out_of_turns"),
        ("tetris-basics-1", [RIGHT, RIGHT, RIGHT, SPACE], "solved"),
        ("tetris-basics-1", [END, SPACE], "covered"),
        ("tetris-basics-1", [HOLD, HOME, SPACE], "out_of_turns"),
        ("tetris-flat-1", [HOME, SPACE], "hole"),
        ("tetris-finesse-1", tapped(LEFT, LEFT, LEFT, LEFT, SPACE), "wasted_keys"),
        ("tetris-finesse-1", tapped(LEFT, SPACE), "outside"),
        ("tetris-quads-2", [HOLD, UP, END, SPACE, HOME, RIGHT, SPACE], "small_clear"),
        ("tetris-spin-doubles-1", [UP, SPACE], "no_spin"),
        ("tetris-spin-doubles-1", [UP, PAGE_DOWN, ANTICLOCKWISE, SPACE], "small_spin"),
        ("tetris-combos-1", [HOME, SPACE, HOME, SPACE], "no_clear"),
    ],
)
def test_a_try_ends_with_what_really_happened(exercise_id, keys, outcome):
    assert play(begin(EXERCISES[exercise_id]), keys) == outcome


def test_no_tile_or_piece_comes_but_those_that_are_given():
    game = (match := begin(EXERCISES["2048-merge-1"])).games[0]
    play(match, [UP])
    assert sorted(game.cells)[-4:] == [0, 1, 1, 2]
    game = (match := begin(EXERCISES["tetris-hold-3"])).games[0]
    play(match, [HOLD, HOME, SPACE, SPACE])
    assert (game.piece.kind, game.view().next, game.view().hold) == ("O", [], None)
    assert not match.press(0, HOLD)


def test_the_hint_follows_a_player_who_took_another_way_and_ends_with_the_last_solution():
    match = begin(EXERCISES["tetris-quads-4"])
    assert HOLD not in hint(match)
    play(match, [HOLD, END, SPACE])
    follow_hints(match)
    assert match.ending == "solved"
    match = begin(EXERCISES["tetris-quads-4"])
    play(match, [HOME, SPACE])
    assert (hint(match), match.ending) == ([], None)


@pytest.mark.parametrize("exercise_id", [each for each in EXERCISES if "finesse" in each])
def test_after_a_stray_key_a_hint_for_finesse_either_works_or_is_not_given(exercise_id):
    endings = set()
    for stray in (LEFT, RIGHT, HOME, END, UP, ANTICLOCKWISE):
        match = begin(EXERCISES[exercise_id])
        play(match, tapped(stray))
        endings.add(play(match, tapped(*hint(match))))
    assert endings == {"solved", None}


def test_a_slide_that_one_tile_could_make_the_last_is_not_safe():
    rows = [[0, 32, 64, 128], [8, 16, 32, 64], [16, 32, 64, 8], [512, 256, 128, 2]]
    match = begin(catalog.TITLES["2048"].exercise({"board": rows}, Goal("safe")))
    assert play(match, [LEFT]) == "may_end"


def test_a_2048_on_the_way_does_not_stop_an_exercise():
    rows = [[1024, 1024, 0, 0], [4, 4, 8, 0], [0] * 4, [0] * 4]
    match = begin(catalog.TITLES["2048"].exercise({"board": rows}, Goal("tile", 16, 2)))
    assert play(match, [LEFT, LEFT]) == "solved"
