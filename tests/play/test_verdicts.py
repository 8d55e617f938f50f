"""What the server decides for the page: figures, verdicts, sides and starts."""

import pytest

from games.core.keys import LEFT, SPACE
from tests.support.world import column

NEARLY = [[1024, 1024, 0, 0], *[[0] * 4] * 3]


def play_again(world, *peers):
    for peer in peers:
        peer.say("ready")
    world.wait(3100)


@pytest.mark.parametrize(
    ("game", "mode", "first"),
    [("2048", "classic", "score"), ("tetris", "sprint", "time"), ("tetris", "zen", "lines")],
)
def test_a_snapshot_leads_with_the_figure_that_ranks(world, game, mode, first):
    assert world.connect(game).say("open", mode=mode)["figures"][0] == first


def test_a_bare_host_gets_what_it_always_got_and_the_page_asks_for_a_gentle_room(world):
    bare, gentle = world.connect("tetris", "ann"), world.connect("tetris", "bob")
    bare.say("host")
    gentle.say("host", mode="battle", balance=True)
    assert [(each.room["mode"], each.room["balance"]) for each in (bare, gentle)] == [
        ("versus", False),
        ("battle", True),
    ]
    assert world.connect("tetris", "cy").say("host", mode="sprint")["type"] == "error"


def test_a_round_has_a_verdict_and_a_reason(world):
    ann, bob = world.gather("tetris")
    assert ann.room["verdict"] is None
    ann.finish(SPACE)
    world.wait(100)
    assert bob.room["verdict"] == {
        "kind": "member",
        "winners": [column(bob, "id")[1]],
        "team": None,
    }
    assert bob.room["result"]["decided_by"] == "survival"


def test_a_race_is_decided_by_the_goal_or_is_a_tie(world):
    ann, bob = world.gather("2048", board=NEARLY)
    ann.press(LEFT)
    world.wait(100)
    assert bob.room["result"]["decided_by"] == "goal"
    play_again(world, ann, bob)
    world.wait(180_100)
    assert (bob.room["verdict"]["kind"], bob.room["result"]["decided_by"]) == ("tie", None)


def test_players_who_are_all_on_one_team_have_no_side(world):
    peers = world.gather("tetris", ("ann", "bob", "cy"), start=False)
    ann = peers[0]
    ann.say("settings", teams=True)
    for member in column(ann, "id"):
        ann.say("team", id=member, team=0)
    play_again(world, *peers)
    assert (column(ann, "team"), column(ann, "side")) == ([0, 0, 0], [None, None, None])


def test_a_team_wins_together(world):
    ann, bob, cy = peers = world.gather("tetris", ("ann", "bob", "cy"), start=False)
    ann.say("settings", teams=True)
    play_again(world, *peers)
    assert column(ann, "side") == [0, 1, 0]
    bob.finish(SPACE)
    world.wait(100)
    assert (cy.room["verdict"]["kind"], cy.room["verdict"]["team"]) == ("team", 0)


def test_a_new_series_has_none_of_the_last_ones_stars_or_places(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("settings", rounds=1)
    play_again(world, ann, bob)
    bob.finish(SPACE)
    world.wait(100)
    assert ann.room["series_verdict"]["winners"] == column(ann, "id")[:1]
    assert (column(ann, "series_wins"), ann.room["result"]["superseded"]) == ([1, 0], False)
    ann.say("settings", rounds=3)
    assert (column(ann, "series_wins"), column(ann, "wins")) == ([0, 0], [1, 0])
    assert (ann.room["result"]["superseded"], ann.room["series_verdict"]) == (True, None)


def test_a_results_lines_keep_their_seats_through_a_change_of_format(world):
    ann, _ = world.gather("tetris")
    ann.finish(SPACE)
    world.wait(100)
    ann.say("settings", mode="dash")
    lines = ann.room["result"]["lines"]
    assert [(line["name"], line["seat"]) for line in lines] == [("Bob", 1), ("Ann", 0)]
    assert column(ann, "seat") == [None, None]


def test_the_host_is_told_whether_a_start_is_possible(world):
    ann, bob, _ = world.gather("2048", ("ann", "bob", "cy"), start=False)
    assert not ann.room["can_start"]
    bob.say("ready")
    world.wait(100)
    assert (ann.room["can_start"], column(ann, "starting")) == (True, [False, True, False])
    ann.say("sit_out")
    assert not ann.room["can_start"]
