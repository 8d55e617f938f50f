"""Rooms through random joins, leaves, keys and restarts. A seed fixes the events and the deals."""

import random

import pytest

from games import replay_file
from games.core.keys import DOWN, LEFT, RIGHT, SPACE, UP
from tests.support.world import World

EVENTS = {
    "connect": 8, "drop": 2, "join": 10, "watch": 1, "leave": 2, "ready": 22, "handicap": 2,
    "name": 1, "bot": 0.5, "remove": 1, "key": 30, "wait": 20, "save": 4, "restart": 0.7,
}  # fmt: skip


def act(world, game, peers, chance):
    (event,) = chance.choices(list(EVENTS), list(EVENTS.values()))
    rooms = world.hall.directory.rooms
    if event == "restart":
        world.restart(settle=chance.random() < 0.5)
        peers.clear()
    elif event == "connect" or not peers:
        peers.append(world.connect(game, chance.choice(["ann", "bob", "cy", "di", "ed"])))
    elif event == "drop":
        peers.pop(chance.randrange(len(peers))).hang_up()
    elif event == "wait":
        world.wait(chance.choice([1, 60, 1000, 3100, 3100, 31_000]))
    elif event == "save":
        assert world.hall.save()
    elif event == "key":
        chance.choice(peers).press(*chance.choices([LEFT, RIGHT, UP, DOWN, SPACE, SPACE], k=12))
    elif event == "handicap":
        chance.choice(peers).say(event, id=chance.randrange(6), attack=chance.randrange(201))
    elif event == "bot":
        chance.choice(peers).say(event, level=1)
    elif event == "remove":
        chance.choice(peers).say(event, id=chance.randrange(9))
    elif event == "name":
        chance.choice(peers).say(event, name=chance.choice(["Al", "al", "Bo"]))
    elif event in ("leave", "ready"):
        chance.choice(peers).say(event)
    elif rooms and chance.random() < 0.95:
        chance.choice(peers).say(event, room=min(rooms))
    else:
        chance.choice(peers).say("host")


def check(message, results):
    players = message["players"]
    assert message["you"] is None or not players[message["you"]]["left"]
    assert message["host"] is None or not players[message["host"]]["bot"]
    assert len({each["id"] for each in players}) == len(players)
    assert len({each["name"].lower() for each in players}) == len(players)
    if message["phase"] == "finished":
        result = {
            each["id"]: (each["place"], each["score"]) for each in players if each["in_round"]
        }
        assert all(place for place, _ in result.values())
        assert results.setdefault(message["replay"], result) == result


def evening(world, seed):
    """Returns each round's places and scores, by its replay."""
    chance, game = random.Random(seed), ("tetris", "2048")[seed % 2]
    peers, results = [], {}
    for _ in range(700):
        act(world, game, peers, chance)
        rooms = world.hall.directory.rooms.values()
        seated = [member.player for room in rooms for member in room.members.people]
        assert len(seated) == len(set(seated))
        for peer in peers:
            for message in peer.all("room"):
                check(message, results)
            peer.inbox = [peer.snapshot]

    world.wait(10 * 60_000)
    assert not any(room.rounds.live for room in world.hall.directory.rooms.values())
    for peer in peers:
        peer.hang_up()
    world.restart()
    world.wait(10 * 60_000)
    world.hall.save()
    assert (world.hall.directory.rooms, world.hall.roster.players) == ({}, {})
    assert world.count("rooms") == 0
    return results


@pytest.mark.parametrize("seed", range(12))
def test_rooms_hold(tmp_path, seed):
    with World(tmp_path, seed=seed) as world:
        results = evening(world, seed)
        assert results
        for replay_id in results:
            replay_file.verify(replay_file.encode(world.hall.library.replay(replay_id)).encode())


def test_a_seed_gives_the_same_evening_again(tmp_path):
    with World(tmp_path / "one") as one, World(tmp_path / "two") as two:
        assert list(evening(one, 1).values()) == list(evening(two, 1).values())
