"""What a room remembers of its people, as they come and go and across restarts."""

import pytest

from games.core.keys import DOWN, LEFT, RIGHT, SPACE, UP
from tests.support.world import column

TEN_MINUTES_MS = 10 * 60_000


@pytest.mark.parametrize("restart", [False, True])
def test_a_room_between_rounds_waits_ten_minutes_for_its_people(world, restart):
    (ann,) = world.gather("tetris", ["ann"], start=False)
    ann.hang_up()
    if restart:
        world.restart()
    world.wait(TEN_MINUTES_MS - 1)
    bob = world.connect("tetris", "bob")
    assert bob.say("join", room=ann.room["code"])["type"] != "error"
    assert (column(bob, "away"), bob.room["host"]) == ([True, False], 1)
    world.wait(100)
    assert column(bob, "name") == ["Bob"]


def test_a_host_who_comes_back_is_the_host_again(world):
    ann, _ = world.gather("tetris", start=False)
    ann.hang_up()
    world.wait(35_000)
    ann = world.connect("tetris")
    assert ann.room["host"] == ann.room["you"] == 0


def test_a_big_screen_finds_its_empty_room_after_a_restart(world):
    (ann,) = world.gather("2048", ["ann"], start=False)
    code = ann.room["code"]
    world.connect("2048", "screen").say("watch", room=code)
    ann.say("leave")
    world.restart()
    world.wait(5000)
    screen = world.connect("2048", "screen")
    assert screen.say("watch", room=code)["type"] == "room"
    screen.hang_up()
    world.wait(30_000)
    assert world.hall.directory.rooms == {}


def test_only_those_who_are_there_start_a_round(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("ready")
    ann.hang_up()
    bob.say("ready")
    world.wait(60_000)
    assert (bob.room["phase"], bob.room["rounds"]) == ("waiting", 0)

    cy, di = world.connect("tetris", "cy"), world.connect("tetris", "di")
    for peer in (cy, di):
        peer.say("join", room=bob.room["code"])
        peer.say("ready")
    di.hang_up()
    world.wait(3100)
    assert column(bob, "in_round") == [False, True, True, False]


def test_someone_long_away_makes_way_in_a_full_room(world):
    peers = world.gather("2048", [f"p{number}" for number in range(48)], start=False)
    peers[3].hang_up()
    late = world.connect("2048", "late")
    assert late.say("join", room=peers[0].room["code"])["code"] == "room_full"
    world.wait(30_000)
    late.say("join", room=peers[0].room["code"])
    assert (len(column(late, "name")), "P3" in column(late, "name")) == (48, False)


@pytest.mark.parametrize(("score", "places"), [(True, [1, 2, 2]), (False, [1, 1, 1])])
def test_a_result_never_changes(world, score, places):
    ann, bob, _ = world.gather("2048", ("ann", "bob", "cy"))
    if score:
        ann.press(*[LEFT, UP, RIGHT, DOWN] * 5)
    world.wait(180_100)
    ann.say("leave")
    world.wait(100)
    assert (column(bob, "place"), column(bob, "left")) == (places, [True, False, False])
    world.restart()
    assert column(world.connect("2048", "bob"), "place") == places


def test_a_handicap_goes_by_id_whoever_has_just_left(world):
    ann, bob, _, _ = world.gather("tetris", ("ann", "bob", "cy", "di"), start=False)
    cys = column(ann, "id")[2]
    bob.say("leave")
    ann.say("handicap", id=cys, attack=50)
    assert column(ann, "attack") == [100, 50, 100]
    assert ann.say("handicap", id=99, attack=50)["code"] == "no_member"
    assert ann.say("handicap", attack=50)["code"] == "bad_message"


@pytest.mark.parametrize("absence", ["away", "rejoin", "restart"])
def test_a_member_keeps_their_id_attack_wins_and_number(world, absence):
    ann, bob = world.gather("tetris", start=False)
    bob.say("name", name="Ann")
    ann.say("handicap", id=2, attack=50)
    for peer in (ann, bob):
        peer.say("ready")
    world.wait(3100)
    ann.finish(SPACE)
    world.wait(100)
    code, member_id = bob.room["code"], column(bob, "id")[1]
    ann.say("leave")
    world.connect("tetris", "screen").say("watch", room=code)
    if absence == "away":
        bob.hang_up()
        world.wait(35_000)
    else:
        bob.say("leave")
    if absence == "restart":
        world.restart()
    bob = world.connect("tetris", "bob")
    bob.say("join", room=code)
    me = bob.room["players"][bob.room["you"]]
    assert (me["id"], me["attack"], me["wins"], me["name"]) == (member_id, 50, 1, "Ann (2)")
    assert bob.room["rounds"] == 1


def test_live_places_follow_the_final_rule(world):
    ann, bob, cy = world.gather("2048", ("ann", "bob", "cy"))
    assert column(cy, "standing") == [None] * 3
    ann.press(*[LEFT, UP, RIGHT, DOWN] * 10)
    bob.press(*[LEFT, UP, RIGHT, DOWN] * 2)
    ann.hang_up()
    world.wait(100)
    assert (column(cy, "standing"), column(cy, "place")) == ([1, 2, 3], [None] * 3)
    world.wait(35_000)
    assert column(cy, "standing") == [3, 1, 2]
    world.wait(180_000)
    assert column(cy, "place") == [3, 1, 2]


def test_a_rename_reaches_the_others_unasked(world):
    ann, bob = world.gather("2048", start=False)
    ann.say("name", name="Annie")
    world.wait(100)
    assert column(bob, "name") == ["Annie", "Bob"]


def test_every_round_of_a_room_has_its_given_seed(world):
    ann, bob = world.gather("tetris", seed="ours")
    for _ in range(2):
        bob.finish(SPACE)
        world.wait(100)
        assert ann.snapshot["seed"] == "ours"
        for peer in (ann, bob):
            peer.say("ready")
        world.wait(3100)


def test_after_a_restart_a_round_waits_ten_seconds_for_who_is_missing(world):
    world.gather("2048")
    world.restart()
    ann = world.connect("2048")
    world.wait(9900)
    assert ann.room["phase"] == "countdown"
    world.wait(200)
    assert ann.room["phase"] == "playing"


def test_no_guest_outlives_a_restart(world):
    (ann,) = world.gather("2048", ["ann"], start=False)
    guest = world.connect("2048", "guest", guest=True)
    guest.press(LEFT, UP, RIGHT)
    guest.say("join", room=ann.room["code"])
    world.restart()
    assert column(world.connect("2048"), "name") == ["Ann"]
    assert (world.sql("SELECT id FROM players"), world.count("saves")) == ([("ann",)], 0)


@pytest.mark.parametrize(
    "change", ["json_set(state, '$.version', 99)", "replace(state, '@', '@9')", "'rubbish'"]
)
def test_a_stored_room_that_cannot_be_read_is_left_for_a_version_that_can(world, caplog, change):
    world.gather("tetris")
    world.restart(settle=False)
    world.sql(f"UPDATE rooms SET state = {change}")
    stored = world.sql("SELECT * FROM rooms")
    world.restart()
    world.chance.seed(0)  # so that the next room would get the same code
    world.gather("2048", start=False)
    world.hall.save()
    assert world.connect("tetris").snapshot["mode"] == "classic"
    assert stored[0] in world.sql("SELECT * FROM rooms")
    assert "is unreadable" in caplog.text
