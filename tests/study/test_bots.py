"""Bots in rooms. They think here, at once, on the test's clock."""

from itertools import pairwise

import msgspec
import pytest

from games.core.keys import SPACE
from games.workers.job_queue import Lane
from tests.support.world import World, column


def against(world, game, *levels, name="ann", start=True):
    peer = world.connect(game, name)
    peer.say("host")
    for level in levels:
        peer.say("bot", level=level)
    if start:
        peer.say("ready")
        world.wait(3100)
    return peer


@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_a_bot_plays_a_round_by_ordinary_keys_at_a_human_rhythm(world, game):
    ann = against(world, game, 3)
    assert (ann.room["phase"], column(ann, "bot")) == ("playing", [None, 3])
    world.wait(10_000)
    assert column(ann, "score")[1] > 0
    ann.finish(SPACE) if game == "tetris" else world.wait(180_000)
    world.wait(100)
    assert (column(ann, "place"), column(ann, "ready")) == ([2, 1], [False, False])
    log = world.verified(ann.room["replay"]).inputs
    times = [sum(log[: at + 1 : 3]) for at in range(0, len(log), 3) if log[at + 1] == 1]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert min(gaps) >= 15
    assert len(set(gaps)) > len(gaps) / 20
    assert (world.count("scores"), world.sql("SELECT player FROM replay_players")) == (
        0,
        [("ann",)],
    )


def test_a_bot_plays_the_rematch_too(world):
    ann = against(world, "tetris", 2)
    for _ in range(2):
        world.wait(5000)
        assert column(ann, "score")[1] > 0
        ann.finish(SPACE)
        world.wait(100)
        ann.say("ready")
        world.wait(3100)
    assert column(ann, "wins") == [0, 2]


def test_bots_are_ready_only_while_a_person_is(world):
    ann = against(world, "2048", 1, 1, start=False)
    world.wait(60_000)
    assert (ann.room["phase"], column(ann, "name")) == ("waiting", ["Ann", "CPU 1", "CPU 1 (2)"])
    ann.say("ready")
    ann.hang_up()
    world.wait(60_000)
    assert world.connect("2048").room["rounds"] == 0


def test_bots_survive_a_restart_in_mid_round(world):
    against(world, "tetris", 4)
    world.wait(3000)
    world.restart()
    ann = world.connect("tetris")
    before = column(ann, "score")[1]
    world.wait(6000)
    assert (column(ann, "bot"), column(ann, "score")[1] > before) == ([None, 4], True)


def test_a_bot_never_hosts_and_keeps_no_room_open(world):
    ann = against(world, "2048", 1, start=False)
    bob = world.connect("2048", "bob")
    bob.say("join", room=ann.room["code"])
    ann.say("leave")
    world.wait(100)
    assert column(bob, "name")[bob.room["host"]] == "Bob"
    bob.say("ready")
    world.wait(5000)
    bob.say("leave")
    assert world.hall.directory.rooms == {}
    jobs = []
    world.on_job = jobs.append
    world.wait(5000)
    assert jobs == []


def test_only_the_host_seats_and_removes_bots_also_in_mid_round(world):
    ann = against(world, "2048", 1, start=False)
    bob = world.connect("2048", "bob")
    bob.say("join", room=ann.room["code"])
    _, bot, _ = column(bob, "id")
    assert bob.say("bot", level=1)["code"] == bob.say("remove", id=bot)["code"] == "not_host"
    assert ann.say("bot", level=7)["code"] == "bad_message"
    for peer in (ann, bob):
        peer.say("ready")
    world.wait(5000)
    for _ in range(2):
        ann.say("remove", id=bot)
    assert (column(ann, "left"), column(ann, "leaving")) == ([False] * 3, [False, True, False])
    world.wait(180_000)
    assert (column(ann, "left"), ann.room["removed"]) == ([False, True, False], [])


def test_bots_are_bounded_in_a_room_and_on_the_server(tmp_path):
    with World(tmp_path, bots=48) as world:
        ann = against(world, "2048", *[1] * 47, start=False)
        assert ann.say("bot", level=1)["code"] == "room_full"
        bob = against(world, "tetris", 1, name="bob", start=False)
        assert bob.say("bot", level=1)["code"] == "too_many_bots"
        ann.hang_up()
        world.wait(30_000)
        assert column(bob, "bot") == [None, 1]
        bob.say("bot", level=2)
        assert (column(bob, "bot"), column(world.connect("2048"), "bot")) == ([None, 1, 2], [None])


def test_a_round_against_a_bot_is_not_closed_for_a_new_room(tmp_path):
    with World(tmp_path, rooms=2) as world:
        idle = against(world, "2048", name="bob", start=False)
        ann = against(world, "2048", 1)
        against(world, "2048", name="cy", start=False)
        assert (len(ann.all("left")), len(idle.all("left"))) == (0, 1)


def test_nobody_waits_for_bots_once_every_person_is_out(world):
    ann = against(world, "tetris", 2, 2)
    world.wait(6000)
    assert ann.room["phase"] == "playing"
    ann.finish(SPACE)
    world.wait(2100)
    assert (ann.room["phase"], column(ann, "place")) == ("finished", [3, 1, 2])
    assert world.verified(ann.room["replay"]).players[0].place == 3


def test_a_racer_who_is_stuck_but_ahead_waits_only_seconds_for_the_bot(world):
    ann = against(world, "2048", 3)
    ann.finish(37, 38, 39, 40)
    world.wait(1100)
    assert (ann.room["phase"], column(ann, "standing")) == ("playing", [1, 2])
    world.wait(16_000)
    assert (ann.room["phase"], column(ann, "place")) == ("finished", [2, 1])
    assert world.verified(ann.room["replay"]).ms > 16_000


def test_a_hint_gets_its_turn_however_busy_the_bots_are(world):
    world.workers_stall = True
    against(world, "2048", *[6] * 15)
    learner = world.connect("2048", "bob")
    learner.ask_hint()
    for _ in range(10):
        world.wait(50)
        world.think(jobs=1)
    assert len(learner.all("hint")) == 1


def test_bots_come_before_hints_and_search_less_when_workers_fall_behind(world):
    world.workers_stall = True
    against(world, "2048", *[6] * 8)
    world.connect("2048", "bob").ask_hint()
    job_queue, order, efforts = world.hall.services.job_queue, [], []
    while taken := job_queue.take():
        order.append(taken[0].lane)
        efforts.append(msgspec.msgpack.decode(taken[1]).get("params", {}).get("effort"))
    assert order == [Lane.BOTS] * 9 + [Lane.HINTS]  # the first warms a worker up
    assert efforts[1:9] == sorted(set(efforts[1:9]))
    assert efforts[1] < 0.2


def test_a_job_holds_no_seed(world):
    ann = world.connect("tetris")
    ann.say("host", seed="the secret seed")
    ann.say("bot", level=6)
    ann.say("ready")
    world.think()
    world.workers_stall = True
    world.wait(3100)
    task, request = world.hall.services.job_queue.take()
    assert (task.lane, b"PlanJob" in request, b"secret" in request) == (Lane.BOTS, True, False)
