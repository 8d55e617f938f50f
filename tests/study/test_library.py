"""Reviews, games carried on from a replay, and replay files that come back."""

import json
import threading

import pytest
from msgspec.structs import replace

from games import replay_file
from games.core.keys import DOWN, ENTER, HOLD, LEFT, RIGHT, SPACE, UNDO, UP
from games.play.protocol.refusal import Refusal
from games.store.limits import StoreLimits
from games.workers.job_queue import ATTEMPTS
from tests.support.matches import TESTS
from tests.support.world import World, without

ARROWS = (LEFT, UP, RIGHT, DOWN)


def played(world, name="ann", **new):
    peer = world.connect("2048", name)
    peer.say("new", **new)
    return peer.finish(*ARROWS)["replay"]


def reviewed(world, replay_id, seat=0):
    world.hall.library.review(replay_id, seat, "ann")
    world.think()
    return json.loads(world.hall.library.review(replay_id, seat, "ann"))


class TestReviews:
    def test_one_shows_progress_and_is_computed_once(self, world):
        replay_id, library = played(world), world.hall.library
        progress = [library.review(replay_id, 0, "ann")]
        for _ in range(2):
            world.think(jobs=1)
            progress.append(library.review(replay_id, 0, "ann"))
        assert 0 == progress[0] < progress[1] < progress[2] < 1
        review = reviewed(world, replay_id)
        assert [move["code"] for move in review["moves"]] == library.replay(replay_id).inputs[2::3]
        assert (0 < review["accuracy"] < 100, review["rough"]) == (True, False)
        world.restart()
        assert json.loads(world.hall.library.review(replay_id, 0, "ann")) == review

    @pytest.mark.parametrize("variant", [{"size": 3}, {"mode": "cascade"}])
    def test_it_says_where_it_is_rough(self, world, variant):
        assert reviewed(world, played(world, **variant))["rough"]

    def test_each_move_names_the_moment_before_it_also_past_an_undo(self, world):
        ann = world.connect("2048")
        before = []
        for key in [*ARROWS * 2, UNDO, UNDO, *ARROWS]:
            board, moves = ann.snapshot["board"], ann.snapshot["moves"]
            before += [board] * (ann.press(key)["moves"] > moves)
            world.wait(70)
        replay_id = ann.finish(*ARROWS)["replay"]
        for board, move in zip(before, reviewed(world, replay_id)["moves"], strict=False):
            moment = {name: move[name] for name in ("inputs", "ms")}
            assert ann.say("fork", replay=replay_id, **moment)["board"] == board

    def test_each_player_of_a_race_has_their_own(self, world):
        ann, bob = world.gather("2048")
        moves = [peer.press(*ARROWS * count)["moves"] for peer, count in ((ann, 2), (bob, 5))]
        world.wait(180_100)
        assert [len(reviewed(world, ann.room["replay"], seat)["moves"]) for seat in (0, 1)] == moves
        with pytest.raises(Refusal, match="between 0 and 1"):
            world.hall.library.review(ann.room["replay"], 2, "ann")

    @pytest.mark.slow
    def test_one_that_nobody_asks_for_rests_and_makes_way(self, tmp_path):
        with World(tmp_path, reviews=1) as world:
            first, second, library = played(world), played(world), world.hall.library
            library.review(first, 0, "ann")
            with pytest.raises(Refusal, match="under way already"):
                library.review(second, 0, "ann")
            world.clock.ms += 20_000
            assert world.hall.services.job_queue.take() is None
            assert reviewed(world, second)["moves"]
            assert reviewed(world, first)["moves"]

    def test_one_player_cannot_take_every_place(self, world):
        replays, library = [played(world, size=3) for _ in range(4)], world.hall.library
        for each in replays[:3]:
            library.review(each, 0, "ann")
        with pytest.raises(Refusal, match="3 reviews are under way"):
            library.review(replays[3], 0, "ann")
        assert library.review(replays[3], 0, "bob") == 0

    def test_a_failed_job_is_done_again_and_a_hopeless_one_is_reported(self, world):
        replay_id, library, job_queue = (
            played(world),
            world.hall.library,
            world.hall.services.job_queue,
        )
        library.review(replay_id, 0, "ann")
        for _ in range(ATTEMPTS):
            job_queue.settle(job_queue.take()[0], None)
        with pytest.raises(Refusal, match="could not think"):
            library.review(replay_id, 0, "ann")
        library.review(replay_id, 0, "ann")
        job_queue.settle(job_queue.take()[0], None)
        assert len(reviewed(world, replay_id)["moves"]) * 3 == len(library.replay(replay_id).inputs)

    def test_it_goes_with_its_replay(self, tmp_path):
        with World(tmp_path, store=StoreLimits(spare_replays_each=1)) as world:
            reviewed(world, played(world, seed="a"))
            world.hall.save()
            assert world.count("reviews") == 1
            played(world, seed="b")
            world.hall.save()
            assert world.count("reviews") == 0


