"""Drills and themes: their deals, their counts, and what a player is sent to next."""

import json
import re
import shutil
from html import unescape
from random import Random

import pytest

from games import catalog
from games.core.keys import END, ENTER, HOLD, HOME, LEFT, RIGHT, SPACE
from games.learning.lessons import lessons
from games.learning.practice import MIRRORED, drills, themes
from games.learning.tactics import tactics
from games.play.archive.export import export
from games.play.learning.learner import DAY_S, Learner
from games.play.learning.next_step import remedies
from games.store.database import DATABASE_NAME
from games.tetris.bot.dealer import deal_drill
from games.web.site.i18n import LANGUAGE_TAGS
from tests.support.chance import new_token
from tests.support.exercises import begin, by_hints, follow_hints, hint_for, play
from tests.support.pairing import pair
from tests.support.server import ROOT
from tests.support.world import World

DRILLS = drills("tetris")
BAGS = 25


def queue(peer):
    now = peer.snapshot
    return "".join(each["kind"] for each in (now["piece"], *now["next"]))


def count(exercise):
    return exercise["successes"], exercise["tries"]


def try_once(world, peer, is_right):
    """Without hints, as far as the server knows. Returns how the next try stands."""
    player = world.hall.accounts.player_of(peer.player)
    setup = world.solo("tetris", player).live.match.setup
    if is_right:
        (match := catalog.start(setup)).press(0, ENTER)
        peer.press(*(key for turn in follow_hints(match) for key in turn))
    else:
        peer.finish(SPACE)
    assert peer.snapshot["exercise"]["fade"] == 0  # so that one sees what was wrong
    world.think()
    return peer.press(ENTER)["exercise"]


@pytest.mark.parametrize("name", DRILLS)
def test_hints_solve_each_drill_on_many_bags_and_dropping_does_not(name):
    deals = [deal_drill(DRILLS[name].drill("tetris"), Random(seed)) for seed in range(BAGS)]
    assert len({json.dumps(each.options) for each in deals}) > 0.8 * BAGS
    for exercise in deals:
        follow_hints(match := begin(exercise))
        assert match.ending == "solved", exercise.options
        assert play(begin(exercise), [SPACE] * exercise.goal.turns) != "solved"
        assert len(set(first := exercise.options.get("queue", "")[:7])) == len(first)
    assert DRILLS[name].text.keys() == DRILLS[name].name.keys() == LANGUAGE_TAGS.keys()


def test_a_mirror_image_has_the_other_hands_pieces():
    assert DRILLS["tki" + MIRRORED].goal.outline[-1] == "OOZIIIITJJ"


def test_garbage_rises_while_one_digs(world):
    ann = world.connect("tetris")
    rows = [sum("#" in row for row in ann.say("exercise", drill="digging")["board"])]
    for turn in range(7):
        rows.append(sum("#" in e for e in ann.press((HOME, END)[turn % 2], SPACE)["board"]))
    assert rows == [4] * 7 + [5]


def test_finesse_takes_no_wasted_press(world):
    ann = world.connect("tetris")
    ann.say("exercise", drill="finesse")
    keys = hint_for(world, ann)["keys"]
    assert ann.press(LEFT, RIGHT, *keys)["exercise"]["failure"] == "wasted_keys"


def test_enter_deals_anew_and_the_outline_fades_with_each_success(world):
    ann, queues, fades = world.connect("tetris"), set(), []
    ann.say("exercise", drill="tki")
    for is_right in [True] * 5 + [False] + [True] * 6:
        queues.add(queue(ann))
        fades.append((now := try_once(world, ann, is_right))["fade"])
    assert fades[:10] == [0.25, 0.5, 0.75, 1, 1, 0.75, 0.75, 0.75, 0.75, 1]
    assert (count(now), len(queues) > 9, world.history()) == ((9, 10), True, [])


def test_hints_count_for_nothing_and_starting_again_after_a_key_is_a_miss(world):
    ann = world.connect("tetris")
    ann.say("exercise", drill="mko")
    assert count(by_hints(world, ann)) == count(ann.say("new")["exercise"]) == (0, 0)
    assert count(ann.say("new")["exercise"]) == (0, 0)
    ann.press(HOLD)
    assert count(ann.say("new")["exercise"]) == (0, 1)


def test_show_me_and_the_try_after_it_have_the_pieces_that_failed(world):
    ann = world.connect("tetris")
    exercise_id, dealt = ann.say("exercise", drill="dt-cannon")["exercise"]["id"], queue(ann)
    ann.finish(SPACE)
    ann.say("exercise", id=exercise_id, shown=True)
    assert queue(ann) == dealt
    by_hints(world, ann)
    assert (count(ann.press(ENTER)["exercise"]), queue(ann)) == ((0, 1), dealt)


