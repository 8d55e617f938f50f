"""Exercises over a socket: what each try counts for, and what becomes of that later."""

import json

import pytest

from games.core.keys import DOWN, END, ENTER, LEFT, RIGHT, SPACE, UNDO, UP
from games.learning.tactics import tactics
from games.play.archive.export import export
from games.play.learning.learner import DAY_S, Learner
from games.store.limits import StoreLimits
from tests.support.exercises import by_hints, hint_for
from tests.support.pairing import pair
from tests.support.world import World, without

WRONG = {"2048": (LEFT, UP, RIGHT, DOWN), "tetris": (SPACE,)}


def learner(world, game="2048", player="ann"):
    return Learner(world.hall.services, world.player(player), game)


def rated(world, game="2048", player="ann"):
    record = learner(world, game, player).record
    return (record.rating.shown, record.count) if record.count else None


def solution(peer):
    return tactics(peer.snapshot["game"])[peer.snapshot["exercise"]["id"]].solution


def solve_next(peer):
    peer.say("exercise")
    return peer.press(*solution(peer))["exercise"]


class TestLessons:
    def test_one_costs_no_saved_game_and_leaves_no_history(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="marathon", gravity=False)
        saved = without(ann.press(LEFT, SPACE), "status", "ms")
        opened = ann.say("exercise", id="tetris-basics-1")
        assert (opened["status"], opened["exercise"]["turns_left"]) == ("playing", 1)
        assert (opened["exercise"]["rating"], opened["exercise"]["verdict"]) == (None, None)
        assert ann.press(END, LEFT, SPACE)["exercise"]["verdict"] == "solved"
        assert without(ann.say("open"), "status", "ms") == saved
        assert (world.history(), world.count("replays")) == ([], 0)

    def test_a_failure_starts_again_at_a_key_and_takes_nothing_away(self, world):
        ann = world.connect("2048")
        start = ann.say("exercise", id="2048-merge-1")["board"]
        assert ann.press(UP, UNDO, DOWN)["exercise"]["verdict"] == "failed"
        assert not learner(world).has_solved("2048-merge-1")
        assert ann.press(ENTER)["board"] == start
        ann.press(LEFT, LEFT, ENTER, UP, DOWN)
        world.restart()
        assert learner(world).has_solved("2048-merge-1")

    def test_hints_count_as_done_and_being_shown_does_not(self, world):
        ann = world.connect("2048")
        ann.say("exercise", id="2048-corner-1", shown=True)
        assert by_hints(world, ann)["verdict"] == "solved"
        assert not learner(world).has_solved("2048-corner-1")
        assert not ann.press(ENTER)["exercise"]["shown"]
        by_hints(world, ann)
        assert learner(world).has_solved("2048-corner-1")

    def test_there_is_no_hint_once_no_solution_is_left(self, world):
        ann = world.connect("2048")
        ann.say("exercise", id="2048-merge-1")
        ann.press(UP)
        assert hint_for(world, ann)["code"] == "no_hint"

    def test_the_other_games_exercise_is_refused(self, world):
        refusal = world.connect("2048").say("exercise", id="tetris-basics-1")
        assert (refusal["code"], refusal["game"]) == ("wrong_game", "tetris")


