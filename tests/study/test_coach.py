"""What the coach needs of the server: repeats in the log, stored reviews, and trying again."""

import dataclasses
import json

import pytest
from msgspec.structs import replace

from games import replay_file
from games.core.keys import ENTER, HOLD, LEFT, RIGHT, SPACE, UNDO, UP
from games.play.archive import career
from games.replay_file import ReplayError
from tests.study.test_library import ARROWS, played, reviewed
from tests.support.world import without


def to_the_wall(peer):
    peer.press(LEFT)
    for _ in range(2):
        peer.say("key", code=LEFT, repeat=True)
    return peer.press(SPACE)


def marathon(world, name="ann"):
    peer = world.connect("tetris", name)
    peer.say("new", mode="marathon")
    peer.press(HOLD)
    return peer.finish(LEFT, SPACE, RIGHT, RIGHT, RIGHT, SPACE)["replay"]


def my_page(world, player="ann"):
    return world.ask(lambda reader: career.career(reader, player, "2030-01-01", None))


class TestRepeats:
    @pytest.fixture
    def file(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="sprint", queue="TT")
        to_the_wall(ann)
        world.restart()
        ann = world.connect("tetris")
        ann.press(ENTER, LEFT, LEFT, LEFT, SPACE)
        final = ann.finish(SPACE)
        assert final["stats"]["finesse_faults"] == 1
        return json.loads(replay_file.encode(world.verified(final["replay"])))

    def test_the_file_lists_them_and_its_inputs_keep_their_meaning(self, world, file):
        assert file["inputs"][2::3][:5] == [ENTER, LEFT, LEFT, LEFT, SPACE]
        assert (file["version"], file["repeats"]) == (1, [2, 3])
        posted = world.upload(json.dumps(file).encode(), "bob")
        assert [move["presses"] for move in reviewed(world, posted)["moves"][:2]] == [1, 3]
        assert json.loads(replay_file.encode(world.verified(posted))) == file

    @pytest.mark.parametrize("repeats", [[2], [3, 2], [2, 2, 3], [2, 3, 9999], [-1], None, "2"])
    def test_a_file_whose_repeats_were_edited_is_refused(self, file, repeats):
        with pytest.raises(ReplayError, match="edited"):
            replay_file.verify(json.dumps(file | {"repeats": repeats}).encode())

    def test_a_round_keeps_them_too_and_2048_has_no_use_for_them(self, world):
        ann, bob = world.gather("tetris", queue="TT")
        to_the_wall(bob)
        ann.say("leave")
        world.wait(100)
        assert world.verified(bob.room["replay"]).repeats == [1, 2]
        cy = world.connect("2048", "cy")
        cy.say("key", code=LEFT, repeat=True)
        assert "repeats" not in replay_file.encode(world.verified(cy.finish(*ARROWS)["replay"]))

    def test_a_game_from_before_they_were_logged_has_no_finesse(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="sprint")
        live = world.solo("tetris").live
        live.rules = dataclasses.replace(live.rules, stats=None)
        ann.press(LEFT, LEFT, LEFT, SPACE)
        world.restart()
        ann = world.connect("tetris")
        ann.press(ENTER)
        final = ann.finish(SPACE)
        assert final["stats"]["finesse_faults"] is None
        assert reviewed(world, final["replay"])["stats"]["finesse_faults"] is None


