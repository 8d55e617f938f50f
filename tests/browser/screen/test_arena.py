"""A round on the big screen: the boards' sizes, the attacks and the feed."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.screen.staging import MODES, NAMES, Stage, event, playing, waiting

SHARE_OF_SCREEN = """(selector) => [...document.querySelectorAll(selector)]
    .map((part) => part.getBoundingClientRect())
    .reduce((sum, {width, height}) => sum + width * height, 0) / innerWidth / innerHeight"""
NAME_SIZES = """() => Object.fromEntries([...document.querySelectorAll("#boards bdi")]
    .map((name) => [name.textContent, parseFloat(getComputedStyle(name).fontSize)]))"""
# Notes whose card each attack is over, at the start of its flight and at the end.
FLIGHT_RECORDER = """() => {
    window.flights = [];
    const nameUnder = (bolt) => {
        const {x, y} = bolt.getBoundingClientRect();
        return document.elementFromPoint(x, y).closest("figure").querySelector("bdi").textContent;
    };
    new MutationObserver((changes) => {
        for (const bolt of changes.flatMap((change) => [...change.addedNodes])) {
            const from = nameUnder(bolt);
            for (const flight of bolt.getAnimations())
                flight.currentTime = flight.effect.getTiming().duration - 1;
            flights.push([from, nameUnder(bolt), bolt.textContent, Number(bolt.dataset.look)]);
        }
    }).observe(document.getElementById("flights"), {childList: true});
}"""
# Of the screen, for 2 to 16 players. Some counts fill a grid, and others leave it gaps.
LEAST_PERCENT_FOR_BOARDS = {
    "tetris": [37, 35, 47, 52, 41, 34, 35, 36, 40, 28, 31, 33, 36, 44, 47],
    "2048": [55, 49, 35, 42, 50, 39, 44, 43, 48, 43, 47, 36, 39, 42, 39],
}


@pytest.fixture
def stage(visit, server):
    return Stage(visit, server, reduced_motion="reduce")


def board_width(stage, seat):
    return stage.page.locator(".pit > div").nth(seat).bounding_box()["width"]


@pytest.mark.parametrize("game", MODES)
def test_boards_fill_the_screen_under_legible_names_at_every_count(stage, game):
    for count, least in enumerate(LEAST_PERCENT_FOR_BOARDS[game], start=2):
        stage.tell(playing(count, game))
        expect(stage.page.locator("#boards figure")).to_have_count(count)
        assert stage.page.evaluate(SHARE_OF_SCREEN, "#boards figure") > 0.65, count
        assert stage.page.evaluate(SHARE_OF_SCREEN, ".pit > div") > least / 100, count
        assert stage.page.evaluate(NAME_SIZES)["Clever Penguin"] >= 22, count


@pytest.mark.parametrize("game", MODES)
def test_survivors_grow_and_never_shrink(stage, game):
    widths = []
    for out in range(15):
        stage.tell(playing(16, game, out), then_ms=1000)
        widths.append(board_width(stage, 0))
    assert all(before <= after for before, after in pairwise(widths)), widths
    assert widths[-1] > 2.4 * widths[0]
    assert board_width(stage, 15) < widths[0] / 2
    expect(stage.page.locator("#boards figure:visible")).to_have_count(16)


def test_a_card_shows_the_figure_that_matters_and_any_team_or_handicap(stage):
    room = playing(2)
    room["players"][1].update(team=1, attack=150, shield=25, standing=2)
    stage.tell(room)
    plain, helped = stage.page.locator("#boards figure").all()
    expect(plain).to_have_text("Clever Penguin" + "Knockouts" + "2")
    expect(helped.locator(".place")).to_have_text("2")
    expect(helped.locator(".traits > *")).to_have_text(["Team B", "Attack 150%", "Shield 25%"])


def test_a_dashs_winner_stays_large_and_later_finishers_make_way(stage):
    room = playing(6)
    for seat in range(3):
        figures = {"ms": 41_250 + 1000 * seat, "lines": 20}
        room["players"][seat].update(status="won", standing=seat + 1, figures=figures)
    stage.tell(room)
    winner, second, rival = (stage.page.locator("#boards figure").nth(seat) for seat in (0, 1, 5))
    assert winner.bounding_box()["height"] == rival.bounding_box()["height"]
    assert second.bounding_box()["height"] < rival.bounding_box()["height"] / 4
    expect(winner.locator(".stamp:visible")).to_have_text("✓ 0:41.25")
    expect(second.locator(".stamp:visible")).to_have_text("✓ 0:42.25")


def test_a_dash_shows_no_teams_and_counts_down_to_the_end_that_the_room_gives(stage):
    room = playing(2, mode="dash", goal_ms=65_000)
    room["players"][1].update(team=1, attack=150)
    stage.tell(room)
    expect(stage.page.locator("#time")).to_have_text("1:00")
    expect(stage.page.locator("#boards .terms")).to_have_text(["", ""])


def test_each_attack_flies_once_from_its_sender_to_its_target(visit, server):
    stage = Stage(visit, server)
    room = playing(6)
    room["players"].reverse()  # so that a seat is not an index
    stage.page.evaluate(FLIGHT_RECORDER)
    stale, first = event(1, "attack", 0, by=1, rows=1, ms=1000), event(2, "attack", 5, by=0, rows=4)
    stage.tell(room | {"events": [stale, first]})
    stage.tell(room | {"events": [stale, first, event(3, "attack", 1, by=4, rows=2)]})
    stage.tell(room | {"rounds": 1, "events": [event(1, "attack", 3, by=2, rows=1)]})
    assert stage.page.evaluate("flights") == [
        [NAMES[0], NAMES[5], "4", 0],
        [NAMES[4], NAMES[1], "2", 4],
        [NAMES[2], NAMES[3], "1", 2],
    ]
    expect(stage.page.locator(".bolt")).to_have_count(0)


def test_with_reduced_motion_an_attack_rests_on_its_target_and_nothing_moves(stage):
    stage.page.evaluate(FLIGHT_RECORDER)
    stage.tell(playing(4, events=[event(1, "attack", 3, by=1, rows=2)]))
    assert stage.page.evaluate("flights") == [[NAMES[3], NAMES[3], "2", 1]]
    stage.page.evaluate("""() => {
        window.motions = 0;
        addEventListener("animationstart", () => motions++);
        Element.prototype.animate = () => motions++;
    }""")
    assert list(stage.tour(6))
    assert stage.page.evaluate("motions") == 0


def test_the_feed_tells_the_last_few_knockouts_of_this_round(stage):
    feed = stage.page.locator("#feed p")
    events = [event(1, "out", 7, by=0), event(2, "attack", 1, by=0, rows=1), event(3, "out", 5)]
    for _ in range(2):
        stage.tell(playing(8, events=events))
    expect(feed).to_have_text(["Bob topped out", "Clever Penguin knocked out <b>Cy</b>"])
    expect(stage.page.locator("figure:has(.knockout) bdi")).to_have_text("<b>Cy</b>")
    stage.tell(playing(8, events=[event(4, "finish", 1), event(5, "out", 0, by=3)]))
    expect(feed).to_have_text(["小明 knocked out Clever Penguin", "Ann finished", "Bob topped out"])
    stage.tell(waiting(8, phase="countdown", rounds=1))
    stage.tell(playing(8, "2048", rounds=1, events=[event(1, "out", 1)]))
    expect(feed).to_have_text(["Ann has no moves left"])