def test_a_drill_goes_on_after_a_restart_and_with_no_worker(world):
    world.connect("tetris").say("exercise", drill="four-wide")
    world.restart()
    ann = world.connect("tetris")
    ann.press(ENTER)
    dealt = queue(ann)
    ann.finish(HOME, SPACE)
    assert (count(ann.press(ENTER)["exercise"]), queue(ann)) == ((0, 1), dealt)
    try_once(world, ann, False)
    assert queue(ann) != dealt


def test_the_count_follows_a_player_through_pairing_export_and_erasure(world):
    for device, results in (("phone", [False, False]), ("ann", [True])):
        (peer := world.connect("tetris", device)).say("exercise", drill="tki")
        for each in results:
            try_once(world, peer, each)
        world.wait(5000)
    pair(world)
    assert count(world.connect("tetris", "phone").say("exercise", drill="tki")["exercise"]) == (
        1,
        3,
    )
    saved = json.loads(b"".join(export(world.hall.threaded_reader, "ann", {})))
    assert [each["recent"] for each in saved["exercises"]] == [[False, False, True]]
    world.hall.accounts.erase("ann")
    assert world.count("exercise_results") == 0


def test_a_database_of_schema_12_opens_whole(tmp_path):
    fixture = ROOT / "tests/fixtures/database-12.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        ann, bob = world.connect("tetris"), world.connect("tetris", "bob")
        assert (ann.snapshot["board"], count(ann.snapshot["exercise"])) == (
            expected["board"],
            (1, 2),
        )
        assert bob.snapshot["exercise"]["theme"] == "spin_triple"
        review = world.hall.library.review(expected["replay"], 0, "cy")
        assert json.loads(review)["accuracy"] == expected["accuracy"]


@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_a_theme_gives_its_own_tactics_one_after_another(world, game):
    ann = world.connect(game)
    for theme in themes(game):
        seen = set()
        for _ in range(3):
            exercise = ann.say("exercise", theme=theme)["exercise"]
            seen.add((tactic := tactics(game)[exercise["id"]]).id)
            assert tactic.theme == exercise["theme"] == theme
            assert ann.press(*tactic.solution)["exercise"]["change"] > 0
        assert len(seen) == 3


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"theme": "nonsense"}, "no_theme"),
        ({"theme": ""}, "no_theme"),
        ({"theme": "quad"}, "wrong_game"),
        ({"drill": "nonsense"}, "no_drill"),
        ({"drill": "tki"}, "wrong_game"),
        ({"id": "drill:tki"}, "no_exercise"),
    ],
)
def test_a_refusal_names_the_cause(world, fields, code):
    assert world.connect("2048").say("exercise", **fields)["code"] == code


def test_advice_opens_the_lesson_until_it_is_done_and_then_the_drill(world):
    ann, steps = world.connect("tetris"), []
    (lesson,) = [each for each in lessons("tetris") if "finesse" in each.mends]
    for exercise_id in [*lesson.tasks, None]:
        learner = Learner(world.hall.services, world.player(), "tetris")
        steps.append(remedies({"tetris": learner})["finesse"][1:3])
        if exercise_id:
            ann.say("exercise", id=exercise_id)
            by_hints(world, ann)
    assert steps == [*(("lesson", each) for each in lesson.tasks), ("drill", "finesse")]


def test_learn_has_one_next_step_for_this_player(web):
    def next_step():
        page = web.request("/learn", token=token).body.decode()
        (href,) = re.findall(r'class="way primary" href="(.*?)"', page)
        return unescape(href)

    token, world = new_token(), web.world
    assert next_step() == "/2048?exercise=2048-merge-1"
    ann = web.connect("tetris", token)
    ann.say("exercise", id="tetris-basics-1")
    by_hints(world, ann)
    assert next_step() == "/tetris?exercise=tetris-basics-2"
    ann.say("new", mode="marathon")
    replay = ann.finish(LEFT, SPACE, END, SPACE)["replay"]
    while web.request(f"/api/replays/{replay}/review", token=token).status == 202:
        world.think()
    assert next_step() == "/tetris?exercise=tetris-flat-1"
    world.wait(1000 * DAY_S)
    assert next_step() == "/tetris?exercise="
    token = new_token()
    (bob := web.connect("tetris", token)).say("exercise", drill="tki")
    bob.finish(SPACE)
    assert next_step() == "/tetris?exercise=tetris-basics-1"
    assert bob.say("exercise", id="task:tki")["code"] == "no_exercise"


def test_themes_and_drills_are_listed_in_the_askers_language(web):
    listed = web.request("/api/lessons?lang=zh").json()
    assert {"id": "safe", "game": "2048", "name": "唯一安全的一步"} in listed["themes"]
    assert [each["id"] for each in listed["drills"]] == [*DRILLS]
    assert len({each["name"] for each in listed["drills"]}) == len(DRILLS)
