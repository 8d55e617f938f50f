"""Duels: that they are fair, count once, and never get stuck."""

import json
import shutil

import pytest

from games.core.keys import DOWN, ENTER, LEFT, RIGHT, SPACE, UP
from games.play.archive.export import export
from games.store.database import DATABASE_NAME
from tests.support.chance import new_token
from tests.support.duels import WEEK_MS, ask, attempt, counted, delivered, duels, handle, people
from tests.support.exercises import hint_for
from tests.support.pairing import pair
from tests.support.server import ROOT
from tests.support.world import World

NOTHING = ([], [], 0)


def won_against(name):
    return [(1, 2)], [(name, 1, 0, 0)], 3


def lost_to(name):
    return [(2, 2)], [(name, 0, 1, 0)], 1


class TestCounting:
    @pytest.mark.parametrize(
        ("drops", "verdict", "own", "theirs"),
        [
            (5, "won", won_against("Ann"), lost_to("Bob")),
            (1, "lost", lost_to("Ann"), won_against("Bob")),
            (2, "tied", ([(1, 2)], [("Ann", 0, 0, 1)], 3), ([(1, 2)], [("Bob", 0, 0, 1)], 3)),
        ],
    )
    def test_the_verdict_history_rivals_and_month_agree(self, world, drops, verdict, own, theirs):
        ann, bob = people(world, "ann", "bob")
        duel = delivered(world, ann, "bob")
        assert duels(world, "ann") + duels(world, "bob") == [
            ("Bob", "them", None),
            ("Ann", "you", None),
        ]
        assert counted(world, "ann") == NOTHING
        bob.say("duel", id=duel)
        assert attempt(bob, drops)["verdict"] == verdict
        assert duels(world, "bob") == [("Ann", None, verdict)]
        assert (counted(world, "bob"), counted(world, "ann")) == (own, theirs)
        assert [world.count(each) for each in ("ratings", "scores", "attempts")] == [0, 0, 0]
        for name in ("ann", "bob"):
            (played,) = world.history(name)
            assert world.verified(played.replay).players[0].score == played.score

    def test_the_puzzle_is_the_same_for_both_and_runs_beside_the_first_ones_figure(self, world):
        ann, bob = people(world, "ann", "bob", game="2048")
        dealt, scores = ask(world, ann, "bob"), []
        while not ann.snapshot["finished"]:
            scores.append(ann.press(LEFT, UP, RIGHT, DOWN)["score"])
        assert not {"seed", "daily"} & ann.snapshot.keys()
        opened = bob.say("duel", id=dealt["duel"]["id"])
        assert (opened["board"], opened["duel"]["results"]) == (dealt["board"], [])
        for score in scores[:3]:
            rivals = bob.press(LEFT, UP, RIGHT, DOWN)["rivals"]
            assert [each["value"] for each in rivals] == [score, score]
        assert bob.finish(LEFT, UP, RIGHT, DOWN)["duel"]["verdict"] == "tied"

    def test_a_hint_counts_as_it_stood_and_no_later_game_changes_that(self, world):
        ann, bob = people(world, "ann", "bob")
        bob.say("duel", id=delivered(world, ann, "bob", drops=3))
        bob.press(ENTER, SPACE)
        hint_for(world, bob)
        assert bob.stack(20)["duel"]["verdict"] == "lost"
        bob.say("new")
        bob.stack(20)
        assert bob.finish(SPACE)["duel"]["verdict"] == "lost"
        assert counted(world, "bob") == lost_to("Ann")

    @pytest.mark.parametrize("is_saved", [False, True])
    def test_it_counts_once_through_a_kill(self, world, is_saved):
        ann, bob = people(world, "ann", "bob")
        bob.say("duel", id=(duel := delivered(world, ann, "bob")))
        board = bob.press(ENTER, SPACE, SPACE, SPACE)["board"]
        world.hall.save()
        bob.finish(SPACE)
        world.restart() if is_saved else world.kill()
        bob = world.connect("tetris", "bob")
        if not is_saved:
            assert bob.say("duel", id=duel)["board"] == board
        bob.press(ENTER)
        bob.finish(SPACE)
        assert (counted(world, "bob"), counted(world, "ann")) == (
            won_against("Ann"),
            lost_to("Bob"),
        )

    def test_it_replaces_no_saved_game_and_no_other_duel(self, world):
        ann, *_ = people(world, "ann", "bob", "cy")
        ann.say("open", mode="daily")
        boards = [ann.press(ENTER, SPACE)["board"]]
        for other in ("bob", "cy"):
            ask(world, ann, other)
            boards.append(ann.press(ENTER, LEFT, SPACE, SPACE)["board"])
        world.restart()
        ann = world.connect("tetris")
        again = [ann.say("open", mode="daily"), ask(world, ann, "bob"), ask(world, ann, "cy")]
        assert [each["board"] for each in again] == boards

    def test_a_rematch_has_a_new_deal_and_old_games_are_not_kept(self, world):
        ann, bob = people(world, "ann", "bob")
        deals = set()
        for _ in range(4):
            deals.add(json.dumps(ask(world, ann, "bob")["next"]))
            bob.say("duel", id=attempt(ann, 2)["id"])
            attempt(bob, 1)
        assert (len(deals), counted(world, "ann")[1:]) == (4, ([("Bob", 4, 0, 0)], 3))
        assert world.count("saves") <= 4


