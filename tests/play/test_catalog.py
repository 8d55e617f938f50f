"""A new revision of a mode, and a new title, need no change to generic code."""

from dataclasses import replace

import pytest

from games import catalog, tetris
from games.core.game import View
from games.core.keys import END, ENTER, RIGHT, SPACE, UP
from games.core.match import Contest, Match
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.core.title import Title
from games.tetris.modern.rules import MARATHON
from tests.support.matches import add_rule_sets
from tests.support.world import column


@pytest.mark.parametrize("leaderboard", ["", "marathon-2"])
def test_a_new_revision_stands_beside_the_last(world, monkeypatch, leaderboard):
    ann = world.connect("tetris")
    ann.say("new", mode="marathon")
    ann.press(SPACE)
    world.restart()
    quick = replace(MARATHON, ms_per_row=(100,), keys=MARATHON.keys - {END})
    second = replace(tetris.modern_rule_set("marathon", quick, revision=3), leaderboard=leaderboard)
    add_rule_sets(monkeypatch, "tetris", second)

    def fall_and_reach(peer):
        before = peer.snapshot["piece"]["cells"][0]
        world.wait(1000)
        after = peer.press(END)["piece"]["cells"][0]
        return after[0] - before[0], after[1] > before[1]

    ann = world.connect("tetris")
    assert ann.press(ENTER)["pieces"] == 1
    assert fall_and_reach(ann) == (1, True)
    old = ann.finish(SPACE)["replay"]
    assert len(world.leaderboard("tetris", "marathon")) == (0 if leaderboard else 1)
    ann.press(ENTER)
    assert fall_and_reach(ann) == (10, False)
    new = ann.finish(SPACE)["replay"]
    assert len(world.leaderboard("tetris", "marathon")) == 1
    rules = [world.verified(each).setup.rules for each in (old, new)]
    assert rules == ["tetris/marathon@2", "tetris/marathon@3"]


class StairsSetup(Setup, frozen=True):
    steps: int = 3

    choices = Setup.choices | {"steps"}


class StairsView(View):
    board: list[int]


class Stairs:
    """Press up until the top."""

    assisted, wake_at = False, None
    has_result = has_won = property(lambda self: self.finished)
    turns = progress = property(lambda self: self.score)
    holds_progress = property(lambda self: not self.finished)

    def __init__(self, setup):
        self.status, self.finished, self.score, self.steps = "playing", False, 0, setup.steps

    def press(self, key, now):
        if self.finished:
            return False
        self.score += 1
        if self.score == self.steps:
            self.end("won")
        return True

    def end(self, status):
        self.status, self.finished = status, True

    def view(self):
        return StairsView([self.score, self.steps])

    public_view = view


class StairsRace(Contest):
    def __init__(self, setup):
        super().__init__(setup, [Stairs(setup) for _ in range(setup.seats)])

    def _after_change(self, seat):
        super()._after_change(seat)
        if self.games[seat].finished:
            self._decide()

    def _merit(self, seat):
        return (self.games[seat].score,)


@pytest.fixture
def stairs(monkeypatch):
    climb = RuleSet("stairs", "climb", lambda s: Match(s, [Stairs(s)]), frozenset({UP}), False, 9)
    race = replace(climb, mode="race", start=StairsRace, real_time=True, for_rooms=True)
    title = Title("stairs", StairsSetup, (climb, race), StairsView([]))
    monkeypatch.setitem(catalog.TITLES, "stairs", title)


def test_a_third_title_is_played_saved_ranked_and_replayed(world, stairs):
    assert world.connect("stairs").press(UP, RIGHT)["board"] == [1, 3]
    world.restart()
    ann = world.connect("stairs")
    assert ann.press(UP, UP)["status"] == "won"
    assert world.verified(world.leaderboard("stairs")[0].replay).score == 3
    assert "steps" in ann.say("new", steps="many")["message"]
    assert "queue is not a field of stairs" in ann.say("new", queue="T")["message"]
    assert (ann.say("new", steps=9)["board"], ann.snapshot["ranked"]) == ([0, 9], False)


def test_a_third_title_has_rooms(world, stairs):
    world.gather("stairs", steps=2)[1].press(UP)
    world.restart()
    ann, bob = world.connect("stairs"), world.connect("stairs", "bob")
    world.wait(3100)
    bob.press(UP)
    world.wait(100)
    assert (column(ann, "place"), column(ann, "board")) == ([2, 1], [[0, 2], [2, 2]])
    assert world.verified(ann.room["replay"]).setup.steps == 2