@pytest.mark.parametrize("game", WRONG)
class TestTactics:
    def test_a_first_try_moves_both_ratings_for_good(self, world, game):
        ann = world.connect(game)
        before = ann.say("exercise")["exercise"]
        after = ann.press(*solution(ann))["exercise"]
        assert after["rating"] < before["rating"]
        assert after["own_rating"] == 1000 + after["change"] > 1000
        world.restart()
        assert rated(world, game) == (after["own_rating"], 1)
        assert (
            world.connect(game, "bob").say("exercise", id=after["id"])["exercise"]["rating"]
            == after["rating"]
        )

    def test_a_second_try_counts_for_nothing(self, world, game):
        ann = world.connect(game)
        tactic = ann.say("exercise")["exercise"]["id"]
        missed = ann.finish(*WRONG[game])["exercise"]
        assert missed["change"] < 0
        again = ann.press(ENTER, *solution(ann))["exercise"]
        assert (again["verdict"], again["change"]) == ("solved", None)
        world.restart()
        ann = world.connect(game)
        ann.say("exercise", id=tactic)
        ann.press(*solution(ann))
        assert rated(world, game) == (missed["own_rating"], 1)
        assert ann.say("exercise")["exercise"]["id"] != tactic

    @pytest.mark.parametrize("is_finished", [True, False])
    def test_a_try_with_a_hint_counts_for_nothing_and_is_still_the_first(
        self, world, game, is_finished
    ):
        ann = world.connect(game)
        tactic = ann.say("exercise")["exercise"]["id"]
        by_hints(world, ann) if is_finished else hint_for(world, ann)
        ann.say("exercise", id=tactic)
        assert ann.press(*solution(ann))["exercise"]["verdict"] == "solved"
        assert rated(world, game) is None

    def test_the_stake_is_known_before_a_key_and_a_hint_takes_it_away(self, world, game):
        ann = world.connect(game)
        opened = ann.say("exercise")["exercise"]
        assert (opened["stake"] > 0, opened["is_begun"]) == (True, False)
        hint_for(world, ann)
        assert ann.snapshot["exercise"]["stake"] is None
        assert ann.say("exercise")["exercise"]["id"] != opened["id"]
        assert (ann.all("missed"), rated(world, game)) == ([], None)

    def test_a_kill_during_a_save_rates_it_once(self, world, game):
        ann = world.connect(game)
        tactic = ann.say("exercise")["exercise"]["id"]
        world.on_offload = lambda: ann.press(*solution(ann))  # while the last batch is written
        world.hall.save()
        world.on_offload = lambda: None
        world.kill()
        ann = world.connect(game)
        ann.say("exercise", id=tactic)
        ann.press(*solution(ann))
        assert rated(world, game)[1] == 1

    def test_looking_is_free_but_skips_nothing(self, world, game):
        ann = world.connect(game)
        tactic = ann.say("exercise")["exercise"]["id"]
        ann.say("open")
        assert ann.say("exercise")["exercise"]["id"] == tactic
        assert rated(world, game) is None

    @pytest.mark.parametrize("way", ["exercise", "new", "open", "position"])
    def test_leaving_after_a_key_is_one_miss_even_across_a_restart(self, world, game, way):
        ann = world.connect(game)
        tactic = next(key for key, each in tactics(game).items() if each.goal.turns == 3)
        ann.say("exercise", id=tactic)
        ann.press(solution(ann)[0])
        world.restart()
        assert rated(world, game) is None  # a lost connection is no miss
        ann = world.connect(game)
        told = ann.snapshot["exercise"]
        assert told["is_begun"]
        assert ann.say(way)["type"] == "snapshot"
        assert rated(world, game) == (1000 - told["stake"], 1)
        (missed,) = ann.all("missed")
        assert (missed["rating"], missed["change"]) == (1000 - told["stake"], -told["stake"])
        assert missed["change"] < 0
        ann.say("exercise")
        world.hall.save()
        assert world.sql("SELECT exercise, tries FROM exercise_results") == [(tactic, 1)]