class TestFairness:
    def test_asking_again_shows_no_other_deal(self, world):
        ann, _ = people(world, "ann", "bob")
        first = ask(world, ann, "bob")
        assert (
            ask(world, ann, "bob")["next"] == ann.say("new", start=False)["next"] == first["next"]
        )
        assert (ann.snapshot["duel"]["is_attempt"], world.count("duels")) == (True, 1)

    def test_nobody_else_can_open_it_nor_the_second_before_their_turn(self, world):
        ann, bob, cy = people(world, "ann", "bob", "cy")
        duel = ask(world, ann, "bob")["duel"]["id"]
        assert [e.say("duel", id=duel)["code"] for e in (bob, cy)] == ["not_your_turn", "no_duel"]
        assert ask(world, bob, "ann")["code"] == "duel_waiting"
        attempt(ann, 1)
        assert ask(world, ann, "bob")["code"] == "duel_waiting"
        assert world.connect("2048", "bob").say("duel", id=duel)["code"] == "wrong_game"
        assert ask(world, bob, "ann")["duel"]["id"] == duel

    def test_no_route_shows_the_first_replay_until_the_second_attempt_is_over(self, own_server):
        def shown_to(token):
            paths = ["/replay/{}", "/api/replays/{}", "/api/replays/{}/fumen"]
            paths += ["/api/replays/{}/review"]
            found = {own_server.request(e.format(replay), token=token).status < 300 for e in paths}
            return found | {own_server.connect(f"replay/{replay}", token).first["type"] == "frame"}

        tokens = [new_token(), new_token()]
        ann, bob = (own_server.connect("tetris", each) for each in tokens)
        bob.ask("name", name="Bob")
        duel = ann.ask(
            "duel", player=own_server.request("/api/me", token=tokens[1]).json()["handle"]
        )
        replay = ann.finish(ENTER, SPACE)["replay"]
        bob.ask("duel", id=duel["duel"]["id"])
        bob.press(ENTER, SPACE)
        assert [shown_to(each) for each in (*tokens, new_token())] == [{True}, {False}, {False}]
        for peer in (ann, bob):
            assert peer.ask("challenge", replay=replay)["type"] == "error"
            assert peer.ask("fork", replay=replay, inputs=1, ms=0)["type"] == "error"
        for path in ("/api/me", "/api/me/export", f"/duel/{duel['duel']['id']}", "/duels", "/"):
            body = own_server.request(path, token=tokens[1]).body.decode()
            seed = own_server.request(f"/api/replays/{replay}", token=tokens[0]).json()["setup"][
                "seed"
            ]
            assert replay not in body
            assert seed not in body
        bob.finish(SPACE)
        assert shown_to(tokens[1]) == {True}
        assert bob.ask("challenge", replay=replay)["kind"] == "challenge"


