"""What is cleared out, and what never is."""

import logging

import pytest

from games.catalog import TITLES
from games.core.keys import ENTER, SPACE
from games.store.database import DATABASE_NAME
from games.store.limits import StoreLimits
from tests.support.world import World

DAY_S = 24 * 3600


def play_and_go(world, name, **practice):
    """Finish a game, begin another, and leave. Returns the replay's id."""
    peer = world.connect("tetris", name)
    peer.say("new", mode="marathon", **practice)
    world.wait(2000)
    replay = peer.finish(SPACE)["replay"]
    peer.press(ENTER)
    peer.hang_up()
    world.hall.save()
    return replay


def players(world):
    return sorted(player for (player,) in world.sql("SELECT id FROM players"))


def size_on_disk(world):
    return (world.folder / DATABASE_NAME).stat().st_size


def test_players_unseen_for_400_days_of_running_go_and_their_entries_stay(world, caplog):
    caplog.set_level(logging.INFO)
    for name in ("ann", "bob", "cy"):
        play_and_go(world, name)
    world.connect("tetris", "cy")  # and stays
    world.wait(399 * DAY_S * 1000)
    world.hall.sweep()
    world.connect("tetris", "bob").hang_up()
    world.hall.save()
    assert (players(world), caplog.text) == (["ann", "bob", "cy"], "")
    world.wait(2 * DAY_S * 1000)
    world.hall.sweep()
    assert players(world) == ["bob", "cy"]
    assert world.sql("SELECT player FROM saves ORDER BY 1") == [("bob",), ("cy",)]
    rows = world.leaderboard("tetris", "marathon")
    assert [world.hall.library.replay(each.replay).score == each.score for each in rows] == [
        True
    ] * 3
    assert "cleared out 1 players" in caplog.text


def test_a_date_far_ahead_for_one_sweep_deletes_nothing(world):
    play_and_go(world, "ann")
    world.clock.epoch += 730 * DAY_S
    world.restart()
    world.clock.epoch -= 730 * DAY_S
    assert (players(world), len(world.leaderboard("tetris", "marathon", today=True))) == (
        ["ann"],
        1,
    )


def test_a_visit_in_1970_deletes_nothing(world):
    today, world.clock.epoch = world.clock.epoch, DAY_S
    play_and_go(world, "ann")
    world.clock.epoch = today
    world.restart()
    assert players(world) == ["ann"]


def test_only_the_last_seven_days_keep_their_boards(world):
    for _ in range(10):
        world.clock.epoch += DAY_S
        play_and_go(world, "ann")
    world.hall.sweep()
    assert world.count("scores WHERE period != 'all'") == 7
    assert (
        len(world.leaderboard("tetris", "marathon", today=True))
        == len(world.leaderboard("tetris", "marathon"))
        == 1
    )


def test_entries_below_the_last_place_shown_keep_their_place_but_no_replay(world):
    for number in range(103):
        world.wait(1)
        play_and_go(world, f"player {number}")
    shown = world.leaderboard("tetris", "marathon")
    world.hall.sweep()
    assert (len(shown), world.leaderboard("tetris", "marathon")) == (100, shown)
    assert world.count("scores WHERE keeps_replay") == 200
    (last, score), *_ = world.sql("SELECT player, score FROM scores ORDER BY merit, made DESC")
    board = world.board(TITLES["tetris"].variant("marathon"), None, last)
    assert (board.own.place, board.is_own_shown) == (
        1 + world.count(f"scores WHERE period = 'all' AND score > {score}"),
        False,
    )


def test_a_player_keeps_their_newest_spare_replays_with_no_sweep(tmp_path):
    with World(tmp_path, store=StoreLimits(spare_replays_each=2)) as world:
        replays = [play_and_go(world, "ann")]
        replays += [play_and_go(world, "ann", seed="practice") for _ in range(4)]
        kept = [bool(world.hall.library.replay(each)) for each in replays]
        assert (kept, world.count("matches")) == ([True, False, False, True, True], 4)


def test_a_crowd_of_made_up_players_pushes_out_nobodys_newest_replays(tmp_path):
    with World(tmp_path, store=StoreLimits(safe_replays_each=2, other_spare_replays=3)) as world:
        own = [play_and_go(world, "ann", seed="practice") for _ in range(3)]
        for number in range(15):
            play_and_go(world, f"made up {number // 3}", seed="practice")
        world.hall.sweep()
        assert [bool(world.hall.library.replay(each)) for each in own] == [False, True, True]
        assert world.count("replays") == 6 * 2 + 3


def test_one_socket_cannot_pile_up_games_between_sweeps(world):
    ann = world.connect("2048")
    stuck = [[2, 4, 8], [16, 32, 64], [2, 4, 8]]
    for number in range(1500):
        assert ann.say("new", seed="x" * 3900, board=stuck)["finished"]
        world.wait(5)
        if number % 40 == 0:
            world.hall.save()
    world.restart(settle=False)
    assert size_on_disk(world) < 1_500_000


def test_the_file_shrinks_when_things_are_cleared_out(tmp_path):
    with World(tmp_path, store=StoreLimits(player_lifetime_s=1)) as world:
        for number in range(300):
            world.connect("2048", f"player {number}").say("new", seed="x" * 3900)
        world.restart()
        full = size_on_disk(world)
        world.wait(5000)
        world.hall.sweep()
        assert size_on_disk(world) < full / 4


@pytest.mark.parametrize("table", ["saves", "rooms"])
def test_clearing_out_a_replay_leaves_its_game_where_it_is_still_shown(tmp_path, table):
    with World(tmp_path, store=StoreLimits(safe_replays_each=0, other_spare_replays=0)) as world:
        if table == "rooms":
            ann = world.gather("tetris")[0]
            ann.finish(SPACE)
        else:
            ann = world.connect("tetris")
            ann.say("new", seed="practice")
            ann.finish(SPACE)
        world.wait(100)
        board = ann.snapshot["board"]
        world.restart()
        assert world.count("replays") == 0
        world.restart()
        assert world.connect("tetris").snapshot["board"] == board


def test_a_full_database_refuses_newcomers_and_known_players_go_on(tmp_path, caplog):
    with World(tmp_path) as world:
        play_and_go(world, "ann")
    with World(tmp_path, store=StoreLimits(most_bytes=1000)) as world:
        ann, bob = world.connect("tetris"), world.connect("tetris", "bob")
        code = ann.say("host") and ann.room["code"]
        for kind, fields in [("key", {"code": ENTER}), ("new", {}), ("join", {"room": code})]:
            bob.say(kind, **fields)
        assert [each["code"] for each in bob.all("error")] == ["storage_full"] * 3
        bob.say("watch", room=code)
        assert (bob.room["code"], caplog.text.count("takes no new players")) == (code, 1)
        ann.say("leave")
        assert ann.press(ENTER, SPACE)["pieces"] == 1
        world.hall.save()
        assert players(world) == ["ann"]
