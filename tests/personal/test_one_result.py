"""A round's verdict, history, replay, ratings, rivals and month all tell one story."""

import json

import pytest

from games.catalog import TITLES
from games.core.keys import ARROWS, DOWN, ENTER, LEFT, RIGHT, SPACE, UP
from games.play.archive import boards
from tests.personal.test_rivals import again, lose, month, rivals
from tests.support.matches import best_keys
from tests.support.world import column

SLIDES = (LEFT, UP, RIGHT, DOWN)


def room(world, people, bots=0, game="tetris", **settings):
    """Returns a watcher, and then the people. Their round has begun."""
    peers = world.gather(game, people, start=False)
    for _ in range(bots):
        peers[0].say("bot", level=2)
    peers[0].say("settings", **settings)
    for member in column(peers[0], "id") if settings.get("teams") else ():
        peers[0].say("team", id=member, team=int(member > 2))
    screen = world.connect(game, "screen")
    screen.say("watch", room=peers[0].room["code"])
    again(world, *peers)
    return screen, *peers


def story(world, screen):
    """By name: the place, whether the rating rose, and the month's points. The rest must agree."""
    while not screen.room["result"]:
        world.wait(1000)
    result, told = screen.room["result"], {}
    replay = world.verified(result["replay"])
    people = [each for each in result["lines"] if not each["bot"]]
    for line in result["lines"]:
        seat, has_won = (
            replay.players[line["seat"]],
            line["id"] in screen.room["verdict"]["winners"],
        )
        assert (seat.name, seat.place, seat.status == "won") == (
            line["name"],
            line["place"],
            has_won,
        )
    for line in people:
        player, place = line["name"].lower(), line["place"]
        (played,) = world.history(player)
        assert (played.place, played.won, played.withdrawn) == (
            place,
            place == 1,
            line["withdrawn"],
        )
        assert set(rivals(world, player)) == {
            (e["name"], place < e["place"], place > e["place"], place == e["place"])
            for e in people
            if e is not line and (e["team"] is None or e["team"] != line["team"])
        }
        ((mean,),) = world.sql("SELECT round(mean) FROM ratings WHERE player = ?", player)
        assert line["rating"]["rating"] == max(mean, 100)
        told[line["name"]] = (place, mean > 1000, month(world).get(line["name"]))
    return told


def against_level_2(world):
    found = world.ask(lambda reader: reader.history.against_bots("ann"))["tetris"][1]
    return found.wins, found.losses


def test_a_dash_that_is_won_stays_won_when_its_winner_leaves(world):
    screen, ann = room(world, ["ann"], bots=1, mode="dash")
    game = world.hall.directory.get(ann.room["code"]).rounds.shown.live.match.games[0]
    while not game.finished:
        ann.press(*best_keys(game))
        world.wait(150)
    world.wait(1500)
    ann.say("leave")
    assert (story(world, screen), against_level_2(world)) == ({"Ann": (1, True, None)}, (1, 0))


def test_leaving_a_versus_against_a_bot_is_second_place(world):
    screen, ann = room(world, ["ann"], bots=1)
    ann.say("leave")
    assert (story(world, screen), against_level_2(world)) == ({"Ann": (2, False, None)}, (0, 1))


def test_leaving_stops_no_bot_from_catching_up_and_the_room_then_closes(world):
    screen, ann = room(world, ["ann"], bots=2, mode="dash")
    game = world.hall.directory.get(ann.room["code"]).rounds.shown.live.match.games[0]
    while game.lines < 3:
        ann.press(*best_keys(game))
    ann.finish(SPACE)
    ann.say("leave")
    assert story(world, screen) == {"Ann": (3, False, None)}
    screen.hang_up()
    world.wait(31_000)
    assert world.hall.directory.rooms == {}


@pytest.mark.parametrize("is_restarted", [False, True])
def test_removing_the_leader_waits_for_the_rounds_end(world, is_restarted):
    screen, ann, bob, cy = room(world, ["ann", "bob", "cy"])
    ann.say("remove", id=2)
    if is_restarted:
        world.restart()
        screen, ann, bob, cy = (world.connect("tetris", e) for e in ("screen", "ann", "bob", "cy"))
        screen.say("watch", room=ann.room["code"])
    world.wait(3100)
    assert (column(bob, "leaving"), bob.all("left")) == ([False, True, False], [])
    lose(world, ann, cy)
    assert story(world, screen) == {"Bob": (1, True, 3), "Cy": (2, False, 2), "Ann": (3, False, 1)}
    assert (
        bob.all("left")[0]["reason"] == bob.say("join", room=ann.room["code"])["code"] == "removed"
    )


def test_removing_the_bot_wins_nothing(world):
    screen, ann = room(world, ["ann"], bots=1)
    ann.say("remove", id=2)
    lose(world, ann)
    assert (story(world, screen), column(ann, "left")) == ({"Ann": (2, False, None)}, [False, True])