class TestEnding:
    def test_declining_counts_for_nothing_even_if_it_is_open_in_another_tab(self, world):
        ann, bob = people(world, "ann", "bob")
        bob.say("duel", id=(duel := delivered(world, ann, "bob")))
        for _ in range(2):
            world.hall.duels.decline("bob", duel)
        assert attempt(bob, 5)["verdict"] is None
        assert (duels(world, "ann"), counted(world, "bob")) == (
            [("Bob", None, "declined")],
            NOTHING,
        )
        assert ask(world, ann, "bob")["duel"]["id"] != duel

    def test_it_cannot_be_declined_after_a_key_or_by_the_one_who_asked(self, web):
        tokens = [new_token(), new_token()]
        ann, bob = (web.connect("tetris", each) for each in tokens)
        bob.say("name", name="Bob")
        ann.say("duel", player=web.request("/api/me", token=tokens[1]).json()["handle"])
        bob.say("duel", id=(duel := attempt(ann, 1)["id"]))
        bob.press(ENTER)
        for token in tokens:
            reply = web.request(f"/api/duels/{duel}/decline", "POST", token)
            assert (reply.status, reply.json()["code"]) == (409, "cannot_decline")
        (listed,) = web.request("/api/me", token=tokens[0]).json()["duels"]
        assert listed == {
            "id": duel,
            "game": "tetris",
            "name": "Bob",
            "turn": "them",
            "verdict": None,
        }

    @pytest.mark.parametrize("is_swept", [False, True])
    def test_it_lapses_uncounted_a_week_after_it_began_to_wait(self, world, is_swept):
        ann, bob = people(world, "ann", "bob")
        ask(world, ann, "bob")
        world.wait(WEEK_MS - 5000)
        duel = attempt(ann, 2)["id"]
        world.wait(WEEK_MS - 5000)
        assert bob.say("duel", id=duel)["duel"]["is_attempt"]
        world.wait(5000)
        if is_swept:
            world.hall.sweep()
        else:
            assert bob.say("duel", id=duel)["code"] == "duel_over"
        attempt(bob, 5)
        assert (duels(world, "ann"), counted(world, "ann")) == ([("Bob", None, "lapsed")], NOTHING)

    def test_nobody_escapes_a_bad_attempt_by_leaving_it(self, world):
        ann, bob = people(world, "ann", "bob")
        duel = ask(world, ann, "bob")["duel"]["id"]
        for peer, drops in ((ann, 2), (bob, 1)):
            peer.say("duel", id=duel)
            peer.press(ENTER, *[SPACE] * drops)
            peer.say("pause")
            world.hall.save()
            world.wait(WEEK_MS)
            world.hall.sweep()
        bob.press(ENTER)
        assert bob.finish(SPACE)["duel"]["verdict"] == "lost"
        assert counted(world, "ann") == won_against("Bob")

    def test_a_turn_does_not_run_out_in_mid_attempt(self, world):
        ann, bob = people(world, "ann", "bob")
        duel = delivered(world, ann, "bob", drops=2)
        world.hall.save()
        world.wait(WEEK_MS - 5000)
        bob.say("duel", id=duel)
        bob.press(ENTER, SPACE)
        world.wait(6000)
        world.hall.duels.end_overdue("ann")
        assert attempt(bob, 5)["verdict"] == "won"
        assert counted(world, "bob") == won_against("Ann")

    def test_the_first_replay_and_its_review_outlast_the_wait(self, world):
        ann, bob = people(world, "ann", "bob")
        duel = ask(world, ann, "bob")["duel"]["id"]
        replay = ann.finish(ENTER, SPACE)["replay"]
        world.hall.save()
        while not isinstance(text := world.hall.library.review(replay, 0, "ann"), str):
            world.think()
        for _ in range(world.hall.services.limits.store.spare_replays_each + 1):
            ann.say("new", mode="classic", seed="spare")
            ann.finish(SPACE)
        world.hall.save()
        bob.say("duel", id=duel)
        attempt(bob, 1)
        (played,) = (each for each in world.history("ann") if each.seats == 2)
        assert (played.replay, played.accuracy) == (replay, json.loads(text)["accuracy"])
        assert world.verified(replay).score == played.score

    def test_nobody_can_be_flooded(self, tmp_path):
        with World(tmp_path, open_duels=2) as world:
            ann, bob, cy, di = people(world, "ann", "bob", "cy", "di")
            codes = [ask(world, each, "ann").get("code") for each in (bob, cy, di, ann)]
            assert codes == [None, None, "rival_is_busy", "duel_with_self"]
            assert [ask(world, bob, e).get("code") for e in ("cy", "di")] == [
                None,
                "too_many_duels",
            ]
            assert ask(world, ann, "di")["kind"] == "duel"
            assert ann.say("duel", player="nobody")["code"] == "no_player"

    def test_turning_a_persons_duels_off_declines_theirs_and_outlives_their_pairing(self, world):
        bob, _, phone, cy = people(world, "bob", "ann", "phone", "cy")
        delivered(world, phone, "bob")
        world.hall.duels.refuse(world.player("bob"), handle(world, "phone"), True)
        assert duels(world, "bob") == [("Phone", None, "declined")]
        pair(world)
        assert ask(world, world.connect("tetris", "phone"), "bob")["code"] == "duels_off"
        assert ask(world, cy, "bob")["kind"] == ask(world, bob, "ann")["kind"] == "duel"
        world.hall.duels.refuse(world.player("bob"), handle(world, "ann"), False)
        assert ask(world, world.connect("2048", "phone"), "bob")["kind"] == "duel"


