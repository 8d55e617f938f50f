"""A room of 48."""

import json
from collections import Counter
from itertools import pairwise

import pytest

from games.core.keys import DOWN, END, LEFT, RIGHT, SPACE, UP
from games.play.rooms.series import points_for
from games.play.rooms.settings import formats
from tests.support.chance import new_token
from tests.support.matches import start
from tests.support.world import column

CLASS = [f"p{number}" for number in range(48)]


def classroom(world, game="tetris", names=CLASS, **settings):
    """The host sits out."""
    host = world.connect(game, "host")
    host.say("host")
    host.say("sit_out")
    host.say("settings", **settings)
    peers = [world.connect(game, name) for name in names]
    for peer in peers:
        assert peer.say("join", room=host.room["code"])["type"] != "error"
    return host, peers


def begin(world, peers):
    for peer in peers:
        peer.say("ready")
    world.wait(3200)


def drawn(peer):
    return [each["seat"] for each in peer.room["players"] if each["board"] is not None]


def test_every_place_is_worth_more_than_the_next_and_small_fields_keep_their_points():
    for field in range(2, 49):
        points = [points_for(place, field) for place in range(1, field + 1)]
        assert all(one > other > 0 for one, other in pairwise(points))
        assert field > 8 or points == [10, 8, 6, 5, 4, 3, 2, 1][:field]


def test_whoever_sits_out_has_no_seat_and_no_line(world):
    host, peers = classroom(world)
    late, code = world.connect("tetris", "late"), host.room["code"]
    refused = [late.ask("join", room=code), host.ask("ready"), host.ask("sit_out", out=False)]
    assert [each["code"] for each in refused] == ["room_full"] * 3
    world.wait(200)
    assert (len(host.room["table"]), len(set(column(host, "look")))) == (48, 49)
    peers[0].say("sit_out")
    assert late.say("join", room=code)["type"] != "error"
    assert peers[0].ask("ready")["code"] == "room_full"


def test_a_sitter_takes_the_seat_of_someone_who_is_long_away(world):
    host, peers = classroom(world)
    peers[0].hang_up()
    world.wait(31_000)
    host.say("ready")
    assert Counter(column(host, "sitting_out")) == {False: 48}


def test_whoever_takes_the_very_last_place_has_a_look_of_their_own(world):
    host, peers = classroom(world, names=CLASS[:7])
    for peer in peers:
        peer.say("sit_out")
    for name in [*CLASS[7:], *"abcdefg"]:
        (last := world.connect("tetris", name)).say("join", room=host.room["code"])
    last.hang_up()
    world.wait(31_000)
    assert world.connect("tetris", "late").ask("join", room=host.room["code"])["type"] == "room"
    world.wait(200)
    assert sorted(column(host, "look")) == [*range(56)]


def test_a_host_who_was_away_gets_the_tools_back_on_the_big_screen(web):
    tokens = [new_token() for _ in range(3)]
    host, *pupils = (web.connect("tetris", each) for each in tokens)
    host.say("host")
    code = host.room["code"]
    for pupil in pupils:
        pupil.say("join", room=code)
    host.hang_up()
    web.world.wait(31_000)
    pages = [web.request(f"/watch/{code}", token=each).body for each in tokens]
    assert [b"isSittingOut" in each for each in pages] == [True, True, False]


@pytest.mark.parametrize("rules", formats(), ids=lambda rules: rules.mode)
@pytest.mark.slow
def test_each_format_is_played_through_a_restart_rated_and_replayed(world, rules):
    _, peers = classroom(world, rules.title, mode=rules.mode, rounds=1)
    begin(world, peers)
    world.restart()
    host, *peers = (world.connect(rules.title, name) for name in ["host", *CLASS])
    world.wait(3200)
    for number, peer in enumerate(peers):
        world.wait(5)
        peer.press(*[LEFT, DOWN, RIGHT, UP, SPACE] * (number % 16))
    for peer in (host, *peers):
        peer.congested = True  # to spare the test's time
    world.wait(200_000)
    host.congested = False
    host.say("sit_out")
    result, table = host.room["result"], host.room["table"]
    assert (len(result["lines"]), len(table), result["unrated"]) == (48, 48, None)
    assert all(line["points"] == points_for(line["place"], 48) for line in result["lines"])
    assert len(world.verified(result["replay"]).players) == world.count("ratings") == 48
    assert len(world.past_series()[0]) == 48


def test_a_player_gets_only_the_boards_around_them_and_their_attackers(world):
    host, peers = classroom(world, "2048")
    screen = world.connect("2048", "screen")
    screen.say("watch", room=host.room["code"])
    begin(world, peers)
    for number, peer in enumerate(peers):
        peer.press(*[LEFT, DOWN, RIGHT, DOWN] * number)
    world.wait(4100)
    peers[0].press(UP)
    world.wait(200)
    order = sorted(screen.room["players"][1:], key=lambda each: (each["standing"], each["seat"]))
    seats = [each["seat"] for each in order]
    assert sorted(drawn(peers[seats[20]])) == sorted(seats[18:23])
    assert sorted(drawn(host)) == sorted(seats[:5])
    assert (len(drawn(screen)), {e["seat"] for e in order if e["leading"]}) == (49, {*seats[:3]})


def test_an_attacker_is_drawn_and_a_player_is_sent_little_more_than_in_a_room_of_16(world):
    def bytes_in_a_second(peers):
        peers[5].inbox.clear()
        for _ in range(50):
            peers[0].press(LEFT, RIGHT)
            world.wait(20)
        return len(json.dumps(peers[5].all("room")))

    small = world.gather("tetris", [f"s{number}" for number in range(16)])
    large = world.gather("tetris", CLASS, board=["#########."] * 8, queue="II")
    assert len(drawn(small[5])) == 16
    assert bytes_in_a_second(large) < 1.5 * bytes_in_a_second(small)
    large[47].press(UP, END, SPACE)
    world.wait(200)
    assert (47 in drawn(large[0]), 47 in drawn(large[1])) == (True, False)
    assert [each["piece"] is None for each in large[1].room["players"]].count(False) == 5


def test_garbage_is_shared_out_evenly_whoever_sends_it():
    match = start("tetris/battle", seats=48, board=["#########."] * 16, queue="IIII")
    for seat in [0, 1, 2] * 3:
        for key in (UP, END, SPACE):
            match.press(seat, key)
    targets = [each.seat for each in match.events if each.kind == "attack"]
    assert len(set(targets)) == len(targets) >= 7


def test_two_quick_ones_leave_no_crowd_behind_and_one_slow_one_holds_nobody_up(world):
    host, peers = classroom(world)
    begin(world, peers[:23])
    world.wait(60_000)
    assert host.room["phase"] == "waiting"
    begin(world, peers[23:47])
    world.wait(30_000)
    assert (host.room["phase"], sum(column(host, "in_round"))) == ("playing", 47)


def test_a_host_can_keep_the_start_to_themselves(world):
    host, peers = classroom(world, names=CLASS[:3], manual=True)
    begin(world, peers)
    world.restart()
    host, *peers = (world.connect("tetris", name) for name in ["host", *CLASS[:3]])
    world.wait(60_000)
    assert (host.room["phase"], host.room["can_start"]) == ("waiting", True)
    host.say("start")
    world.wait(3200)
    assert column(host, "in_round") == [False, True, True, True]
