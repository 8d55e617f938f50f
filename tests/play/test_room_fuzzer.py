"""Rooms through random joins, leaves, keys and restarts. A seed fixes the events and the deals."""

import random

import pytest

from games import replay_file
from games.core.keys import DOWN, LEFT, RIGHT, SPACE, UP
from games.core.setup import MAX_SEATS, SMALL_FIELD
from games.play.rooms.settings import formats
from games.play.sessions.warm_up import WarmUpSession
from tests.support.world import World

EVENTS = {
    "connect": 8, "drop": 2, "join": 10, "watch": 1, "leave": 2, "ready": 22, "handicap": 2,
    "name": 1, "bot": 0.5, "remove": 1, "allow": 3, "hand_over": 1, "team": 1, "start": 2,
    "sit_out": 1, "settings": 4, "key": 30, "wait": 20, "save": 4, "restart": 0.7,
    "warm_up": 1,
}  # fmt: skip


SETTINGS = [
    *({"mode": rules.mode} for rules in formats()),
    *({name: value} for name in ("mix", "teams", "balance") for value in (True, False)),
    {"rounds": 0},
    {"rounds": 2},
]
BOTS = [{"level": 1}, {"rating": 250}, {"rating": 730}, {"follows_host": True}]
# To a room, the further people at one browser are players like any other.
NAMES = ["ann", "bob", "cy", "ann 1", "ann 2"]


@pytest.fixture(autouse=True)
def settled_ratings(monkeypatch):
    """So that the history has each round's change, to count the rated rounds by."""
    monkeypatch.setattr("games.store.records.ROUNDS_TO_BE_SURE", 0)


def act(world, game, peers, chance, names):
    (event,) = chance.choices(list(EVENTS), list(EVENTS.values()))
    rooms = world.hall.directory.rooms
    game = rooms[min(rooms)].settings.title.name if rooms else game
    if event == "restart":
        world.restart(settle=chance.random() < 0.5)
        peers[:] = [world.connect(game, name) for name in names[len(NAMES) :]]  # a crowd returns
    elif event == "connect" or not peers:
        peers.append(world.connect(game, chance.choice(names)))
    elif event == "drop":
        peers.pop(chance.randrange(len(peers))).hang_up()
    elif event == "wait":
        world.wait(chance.choice([1, 60, 1000, 3100, 3100, 31_000]))
    elif event == "warm_up":
        peer = world.connect(game, chance.choice(names), session=WarmUpSession)
        peer.press(*chance.choices([LEFT, UP, SPACE], k=4))
        peer.hang_up()
    elif event == "save":
        assert world.hall.save()
    elif event == "key":
        chance.choice(peers).press(*chance.choices([LEFT, RIGHT, UP, DOWN, SPACE, SPACE], k=12))
    elif event == "handicap":
        chance.choice(peers).say(event, id=chance.randrange(6), attack=chance.randrange(201))
    elif event == "bot":
        chance.choice(peers).say(event, **chance.choice(BOTS))
    elif event == "settings":
        chance.choice(peers).say(event, **chance.choice(SETTINGS))
    elif event == "team":
        chance.choice(peers).say(event, id=chance.randrange(9), team=chance.randrange(2))
    elif event in ("remove", "allow", "hand_over"):
        chance.choice(peers).say(event, id=chance.randrange(9))
    elif event == "name":
        chance.choice(peers).say(event, name=chance.choice(["Al", "al", "Bo"]))
    elif event in ("leave", "ready", "start", "sit_out"):
        chance.choice(peers).say(event)
    elif rooms and chance.random() < 0.95:
        chance.choice(peers).say(event, room=min(rooms))
    else:
        chance.choice(peers).say("host")


