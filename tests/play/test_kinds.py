"""A new kind of solo game needs no change to `Solo`, the finish or the routes."""

from dataclasses import replace

import pytest

from games import twenty48
from games.core.keys import ARROWS, ENTER
from games.play.solo.kind import Kind
from games.play.solo.kinds import KINDS
from games.twenty48.rules import CLASSIC
from tests.support.matches import add_rule_sets

MOVES = sorted(ARROWS)


@pytest.fixture
def counted(monkeypatch):
    """Adds a drill: always the same deal, in a slot of its own, counted in this list."""
    results = []

    class Drill(Kind):
        name = side_slot = "drill"

        @staticmethod
        def claims(rules, setup):
            return rules.mode == "drill"

        def deal(self, variant, seed, requester):
            return super().deal(variant, "always the same", requester)

        def add_to(self, snapshot, live):
            snapshot.best = len(results)

        def count(self, live):
            results.append((self.player.id, live.match.games[0].score))

    add_rule_sets(monkeypatch, "2048", twenty48.solo("drill", replace(CLASSIC, undo=False)))
    KINDS.insert(0, Drill)
    yield results
    KINDS.remove(Drill)


def test_it_is_dealt_shown_saved_and_counted_in_its_own_way(world, counted):
    ann = world.connect("2048")
    own = ann.press(*MOVES)["board"]
    dealt = ann.say("new", mode="drill", size=3)
    midway = ann.press(*MOVES)["board"]
    world.restart()
    ann = world.connect("2048")
    assert (ann.snapshot["kind"], ann.snapshot["board"]) == ("drill", midway)
    final = ann.finish(*MOVES)
    assert (counted, final["best"]) == ([("ann", final["score"])], 1)
    assert ([each.replay for each in world.history()], world.count("scores")) == (
        [final["replay"]],
        0,
    )
    assert (ann.press(ENTER)["board"], ann.say("open")["board"]) == (dealt["board"], own)