class TestAccounts:
    def test_the_first_player_is_paired_and_renamed_while_the_second_plays(self, world):
        _, phone, bob = people(world, "ann", "phone", "bob")
        bob.say("duel", id=delivered(world, phone, "bob"))
        bob.press(ENTER, SPACE)
        pair(world)
        world.connect("tetris").say("name", name="Anna")
        assert bob.finish(SPACE)["duel"]["name"] == "Anna"
        assert (counted(world, "ann"), counted(world, "bob")) == (
            lost_to("Bob"),
            won_against("Anna"),
        )

    def test_an_attempt_goes_on_after_its_own_player_is_paired(self, world):
        _, phone, bob = people(world, "ann", "phone", "bob")
        phone.say("duel", id=(duel := delivered(world, bob, "phone")))
        board = phone.press(ENTER, SPACE)["board"]
        pair(world)
        ann = world.connect("tetris")
        assert ann.say("duel", id=duel)["board"] == board
        ann.press(ENTER)
        ann.finish(SPACE)
        assert counted(world, "ann") == won_against("Bob")

    def test_pairing_leaves_none_against_oneself(self, world):
        ann, phone = people(world, "ann", "phone")
        phone.say("duel", id=delivered(world, ann, "phone"))
        attempt(phone, 1)
        delivered(world, phone, "ann")
        pair(world)
        assert (world.count("duels"), world.count("duel_sides"), counted(world, "ann")[1]) == (
            0,
            0,
            [],
        )

    def test_erasing_one_player_ends_it_for_the_other_who_is_playing(self, world):
        ann, bob = people(world, "ann", "bob")
        bob.say("duel", id=delivered(world, ann, "bob"))
        bob.press(ENTER, SPACE)
        world.hall.duels.refuse(world.player("bob"), handle(world, "ann"), True)
        saved = json.loads(b"".join(export(world.hall.threaded_reader, "bob", {})))
        assert ([each["name"] for each in saved["duels"]], saved["refused"]) == (["Ann"], ["Ann"])
        world.hall.accounts.erase("ann")
        assert bob.finish(SPACE)["duel"] is None
        assert (duels(world, "bob"), counted(world, "bob")) == ([], NOTHING)
        assert world.count("duel_sides") + world.count("duel_blocks") == 0


def test_a_database_of_schema_13_opens_whole(tmp_path):
    fixture = ROOT / "tests/fixtures/database-13.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        assert duels(world, "ann") == [("Bob", "them", None), ("Bob", None, "won")]
        assert ask(world, world.connect("tetris", "cy"), "ann")["code"] == "duels_off"
        bob = world.connect("tetris", "bob")
        assert (bob.snapshot["board"], bob.snapshot["duel"]["is_attempt"]) == (
            expected["board"],
            True,
        )
