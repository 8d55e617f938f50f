"""A name that is erased or reset is nowhere in the data folder afterwards."""

import json

import pytest

from games import replay_file
from games.core.keys import ARROWS
from games.store.backup import back_up
from tests.personal.test_rivals import again, lose
from tests.store.test_mending import released
from tests.support.pairing import pair
from tests.support.world import World, column

NAME = "Zebedee"


@pytest.fixture(params=["erase", "reset"])
def take_name(request):
    def act(world, player="ann"):
        if request.param == "erase":
            world.hall.accounts.erase(player)
        else:
            world.hall.moderation.reset_name(world.player(player), "Calm Fox")

    return act


def files_with(world, name=NAME):
    """With no save first, as if the server had been killed."""
    back_up(world.folder, copy := world.folder / "backup")
    found = [each.name for each in world.folder.glob("*[!k]") if name.encode() in each.read_bytes()]
    copy.unlink()
    return found


def series(world, *names):
    peers = world.gather("tetris", names, start=False)
    for peer in peers[:-1]:
        peer.say("name", name=NAME)
    peers[0].say("settings", rounds=1)
    again(world, *peers)
    return peers


def test_it_is_gone_as_soon_as_that_is_answered(world, take_name):
    ann, _ = series(world, "ann", "bob")
    lose(world, ann)
    file = replay_file.encode(world.hall.library.replay(ann.room["replay"]))
    world.upload(file.encode(), "bob")
    assert "backup" in files_with(world)
    take_name(world)
    assert files_with(world) == []
    world.kill()
    assert NAME not in json.dumps(world.connect("tetris", "bob").room)


@pytest.mark.parametrize("is_mid_round", [False, True])
def test_two_devices_that_sat_in_one_room_and_then_paired(world, take_name, is_mid_round):
    ann, phone, bob = series(world, "ann", "phone", "bob")
    if not is_mid_round:
        lose(world, ann, phone)
    pair(world)
    world.connect("tetris").say("leave")
    world.wait(100)
    take_name(world)
    world.wait(100)
    world.hall.save()
    assert (files_with(world), NAME in json.dumps(bob.room)) == ([], False)


def test_a_room_keeps_its_names_and_their_numbers_through_restarts(world):
    lose(world, *series(world, "ann", "phone", "bob")[:2])
    world.restart()
    world.restart()
    bob = world.connect("tetris", "bob")
    assert column(bob, "name") == [NAME, f"{NAME} (2)", "Bob"]
    assert [each["name"] for each in bob.room["result"]["lines"]] == column(bob, "name")[::-1]


@pytest.mark.parametrize("setter", ["ann", "phone"])
def test_an_open_challenge_stops_showing_it(world, take_name, setter):
    ann, bob = world.connect("2048", setter), world.connect("2048", "bob")
    ann.say("name", name=NAME)
    ann.say("new", size=3)
    assert bob.say("challenge", replay=ann.finish(*ARROWS)["replay"])["challenge"]["name"] == NAME
    pair(world)
    take_name(world)
    assert NAME not in json.dumps(bob.press(*ARROWS))


def posted_by(world, poster):
    """A file of a game of Ann's."""
    ann, _ = world.connect("2048"), world.connect("2048", poster)
    ann.say("name", name=NAME)
    ann.say("new", size=3)
    file = replay_file.encode(world.hall.library.replay(ann.finish(*ARROWS)["replay"]))
    return world.upload(file.encode(), poster)


def test_an_open_challenge_on_a_posted_file_stops_showing_it(world, take_name):
    bob = world.connect("2048", "bob")
    assert bob.say("challenge", replay=posted_by(world, "bob"))["challenge"]["name"] == NAME
    take_name(world)
    assert NAME not in json.dumps(bob.press(*ARROWS))


def test_a_namesake_leaves_the_file_that_one_has_posted_alone(world, take_name):
    posted = posted_by(world, "ann")
    world.connect("2048", "bob").say("name", name=NAME)
    take_name(world, "bob")
    assert world.hall.library.replay(posted).players[0].name == NAME


def test_an_old_series_names_only_those_whose_player_can_be_told(tmp_path, take_name):
    lines = [[1, NAME, 10], [2, "Erased Earlier", 8], [3, "CPU 2", 6]]
    record = json.dumps({"day": "2026-01-01", "rounds": 1, "standings": lines})
    released(
        tmp_path,
        "database-3",
        f"UPDATE players SET name = '{NAME}' WHERE id = 'bob'",
        f"INSERT INTO series VALUES (9, '{record}')",
    )
    with World(tmp_path) as world:
        assert world.past_series()[0] == [(1, NAME, 10), (2, "?", 8), (3, "CPU 2", 6)]
        take_name(world, "bob")
        assert files_with(world) == files_with(world, "Erased Earlier") == []


@pytest.mark.parametrize("is_known", [True, False])
def test_a_round_of_the_first_release_knew_only_its_first_player(tmp_path, take_name, is_known):
    released(
        tmp_path,
        "database-1-rooms",
        "DELETE FROM rooms",
        f"UPDATE replays SET players = replace(players, 'Ann (2)', '{NAME}')",
        f"REPLACE INTO players VALUES ('bob', '{NAME if is_known else 'Robert'}', 0, 0, '{{}}')",
    )
    with World(tmp_path) as world:
        (played,) = world.history()
        assert world.verified(played.replay).players[1].name == (NAME if is_known else "?")
        take_name(world, "bob")
        assert files_with(world) == []