def check(message, results):
    players = message["players"]
    assert message["you"] is None or not players[message["you"]]["left"]
    assert sum(not (each["left"] or each["sitting_out"]) for each in players) <= MAX_SEATS
    if message["you"] is not None and sum(each["in_round"] for each in players) > SMALL_FIELD:
        assert sum(each["board"] is not None for each in players) <= 6
    assert message["host"] is None or not players[message["host"]]["bot"]
    assert len({each["id"] for each in players}) == len(players)
    assert len({each["name"].lower() for each in players}) == len(players)
    assert len({each["look"] for each in players if not each["left"]}) == sum(
        not each["left"] for each in players
    )
    if message["phase"] == "finished":
        result = {
            each["id"]: (each["place"], each["score"]) for each in players if each["in_round"]
        }
        assert all(place for place, _ in result.values())
        assert results.setdefault(message["replay"], result) == result


def evening(world, seed, names=NAMES, peers=(), length=700):
    """Returns each round's places and scores, by its replay."""
    chance, game = random.Random(seed), ("tetris", "2048")[seed % 2]
    peers, results = [*peers], {}
    for _ in range(length):
        act(world, game, peers, chance, names)
        rooms = world.hall.directory.rooms.values()
        seated = [
            (member.player, room.settings.title) for room in rooms for member in room.members.people
        ]
        assert len(seated) == len(set(seated))
        for peer in list(peers):
            for moved in peer.all("moved")[-1:]:  # as a page does
                peers[peers.index(peer)] = world.connect(moved["game"], peer.player)
                peer.hang_up()
            for message in peer.all("room"):
                check(message, results)
            peer.inbox = [peer.snapshot]

    world.wait(10 * 60_000)
    assert not any(room.rounds.current for room in world.hall.directory.rooms.values())
    for peer in peers:
        peer.hang_up()
    world.restart()
    world.wait(10 * 60_000)
    world.hall.save()
    assert (world.hall.directory.rooms, world.hall.roster.players) == ({}, {})
    assert world.count("rooms") == 0
    rated = "SELECT player, title, count(rating_change) FROM history GROUP BY 1, 2"
    counted = world.sql("SELECT player, pool, count FROM ratings ORDER BY 1, 2")
    assert counted == [each for each in world.sql(rated) if each[2]]
    return results


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_rooms_hold(tmp_path, seed):
    with World(tmp_path, seed=seed) as world:
        results = evening(world, seed)
        assert results
        for replay_id in results:
            replay_file.verify(replay_file.encode(world.hall.library.replay(replay_id)).encode())


@pytest.mark.slow
def test_a_seed_gives_the_same_evening_again(tmp_path):
    with World(tmp_path / "one") as one, World(tmp_path / "two") as two:
        assert list(evening(one, 1).values()) == list(evening(two, 1).values())


@pytest.mark.parametrize("rules", formats(), ids=lambda rules: rules.mode)
@pytest.mark.slow
def test_every_format_holds(tmp_path, rules):
    with World(tmp_path) as world:
        host = world.gather("tetris", NAMES, start=False)[0]
        host.say("bot", level=1)
        host.say("settings", mode=rules.mode, teams=True, balance=True, rounds=3)
        world.restart()
        for name in NAMES:
            world.connect(rules.title, name).say("ready")
        world.wait(3100)
        world.restart()
        modes = {world.verified(replay_id).mode for replay_id in evening(world, 1)}
        assert rules.mode in modes


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_large_room_holds(tmp_path, monkeypatch, seed):
    """There are more who want a seat than it has."""
    names = [*NAMES, *(f"p{number}" for number in range(MAX_SEATS))]
    for event, weight in {"restart": 4, "drop": 8, "sit_out": 6, "wait": 8}.items():
        monkeypatch.setitem(EVENTS, event, weight)
    with World(tmp_path, seed=seed) as world:
        peers = world.gather(("tetris", "2048")[seed], names[len(NAMES) :])
        evening(world, seed, names, peers, 200)
        replays = world.sql("SELECT DISTINCT replay FROM history WHERE seats > 1")
        assert max(len(world.verified(each).players) for (each,) in replays) == MAX_SEATS
