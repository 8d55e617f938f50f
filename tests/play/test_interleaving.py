"""Things that happen while a load or a write is under way."""

import threading

from games.core.keys import DOWN, LEFT, RIGHT, UP
from tests.support.world import without

ARROWS = (LEFT, UP, RIGHT, DOWN)


def store_a_long_game(world):
    ann = world.connect("2048")
    ann.say("new", size=8)
    played = without(ann.press(*ARROWS * 100))
    world.restart()
    return played


def once(world, hook, action):
    def run():
        setattr(world, hook, lambda: None)
        action()

    setattr(world, hook, run)


def test_others_play_while_a_long_game_loads(world):
    store_a_long_game(world)
    bob = world.connect("2048", "bob")
    bob.say("new", mode="cascade", size=8)
    world.on_checkpoint = lambda: bob.press(LEFT)
    world.connect("2048")
    assert bob.snapshot["moves"] >= 5


def test_a_second_tab_waits_for_the_load_and_shares_its_game(world):
    played, tabs = store_a_long_game(world), []

    def open_and_play():
        tabs.append(world.connect("2048"))
        tabs[0].press(*ARROWS)

    second = threading.Thread(target=open_and_play)
    once(world, "on_checkpoint", lambda: (second.start(), second.join(0.3)))
    first = world.connect("2048")
    second.join()
    assert first.press(0)["moves"] == played["moves"] + 4


def test_a_player_stays_in_memory_while_their_write_is_in_flight(world):
    ann, seen = world.connect("2048"), []
    played = without(ann.press(*ARROWS))
    ann.hang_up()

    def come_back():
        world.hall.roster.tidy()
        seen.append(world.connect("2048").snapshot)

    once(world, "on_offload", come_back)
    world.hall.save()
    assert seen == [played]


def test_keys_pressed_during_a_write_are_in_the_next(world):
    ann = world.connect("2048")
    ann.press(*ARROWS)
    once(world, "on_offload", lambda: ann.press(*ARROWS))
    world.hall.save()
    world.restart()
    assert world.connect("2048").snapshot == without(ann.snapshot)