class TestMistakes:
    def review(self, world, peer):
        peer.say("new", size=3)
        replay = peer.finish(*WRONG["2048"])["replay"]
        while not isinstance(text := world.hall.library.review(replay, 0, "bob"), str):
            world.think()
        world.hall.save()
        report = json.loads(text)
        moves = [report["moves"][index] for index in report["moments"]]
        return {f"mistake:{move['exercise']}": move for move in moves}

    def wait_days(self, world, days):
        world.clock.epoch += days * DAY_S

    def test_they_return_after_a_day_and_a_week_until_solved(self, world):
        ann = world.connect("2048")
        moves = self.review(world, ann)
        stubborn, *others = moves
        ann.say("exercise", id=moves[stubborn]["exercise"])
        ann.press(moves[stubborn]["best"])  # at once, with the review's answer in mind
        assert ann.say("exercise")["exercise"]["source"] == "tactic"

        def sitting(days, missed=None):
            self.wait_days(world, days)
            seen = []
            while (exercise := ann.say("exercise")["exercise"])["source"] == "mistake":
                seen.append(exercise["id"])
                ann.press(moves[seen[-1]]["code" if seen[-1] == missed else "best"])
            return seen

        assert others
        assert sitting(0.9) == []
        assert sitting(0.2, missed=stubborn) == [*moves]
        assert sitting(5) == []
        assert sitting(1, missed=stubborn) == [*moves]
        assert sitting(6) == []
        assert sitting(1) == [stubborn]
        assert sitting(30) == []
        assert rated(world) is None

    def test_one_that_is_solved_with_a_hint_comes_again(self, world):
        ann = world.connect("2048")
        mistake = next(iter(self.review(world, ann)))
        for days in (1, 7):
            self.wait_days(world, days)
            ann.say("exercise", id=mistake)
            assert by_hints(world, ann)["verdict"] == "solved"
        self.wait_days(world, 7)
        assert mistake in learner(world).due_mistakes()

    def test_they_are_the_players_own_and_outlive_the_replay(self, world):
        moves = self.review(world, world.connect("2048"))
        world.sql("DELETE FROM replays")
        world.restart()
        self.wait_days(world, 1)
        assert learner(world, player="bob").due_mistakes() == []
        assert (
            world.connect("2048", "bob").say("exercise", id=next(iter(moves)))["code"]
            == "no_exercise"
        )
        assert world.connect("2048").say("exercise")["exercise"]["id"] == next(iter(moves))

    def test_only_the_newest_are_kept(self, tmp_path):
        with World(tmp_path, store=StoreLimits(mistakes_each=2)) as world:
            ann = world.connect("2048")
            self.review(world, ann)
            self.wait_days(world, 1)
            ann.say("exercise")
            ann.finish(*WRONG["2048"])
            newest = self.review(world, ann)
            assert {id for (id,) in world.sql("SELECT id FROM mistakes")} <= newest.keys()
            assert (world.count("mistakes"), world.count("exercise_results")) == (2, 0)

    def test_pairing_export_and_erasure_take_in_all_progress(self, world):
        ann, phone = world.connect("2048"), world.connect("2048", "phone")
        moves = self.review(world, phone)
        for peer, exercise, keys in ((ann, "1", (LEFT, LEFT)), (phone, "2", (UP, UP))):
            peer.say("exercise", id=f"2048-merge-{exercise}")
            peer.press(*keys)
        shared = solve_next(ann)["id"]
        phone.say("exercise", id=shared)
        phone.finish(*WRONG["2048"])
        surer = solve_next(phone)["own_rating"]
        pair(world)
        self.wait_days(world, 1)
        merged = learner(world, player="phone")
        assert all(map(merged.has_solved, ("2048-merge-1", "2048-merge-2", shared)))
        assert (rated(world), merged.due_mistakes()) == ((surer, 3), [*moves])
        saved = json.loads(b"".join(export(world.hall.threaded_reader, "ann", {})))
        assert (len(saved["exercises"]), len(saved["mistakes"])) == (4, len(moves))
        world.hall.accounts.erase("ann")
        assert (rated(world), world.count("exercise_results"), world.count("mistakes")) == (
            None,
            0,
            0,
        )


def test_a_position_has_undo_and_hints_and_costs_no_saved_game(world):
    ann = world.connect("2048")
    saved = ann.press(LEFT, UP, RIGHT)["board"]
    rows = [[2, 2, 0], [0, 0, 0], [0, 0, 0]]
    assert ann.say("position", board=rows)["kind"] == "position"
    assert ann.press(LEFT, UNDO)["board"] == rows
    assert hint_for(world, ann)["type"] == "hint"
    assert "replay" not in ann.finish(*WRONG["2048"])
    assert ann.say("new")["board"] == rows
    assert (ann.say("open")["board"], world.history()) == (saved, [])


def test_a_saved_tactic_that_has_left_the_stock_can_be_finished_and_moves_no_rating(
    world, monkeypatch
):
    ann = world.connect("2048")
    solve_next(ann)
    rating, tactic_id = rated(world), ann.say("exercise")["exercise"]["id"]
    keys = solution(ann)
    monkeypatch.delitem(tactics("2048"), tactic_id)
    world.restart()
    state = world.connect("2048").press(*keys)["exercise"]
    assert (state["source"], state["verdict"], rated(world)) == ("tactic", "solved", rating)
