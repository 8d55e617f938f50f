import gc
import random
import sqlite3
import weakref

import pytest

from games.core.keys import DOWN, ENTER, LEFT, RIGHT, SPACE, UNDO, UP
from games.store.database import DATABASE_NAME
from games.store.limits import StoreLimits
from tests.support.world import World, without

ARROWS = (LEFT, UP, RIGHT, DOWN)
VARIANTS = [
    ("2048", {"mode": "classic", "size": 3}),
    ("2048", {"mode": "cascade", "size": 6}),
    *[("tetris", {"mode": mode}) for mode in ("classic", "marathon", "sprint", "ultra")],
]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "variant"), VARIANTS)
@pytest.mark.slow
def test_disconnects_and_restarts_leave_no_trace_in_a_game(tmp_path, game, variant, seed):
    """One world suffers faults, the other only pauses. Their games must stay the same."""
    store = StoreLimits(recent_inputs=7)
    chance = random.Random(seed)
    with World(tmp_path / "calm") as calm, World(tmp_path / "rough", store=store) as rough:
        steady, shaken = calm.connect(game), rough.connect(game)
        for step in range(250):
            if step == 0 or steady.snapshot["finished"]:
                for peer in (steady, shaken):
                    peer.say("new", seed=str(step), **variant)
            event = chance.choice(["key"] * 10 + ["wait"] * 3 + ["save", "drop", "restart"])
            key, ms = chance.choice([*ARROWS * 2, SPACE, UNDO, 67, 90]), chance.randrange(1500)
            if event == "key":
                steady.press(key)
                shaken.press(key)
            elif event == "wait":
                calm.wait(ms)
                rough.wait(ms)
            elif event == "save":
                rough.hall.save()
            else:
                steady.say("pause")
                if event == "restart":
                    rough.restart()
                else:
                    shaken.hang_up()
                    rough.hall.save()
                shaken = rough.connect(game)
                assert shaken.snapshot["status"] == steady.snapshot["status"]
                steady.press(80)
                shaken.press(80)
            loose = ("replay",) if game == "tetris" else ("replay", "ms")
            assert without(shaken.snapshot, *loose) == without(steady.snapshot, *loose)


def test_a_running_clock_is_saved_between_steps(world):
    world.connect("tetris").press(ENTER)
    world.hall.save()
    world.wait(900)
    world.restart()
    assert (
        without(world.connect("tetris").snapshot).items() >= {"status": "paused", "ms": 900}.items()
    )


def test_a_visit_that_never_plays_stores_nothing_and_still_finds_its_game(world):
    ann = world.connect("2048")
    dealt = without(ann.say("open", size=5))
    ann.press(0)
    ann.hang_up()
    world.hall.save()
    assert not world.hall.roster.players
    assert [world.count(table) for table in ("players", "matches", "recent_inputs")] == [0, 0, 0]
    assert world.connect("2048").snapshot == dealt


def test_games_that_nobody_has_open_leave_memory(world):
    ann = world.connect("tetris")
    ann.press(ENTER, SPACE)
    solo = world.solo("tetris")
    left = weakref.ref(solo.live)
    ann.say("new", mode="sprint")
    current = weakref.ref(solo.live)
    world.hall.save()
    gc.collect()
    assert (left(), current() is None) == (None, False)
    ann.hang_up()
    world.hall.save()
    del ann, solo
    gc.collect()
    assert current() is None


def test_a_save_writes_only_the_new_inputs(world):
    ann = world.connect("2048")
    ann.say("new", seed="a", size=8)
    ann.press(*ARROWS * 200)
    world.hall.save()
    ann.press(LEFT)
    world.hall.save()
    assert world.sql("SELECT log FROM recent_inputs ORDER BY id DESC")[0] == ("0,0,37",)


def test_replaced_games_and_departed_guests_leave_nothing_behind(world):
    ann, guest = world.connect("2048"), world.connect("2048", "guest", guest=True)
    for _ in range(5):
        ann.say("new")
        ann.say("new")
        guest.press(*ARROWS)
        world.hall.save()
    guest.hang_up()
    world.hall.save()
    world.hall.save()
    assert [world.count(table) for table in ("players", "matches", "saves")] == [1, 1, 1]


def test_a_full_disk_is_logged_once_and_nothing_is_lost(world, caplog):
    disk = world.hall.saver._writer._db
    disk.execute("PRAGMA max_page_count = 1")  # no more pages than it has
    peers = [world.connect("2048", f"player {number}") for number in range(200)]
    for _ in range(3):
        for peer in peers:
            peer.press(*ARROWS)
        assert not world.hall.save()
    peers[0].hang_up()
    assert (world.hall.save(), world.hall.saver.healthy) == (False, False)
    assert world.connect("2048", "player 0").snapshot == without(peers[0].snapshot)
    assert caplog.text.count("disk is full") == 1

    disk.execute("PRAGMA max_page_count = 1000000")
    world.restart()
    for number, peer in enumerate(peers):
        assert world.connect("2048", f"player {number}").snapshot == without(peer.snapshot)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE matches SET setup = '{'",
        "UPDATE matches SET setup = x'ff00'",
        "UPDATE matches SET setup = replace(setup, '@', '@9')",
        "UPDATE recent_inputs SET log = '0,0,99'",
        "UPDATE recent_inputs SET log = 'rubbish'",
        "UPDATE recent_inputs SET ms = 'never'",
    ],
)
def test_one_unreadable_game_is_set_aside_and_its_player_plays_on(world, damage):
    world.connect("2048").press(*ARROWS)
    world.restart()
    world.sql(damage)
    ann = world.connect("2048")
    assert [message["type"] for message in ann.inbox] == ["snapshot", "error"]
    assert ann.inbox[1]["code"] == "game_unreadable"
    played = without(ann.press(*ARROWS))
    world.restart()
    assert world.connect("2048").inbox == [played]
    assert world.count("matches") == 2


def test_an_unreadable_profile_or_room_does_not_stop_anything(world):
    board = world.connect("2048").press(*ARROWS)["board"]
    world.gather("tetris")
    world.hall.save()
    world.sql("UPDATE players SET profile = 'rubbish'")
    world.sql("UPDATE rooms SET state = 'rubbish'")
    world.restart()
    assert world.connect("2048").snapshot["board"] == board
    assert world.connect("tetris").snapshot["mode"] == "classic"


def test_a_locked_database_is_tried_again(world):
    ann = world.connect("2048")
    ann.press(*ARROWS)
    other = sqlite3.connect(world.folder / DATABASE_NAME)
    other.execute("BEGIN IMMEDIATE")
    assert not world.hall.save()
    other.close()
    assert (world.hall.save(), world.count("saves")) == (True, 1)