class TestForks:
    def test_a_solo_game_goes_on_exactly_as_practice_and_leaves_its_replay_alone(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="marathon")
        ann.press(LEFT, SPACE, HOLD, RIGHT, SPACE)
        world.wait(2500)
        then = without(ann.press(80), "ranked", "best")
        ann.press(ENTER)
        world.wait(10)
        replay_id = ann.finish(SPACE)["replay"]
        original = world.verified(replay_id)

        forked = ann.say("fork", replay=replay_id, inputs=6, ms=2500)
        assert (without(forked, "ranked", "best"), forked["ranked"]) == (then, False)
        world.restart()
        ann = world.connect("tetris")
        assert without(ann.snapshot) == without(forked)
        ann.press(ENTER)
        assert world.is_practice(ann.finish(LEFT, SPACE)["replay"])
        assert world.verified(replay_id) == original

    def test_it_can_be_told_to_keep_a_game_in_progress(self, world):
        replay_id, ann = played(world, "bob"), world.connect("2048")
        mine = without(ann.press(*ARROWS))
        moment = {"replay": replay_id, "inputs": 5, "ms": 0}
        assert ann.say("fork", **moment, keep_progress=True)["code"] == "has_progress"
        assert ann.say("fork", **moment | {"inputs": 9999})["code"] == "bad_message"
        assert ann.say("fork", **moment | {"replay": "none"})["code"] == "no_replay"
        assert world.connect("tetris").say("fork", **moment)["code"] == "wrong_game"
        assert without(ann.press(0)) == mine
        assert ann.say("fork", **moment)["moves"] == 5

    @pytest.mark.parametrize(("game", "mode"), [("2048", "classic"), ("tetris", "marathon")])
    def test_a_round_goes_on_from_one_players_board(self, world, game, mode):
        ann, bob = world.gather(game)
        then = bob.press(LEFT, SPACE, DOWN, RIGHT, SPACE)
        world.wait(100)
        bob.press(UP, SPACE)
        bob.say("leave")
        world.wait(100)
        forked = bob.say("fork", replay=ann.room["replay"], inputs=99, ms=then["ms"], seat=1)
        assert (forked["mode"], forked["ranked"]) == (mode, False)
        assert filled(forked) == filled(then)
        assert forked.get("next") == then.get("next")

    def test_a_very_long_game_goes_on_from_its_board(self, tmp_path):
        with World(tmp_path, fork_inputs=10) as world:
            replay_id, ann = played(world, mode="cascade", size=5), world.connect("2048")
            forked = ann.say("fork", replay=replay_id, inputs=11, ms=0)
            assert (forked["mode"], forked["size"], forked["moves"]) == ("cascade", 5, 0)
            assert sum(map(sum, forked["board"])) > 20


def filled(snapshot):
    return [
        [cell if isinstance(cell, int) else cell != "." for cell in row]
        for row in snapshot["board"]
    ]


class TestFiles:
    @pytest.fixture
    def files(self, tmp_path):
        with World(tmp_path / "elsewhere") as world:
            return [
                replay_file.encode(world.verified(played(world, size=3))).encode() for _ in range(5)
            ]

    def test_one_is_kept_once_unranked_and_downloads_as_it_came(self, world, files):
        first, again = (world.upload(files[0], name) for name in ("ann", "bob"))
        world.restart()
        assert replay_file.encode(world.hall.library.replay(first)).encode() == files[0]
        assert (first, world.count("matches"), world.count("scores")) == (again, 1, 0)
        assert reviewed(world, first)["moves"]

    def test_they_have_quotas_of_their_own(self, tmp_path, files):
        store = StoreLimits(uploads_each=2, uploads=3, spare_replays_each=1)
        with World(tmp_path, store=store) as world:
            own, library = played(world, seed="practice"), world.hall.library
            ids = [world.upload(file, "ann") for file in files[:3]]
            assert [bool(library.replay(each)) for each in ids] == [False, True, True]
            ids += [world.upload(file, "bob") for file in files[3:]]
            assert [bool(library.replay(each)) for each in ids[1:]] == [False, True, True, True]
            assert (bool(library.replay(own)), world.count("matches")) == (True, 4)

    def test_one_that_takes_too_long_to_check_is_refused(self, world):
        def slowly():
            world.clock.ms += 30_000

        world.on_checkpoint = slowly
        with pytest.raises(replay_file.ReplayError, match="too long"):
            world.upload((TESTS / "fixtures/replays-1/2048-classic.json").read_bytes(), "ann")

    def test_one_that_comes_again_takes_no_more_space_and_is_new_again(self, tmp_path, files):
        with World(tmp_path, store=StoreLimits(uploads_each=1)) as world:
            library = world.hall.library
            for name in ("ann", "ann", "bob"):
                shared = world.upload(files[0], name)
            assert world.count("recent_inputs") == 1
            world.upload(files[1], "ann")
            assert library.replay(shared)

    def test_one_player_cannot_take_every_place(self, world):
        slot = world.hall.library.upload_slot
        with slot("ann"), slot("ann"), slot("bob"), pytest.raises(Refusal), slot("ann"):
            pass
        with slot("ann"), slot("ann"):
            pass

    def test_two_at_once_are_both_taken(self, world, files):
        def meanwhile():
            world.on_offload = lambda: None
            second.start()
            second.join(0.2)

        ids = []
        second = threading.Thread(target=lambda: ids.append(upload(files[0], "bob")))
        upload, world.on_offload = world.upload, meanwhile
        first = upload(files[0], "ann")
        second.join()
        assert ids == [first]

    @pytest.mark.parametrize(
        ("name", "delay", "cause"),
        [
            ("\u202eAnn", 0, "such a name"),
            ("x" * 999, 0, "such a name"),
            ("Ann", 10**30, "that long"),
        ],
        ids=["controls", "long", "endless"],
    )
    def test_one_that_holds_but_that_no_server_made_is_refused(
        self, world, files, name, delay, cause
    ):
        true = replay_file.verify(files[0])
        inputs = [true.inputs[0] + delay, *true.inputs[1:]]
        forged = replay_file.build(
            true.setup, [replace(true.players[0], name=name)], true.ms + delay, inputs
        )
        with pytest.raises(replay_file.ReplayError, match=cause):
            world.upload(replay_file.encode(forged).encode(), "ann")
