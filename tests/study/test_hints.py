from dataclasses import replace

import pytest

from games import catalog, twenty48
from games.core.keys import DOWN, ENTER, LEFT, RIGHT, SPACE, UP
from games.twenty48.rules import CLASSIC
from tests.support.matches import add_rule_sets
from tests.support.world import World

ARROWS = (LEFT, UP, RIGHT, DOWN)


def hint(world, peer):
    peer.ask_hint()
    world.think()
    answers = [each for each in peer.inbox if each.get("ack") == peer.seq]
    return answers[0]


@pytest.mark.parametrize("size", range(3, 9))
@pytest.mark.parametrize("mode", catalog.TITLES["2048"].modes)
def test_a_2048_hint_is_a_move(world, mode, size):
    ann = world.connect("2048")
    ann.say("new", mode=mode, size=size)
    (key,) = hint(world, ann)["keys"]
    assert ann.press(key)["moves"] == 1


@pytest.mark.parametrize("mode", catalog.TITLES["tetris"].modes)
def test_a_tetris_hint_leads_the_piece_to_its_cells(world, mode):
    ann = world.connect("tetris")
    ann.say("new", mode=mode)
    world.wait(2500)
    answer = hint(world, ann)
    board = ann.press(*answer["keys"])["board"]
    locked = [[r, c] for r, row in enumerate(board) for c, x in enumerate(row) if x not in ".#"]
    assert (ann.snapshot["pieces"], locked) == (1, sorted(answer["cells"]))


@pytest.mark.parametrize("game", catalog.TITLES)
def test_a_hint_unranks_the_game_for_good(world, game):
    ann = world.connect(game)
    ann.say("new", **{"size": 3} if game == "2048" else {"mode": "marathon"})
    best = ann.press(*ARROWS * 3)["best"]
    hint(world, ann)
    assert ann.snapshot["ranked"] is False
    world.restart()
    ann = world.connect(game)
    ann.press(ENTER)
    final = ann.finish(*ARROWS, SPACE)
    assert (final["ranked"], final["best"], world.count("scores")) == (False, best, 0)
    assert world.is_practice(final["replay"])


def test_a_hint_before_the_first_move_lasts_through_a_restart(world):
    hint(world, world.connect("2048"))
    world.restart()
    assert world.connect("2048").snapshot["ranked"] is False


def test_what_a_won_game_has_earned_is_kept(world, monkeypatch):
    soon_won = replace(CLASSIC, winning_tiles={4: 16})
    add_rule_sets(monkeypatch, "2048", twenty48.solo("classic", soon_won, revision=99))
    ann = world.connect("2048")
    while ann.press(*ARROWS)["status"] != "won":
        pass
    score = ann.press(ENTER, *ARROWS * 3)["score"]
    hint(world, ann)
    ann.press(*ARROWS * 3)
    ann.say("new")
    (entry,) = world.leaderboard("2048")
    assert (entry.score, world.is_practice(entry.replay)) == (score, False)


def test_a_refused_hint_unranks_nothing(world):
    ann = world.connect("tetris")
    assert (hint(world, ann)["code"], ann.snapshot["ranked"]) == ("no_hint", True)
    ann.press(ENTER)
    ann.say("host")
    assert hint(world, ann)["code"] == "in_room"
    ann.say("leave")
    assert ann.snapshot["ranked"]


def test_a_hint_that_never_comes_unranks_nothing(world):
    ann, job_queue = world.connect("2048"), world.hall.services.job_queue
    ann.ask_hint()
    while taken := job_queue.take():
        job_queue.settle(taken[0], None)
    assert (ann.inbox[-1]["code"], ann.press(LEFT)["ranked"]) == ("no_hint", True)


def test_a_hint_that_is_asked_for_as_the_game_ends_costs_no_entry(world):
    ann = world.connect("tetris")
    ann.say("new", mode="marathon")
    ann.press(32)
    world.clock.ms += 10**6  # with no alarm rung yet
    assert hint(world, ann)["code"] == "no_hint"
    world.wait(1)
    assert len(world.leaderboard("tetris", "marathon")) == 1


def test_no_key_can_stand_in_for_a_hint(world):
    assert world.connect("2048").press(1)["ranked"]


def test_keys_are_answered_meanwhile_and_a_stale_hint_is_thought_again(world):
    ann = world.connect("2048")
    ann.say("new", board=[[2, 4, 8], [16, 32, 64], [0, 0, 0]], seed="a")  # only down moves
    moves = [DOWN]
    world.on_job = lambda task: moves and ann.press(moves.pop())
    ann.ask_hint()
    world.think()
    (answer,) = ann.all("hint")
    assert answer["ack"] == ann.seq
    assert ann.press(*answer["keys"])["moves"] == 2


def test_a_hint_never_lands_on_a_ranked_game(world):
    ann, other_tab = world.connect("2048"), world.connect("2048")
    ann.ask_hint()
    other_tab.say("new")
    world.think()
    assert (ann.all("hint"), ann.inbox[-1]["code"]) == ([], "no_hint")


def test_hints_are_bounded_and_one_for_a_closed_socket_is_dropped(tmp_path):
    with World(tmp_path, waiting_hints=2) as world:
        ann, bob, cy = (world.connect("2048", name) for name in ("ann", "bob", "cy"))
        for peer in (ann, ann, ann, bob, cy):
            peer.ask_hint()
        assert (cy.inbox[-1]["code"], cy.snapshot["ranked"]) == ("too_busy", True)
        bob.hang_up()
        jobs = []
        world.on_job = jobs.append
        world.think()
        assert (len(jobs), [each["ack"] for each in ann.all("hint")]) == (1, [3])


def test_one_players_tabs_cannot_take_every_place_for_a_hint(world):
    tabs, bob = [world.connect("2048") for _ in range(32)], world.connect("2048", "bob")
    for peer in (*tabs, bob):
        peer.ask_hint()
    world.think()
    assert (sum(len(each.all("hint")) for each in tabs), len(bob.all("hint"))) == (4, 1)
