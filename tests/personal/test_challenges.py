"""Playing against someone's result, or against one's own best time."""

import pytest

from games.core.keys import ARROWS, ENTER, LEFT, SPACE, UNDO
from tests.support.world import without

MOVES = sorted(ARROWS)


@pytest.fixture
def result(world):
    """Ann's scores after each move, and her last snapshot."""
    ann = world.connect("2048")
    ann.say("new", size=3)
    final = ann.finish(*MOVES)
    return {each["moves"]: each["score"] for each in ann.all("snapshot")}, final


def test_the_same_keys_tie_and_the_challenger_runs_beside(world, result):
    scores, final = result
    bob = world.connect("2048", "bob")
    first = bob.say("challenge", replay=final["replay"])
    terms = {"replay": final["replay"], "name": "Ann", "score": final["score"], "verdict": None}
    assert (first["challenge"].items() >= terms.items(), first["ranked"]) == (True, False)
    last = bob.finish(*MOVES)
    assert (last["board"], last["challenge"]["verdict"]) == (final["board"], "tied")
    for each in bob.all("snapshot")[1:]:
        assert [rival["value"] for rival in each["rivals"]] == [scores[each["moves"]]] * 2
    assert [each.name for each in world.leaderboard("2048", size=3)] == ["Ann"]


@pytest.mark.parametrize(("pieces", "verdict"), [(0, "lost"), (40, "won")])
def test_it_ends_with_the_comparison(world, pieces, verdict):
    ann, bob = world.connect("tetris"), world.connect("tetris", "bob")
    ann.say("new", mode="marathon")
    ann.stack(15)
    assert bob.say("challenge", replay=ann.finish(SPACE)["replay"])["status"] == "ready"
    bob.press(ENTER)
    bob.stack(pieces)
    assert bob.finish(SPACE)["challenge"]["verdict"] == verdict


def test_it_takes_the_place_of_no_saved_game_and_outlives_a_restart(world, result):
    replay = result[1]["replay"]
    bob = world.connect("2048", "bob")
    bob.say("new", size=3)
    own = bob.press(*MOVES)
    start = bob.say("challenge", replay=replay)["board"]
    midway = without(bob.press(*MOVES))
    world.restart()
    bob = world.connect("2048", "bob")
    assert bob.snapshot == midway
    assert without(bob.say("challenge", replay=replay)) == midway
    assert (bob.say("new")["board"], bob.snapshot["challenge"]["name"]) == (start, "Ann")
    bob.finish(*MOVES)
    assert bob.press(ENTER)["board"] == start
    assert bob.say("open")["board"] == own["board"]
    assert "challenge" not in bob.snapshot


def test_another_challenge_asks_before_it_replaces_an_open_one(world, result):
    bob = world.connect("2048", "bob")
    other = bob.finish(*MOVES)["replay"]
    bob.say("challenge", replay=result[1]["replay"])
    board = bob.press(*MOVES)["board"]
    assert bob.say("challenge", replay=other, keep_progress=True)["code"] == "has_progress"
    assert bob.press(0)["board"] == board
    assert bob.say("challenge", replay=other)["size"] == 4


def test_it_goes_on_alone_when_its_replay_is_gone(world, result):
    bob = world.connect("2048", "bob")
    bob.say("challenge", replay=result[1]["replay"])
    board = bob.press(*MOVES)["board"]
    world.hall.accounts.erase("ann")
    world.restart()
    now = world.connect("2048", "bob").snapshot
    assert (now["board"], now["challenge"], "rivals" in now) == (board, None, False)


def test_what_cannot_be_a_challenge_is_refused(world, result):
    cy, _ = world.gather("tetris", ("cy", "di"))
    cy.finish(SPACE)
    world.wait(100)
    round_replay, bob = cy.room["replay"], world.connect("tetris", "bob")
    wishes = [round_replay, result[1]["replay"], "nothing"]
    codes = [bob.say("challenge", replay=each)["code"] for each in wishes]
    assert codes == ["no_challenge", "wrong_game", "no_replay"]
    cy.say("challenge", replay=round_replay)
    assert cy.all("error")[-1]["code"] == "in_room"


def test_a_challenger_who_undid_moves_runs_beside_with_those_that_stood(world):
    ann, bob = world.connect("2048"), world.connect("2048", "bob")
    ann.say("new", size=4, seed="a")
    ann.press(*MOVES * 5)
    while ann.press(UNDO)["moves"]:
        pass
    del ann.inbox[:-1]
    replay = ann.finish(*reversed(MOVES))["replay"]
    scores = {each["moves"]: each["score"] for each in ann.all("snapshot")}
    bob.say("challenge", replay=replay)
    bob.press(*MOVES * 5)
    for each in bob.all("snapshot")[1:]:
        assert [e["value"] for e in each["rivals"] if not e["you"]] == [scores[each["moves"]]]


def sprint(world, peer, ms_each):
    world.chance.seed(1)
    peer.say("new", mode="sprint")
    return peer.stack(ms_each=ms_each)


@pytest.mark.parametrize("was_kept", [True, False], ids=["kept", "from the replay"])
@pytest.mark.slow
def test_sprint_shows_splits_against_the_best(world, was_kept):
    best = sprint(world, world.connect("tetris"), 300)
    assert [(each["lines"], each["best_ms"]) for each in best["splits"]] == [
        (lines, None) for lines in (10, 20, 30, 40)
    ]
    world.hall.save()
    if not was_kept:
        world.sql("UPDATE players SET profile = json_remove(profile, '$.best_splits')")
    world.restart()
    ann = world.connect("tetris")
    times = [each["ms"] for each in best["splits"]]
    assert (times[-1], sorted(set(times))) == (best["ms"], times)
    assert [each["best_ms"] for each in sprint(world, ann, 600)["splits"]] == times
    faster = sprint(world, ann, 150)
    assert ([each["best_ms"] for each in faster["splits"]], faster["earlier_best"]) == (
        times,
        best["ms"],
    )
    ann.say("open", mode="zen")
    world.restart()
    ann = world.connect("tetris")
    assert ann.say("open", mode="sprint")["splits"] == faster["splits"]
    assert sprint(world, ann, 600)["splits"][-1]["best_ms"] == faster["ms"]


def test_a_game_that_is_dealt_and_not_started_waits(world):
    ann = world.connect("tetris")
    queue = ann.say("new", mode="sprint", start=False)["next"]
    world.wait(5000)
    assert (ann.press(LEFT)["status"], ann.snapshot["ms"]) == ("ready", 0)
    assert ann.press(ENTER)["piece"]["kind"] == queue[0]["kind"]


def test_zen_is_saved_with_its_undo_and_has_a_replay_once_it_is_left(world):
    ann = world.connect("tetris")
    ann.say("new", mode="zen")
    board = ann.stack(5)["board"]
    ann.stack(2)
    world.restart()
    ann = world.connect("tetris")
    assert ann.snapshot["status"] == "paused"
    assert ann.press(UNDO, UNDO)["board"] == board
    assert (ann.say("new")["best"], world.count("scores")) == (0, 0)
    (played,) = world.history()
    assert (played.turns, world.is_practice(played.replay)) == (5, True)