class TestStoredReviews:
    @pytest.mark.slow
    def test_an_older_version_is_computed_again(self, world):
        replay_id = played(world)
        review = reviewed(world, replay_id)
        world.restart()
        world.sql("UPDATE reviews SET version = 1, review = '{}'")
        assert world.hall.library.review(replay_id, 0, "ann") == 0
        assert reviewed(world, replay_id) == review
        world.hall.save()
        assert world.sql("SELECT version FROM reviews") == [(review["version"],)]

    @pytest.mark.slow
    def test_my_page_has_the_accuracy_and_the_habit_even_once_the_replays_are_gone(self, world):
        replays = [marathon(world) for _ in range(3)]
        assert (my_page(world).coaching, len(my_page(world).unreviewed)) == ([], 3)
        marks = [reviewed(world, each)["accuracy"] for each in replays[:2]]
        assert [each.replay for each in my_page(world).unreviewed] == replays[2:]
        world.sql("DELETE FROM replays")
        (coaching,) = my_page(world).coaching
        assert ([each.accuracy for each in coaching.reviewed], coaching.habit) == (marks, "holes")

    def test_a_game_with_help_and_another_players_seat_do_not_count(self, world):
        ann = world.connect("2048")
        ann.press(*ARROWS, UNDO)
        reviewed(world, ann.finish(*ARROWS)["replay"])
        assert (my_page(world).coaching, my_page(world).unreviewed) == ([], [])
        ann, bob = world.gather("tetris")
        ann.press(SPACE)
        bob.finish(SPACE)
        world.wait(100)
        reviewed(world, ann.room["replay"], seat=1)
        assert (my_page(world).coaching, len(my_page(world, "bob").coaching)) == ([], 1)

    def test_my_page_follows_tiles_beyond_2048(self, world):
        played(world)
        assert list(my_page(world).reached[0].counts) == [256, 512, 1024, 2048]
        world.sql("UPDATE history SET reach = 8192")
        assert my_page(world).reached[0].counts == {1024: 1, 2048: 1, 4096: 1, 8192: 1, 16384: 0}


class TestTryingAgain:
    def turning_point(self, world, replay_id):
        review = reviewed(world, replay_id)
        return review["moves"][review["moments"][0]]

    @pytest.mark.slow
    def test_a_slide_is_played_on_from_and_costs_no_game(self, world):
        move = self.turning_point(world, played(world, "bob"))
        ann = world.connect("2048")
        own = without(ann.press(*ARROWS))
        opened = ann.say("exercise", id=move["exercise"])
        assert opened["exercise"].items() >= {"turns_left": 20, "verdict": None}.items()
        assert ann.press(move["code"])["exercise"]["failure"] == "same"
        assert ann.press(UNDO)["finished"]
        assert ann.press(ENTER)["board"] == opened["board"]
        for _ in range(20):
            ann.ask_hint()
            world.think()
            solved = ann.press(*ann.all("hint")[-1]["keys"])
        assert (solved["exercise"]["verdict"], "replay" in solved) == ("solved", False)
        assert without(ann.say("open")) == own
        assert world.history() == []

    @pytest.mark.parametrize("mode", ["classic", "marathon"])
    def test_the_hint_leads_to_the_better_place_from_wherever_the_piece_is(self, world, mode):
        ann = world.connect("tetris")
        ann.say("new", mode=mode)
        ann.press(HOLD)
        move = self.turning_point(world, ann.finish(LEFT, SPACE, UP, RIGHT, SPACE)["replay"])
        world.restart()
        ann = world.connect("tetris")
        opened = ann.say("exercise", id=move["exercise"])
        assert (opened["status"], bool(opened.get("hold"))) == ("playing", mode == "marathon")
        ann.press(RIGHT)
        world.restart()
        ann = world.connect("tetris")
        world.wait(60_000)
        ann.ask_hint()
        world.think()
        (hint,) = ann.all("hint")
        assert hint["cells"] == move["best_cells"]
        assert ann.press(*hint["keys"])["exercise"]["verdict"] == "solved"

    def test_a_better_place_that_is_out_of_reach_has_no_hint(self, world):
        ann = world.connect("tetris")
        review = reviewed(world, marathon(world))
        points = [review["moves"][index] for index in review["moments"]]
        move = next(each for each in points if each["best_kind"] == each["kind"])
        if ann.say("exercise", id=move["exercise"])["piece"]["kind"] == move["kind"]:
            ann.press(HOLD)
        ann.ask_hint()
        world.think()
        assert ann.inbox[-1]["code"] == "no_hint"

    def test_what_is_not_there_or_not_possible_is_refused(self, world):
        exercise = self.turning_point(world, played(world))["exercise"]
        ann = world.connect("2048")
        assert ann.say("exercise", id=exercise + "x")["code"] == "no_exercise"
        assert world.connect("tetris").say("exercise", id=exercise)["code"] == "wrong_game"
        ann.say("host")
        ann.say("exercise", id=exercise)
        assert ann.all("error")[-1]["code"] == "in_room"

    def test_no_file_can_be_an_exercise(self, world):
        true = world.verified(played(world))
        setup = replace(true.setup, exercise="mine")
        forged = replay_file.build(setup, true.players, true.ms, true.inputs)
        with pytest.raises(ReplayError, match="an exercise has no replay"):
            world.upload(replay_file.encode(forged).encode())