def test_a_removal_can_be_taken_back_while_it_waits(world):
    _, ann, bob = room(world, ["ann", "bob"])
    for kind in ("remove", "allow"):
        ann.say(kind, id=2)
    lose(world, ann)
    assert (column(ann, "left"), bob.all("left")) == ([False, False], [])


def test_whoever_is_being_removed_does_not_become_the_host(world):
    _, ann, bob, _ = room(world, ["ann", "bob", "cy"])
    ann.say("remove", id=2)
    ann.say("leave")
    assert bob.say("allow", id=2)["code"] == "not_host"


def test_a_round_that_all_drop_out_of_at_once_has_no_winner(world):
    screen, *peers = room(world, ["ann", "bob"])
    for each in peers:
        each.hang_up()
    while not screen.room["result"]:
        world.wait(1000)
    assert screen.room["verdict"]["winners"] == []
    assert [world.history(each)[0].won for each in ("ann", "bob")] == [False, False]


def test_two_mates_who_lose_to_two_bots_get_a_point_each(world):
    screen, ann, bob = room(world, ["ann", "bob"], bots=2, teams=True)
    lose(world, ann, bob)
    assert story(world, screen) == {"Ann": (3, False, 1), "Bob": (3, False, 1)}


def test_two_who_leave_get_a_point_each(world):
    screen, ann, bob = room(world, ["ann", "bob"], bots=1)
    for each in (ann, bob):
        each.say("leave")
    assert story(world, screen) == {"Ann": (2, False, 1), "Bob": (2, False, 1)}


@pytest.mark.parametrize("mode", ["versus", "battle"])
def test_a_leaver_has_no_share_in_their_teams_win(world, mode):
    screen, _, bob, cy, di = room(world, ["ann", "bob", "cy", "di"], teams=True, mode=mode)
    bob.say("leave")
    for each in (cy, di):
        each.press(*[SPACE] * 30)
    told = story(world, screen)
    assert (told["Ann"], told["Bob"], told["Cy"][::2]) == ((1, True, 3), (4, False, 1), (2, 2))


def test_whoever_loses_the_connection_in_a_race_has_dropped_out(world):
    screen, ann, _ = room(world, ["ann", "bob"], game="2048")
    assert ann.press(*SLIDES * 3)["score"]
    ann.hang_up()
    assert story(world, screen) == {"Bob": (1, True, 3), "Ann": (2, False, 1)}
    result = screen.room["result"]
    assert (result["decided_by"], result["lines"][1]["withdrawn"]) == ("left", "away")


def test_equal_dailies_share_a_place_on_the_table_the_card_and_the_month(world):
    for name, pieces in (("ann", 2), ("bob", 2), ("cy", 1)):
        peer = world.connect("tetris", name)
        peer.say("new", mode="daily")
        peer.press(ENTER, *[SPACE] * pieces)
        peer.say("new")
        world.wait(1000)
    daily, today = TITLES["tetris"].daily, world.hall.services.today
    assert [each.place for each in world.board(daily).lines] == [1, 1, 3]
    assert [world.board(daily, viewer=each).own.place for each in ("ann", "bob", "cy")] == [1, 1, 3]
    assert [e[0] for e in world.ask(lambda reader: boards.month(reader, today[:7], today))] == [
        1,
        1,
        3,
    ]


@pytest.mark.parametrize(
    ("game", "new", "keys"),
    [("2048", {"size": 3}, sorted(ARROWS)), ("tetris", {"mode": "marathon"}, [SPACE])],
)
def test_only_ones_own_moves_of_a_game_that_one_carried_on_are_reviewed(world, game, new, keys):
    ann, bob = world.connect(game), world.connect(game, "bob")
    ann.say("new", **new)
    ann.stack(12) if game == "tetris" else ann.press(*keys * 4)
    world.wait(40_000)  # in which pieces lock by themselves
    theirs = ann.finish(*keys)["replay"]
    (played,) = world.history()
    inputs = int(theirs.split("-")[1]) - 3
    forked = bob.say("fork", replay=theirs, inputs=inputs, ms=played.ms)
    inherited = forked.get("moves") or forked["pieces"]
    bob.press(ENTER)
    own = bob.finish(*keys)["replay"]
    while not isinstance(text := world.hall.library.review(own, 0, "bob"), str):
        world.think()
    report, (mine,) = json.loads(text), world.history("bob")
    assert [each["number"] for each in report["moves"]] == [*range(inherited + 1, mine.turns + 1)]
    assert (mine.accuracy, world.count("mistakes")) == (report["accuracy"], len(report["moments"]))
    assert not any(report.get("stats", {}).get("clears", {}).values())
    assert world.verified(own).setup.inherited[0] == inputs
