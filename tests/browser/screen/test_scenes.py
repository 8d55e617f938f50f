"""What the big screen shows between rounds, and that every scene fits and is accessible."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.screen.staging import NAMES, Stage, finished, lines, playing, waiting
from tests.support.layout import misfits

SIZES = [(1920, 1080), (1280, 720), (1024, 768), (360, 640), (320, 568), (640, 360)]
# `misfits` lets names be cut, and does not know this page's parts.
CLIPPED = """() => {
    const shown = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility() && !part.matches(".unseen"));
    const box = (part) => part.getBoundingClientRect();
    const spills = (a, b) => a.left < b.left - 2 || a.right > b.right + 2
        || a.top < b.top - 2 || a.bottom > b.bottom + 2;
    const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
        && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const holders = {
        ".fitted > *": ".fitted",
        "figure > *, .facts p": "figure",
        "figure, .count-in > *, #winner > *, #podium li": ".stage",
        "#feed p:first-child > span": "#feed",
        ".watch > *, #room-code": "body",
    };
    const faults = Object.entries(holders).flatMap(([parts, holder]) =>
        shown(parts).filter((part) => spills(box(part), box(part.closest(holder)))));
    faults.push(...shown(".fitted > *, bdi").filter((name) => name.scrollWidth > name.clientWidth));
    const cards = shown("figure");
    faults.push(...cards.filter((a) => cards.some((b) => a !== b && meet(box(a), box(b)))));
    return faults.map((part) => `${part.id || part.tagName} ${part.textContent.slice(0, 24)}`);
}"""


@pytest.fixture
def stage(visit, server):
    return Stage(visit, server, reduced_motion="reduce")


def test_the_countdown_names_the_format_and_those_who_play(stage):
    series = {"rounds": 5, "played": 1, "over": False}
    stage.tell(waiting(4, phase="countdown", starts_in=3000, series=series))
    expect(stage.page.locator("#countdown")).to_have_text("3")
    assert stage.page.locator("#countdown span").bounding_box()["height"] > 1080 / 2
    expect(stage.page.locator("#coming-name")).to_have_text("Tetris · Versus")
    expect(stage.page.locator("#format")).to_have_text("Round 2 of 5")
    expect(stage.page.locator("#entrants li")).to_have_text([NAMES[0], NAMES[1], NAMES[3]])
    stage.wait(2100)
    expect(stage.page.locator("#countdown")).to_have_text("1")


def test_a_round_ends_on_its_boards_then_its_winner_then_the_standings(stage):
    page = stage.page
    stage.tell(playing(3))
    # As in a mixed series: the next format is set, no boards come, and the leader is another.
    table = [line | {"place": 3 - line["seat"]} for line in reversed(lines(3))]
    for line, points in zip(table, (26, 24, 22), strict=True):
        line["points"] = points
    stage.tell(waiting(3, game="2048", mode="race", result=finished(3)["result"], table=table))
    expect(page.locator("#boards .well:visible")).to_have_count(3)
    stage.wait(2000)
    expect(page.locator("#winner .who-won:visible")).to_have_text("Clever Penguin wins!")
    expect(page.locator("#winner dd")).to_have_text(["2", "14", "1.52"])
    expect(page.locator("#boards")).to_be_hidden()
    stage.wait(5000)
    expect(page.locator("#winner")).to_be_hidden()
    expect(page.locator("#members bdi:visible")).to_have_text(NAMES[2::-1])
    expect(page.locator("#members .gain")).to_have_text(["+6", "+8", "+10"])
    expect(page.locator("#members .points")).to_have_text(["26", "24", "22"])
    expect(page.locator("#next-name")).to_have_text("Next: 2048 · Race")


@pytest.mark.parametrize(("teams", "verdict"), [((1, 1), "Team B wins!"), ((None, None), "A tie!")])
def test_a_shared_first_place_is_a_team_or_a_tie(stage, teams, verdict):
    room = finished(4)
    for line, team in zip(room["result"]["lines"], teams, strict=False):
        line.update(place=1, team=team)
    stage.tell(playing(4))
    stage.tell(room, then_ms=2000)
    expect(stage.page.locator("#phase")).to_have_text(verdict)
    expect(stage.page.locator("#winner li:visible")).to_have_text(NAMES[:2])


def test_the_podium_has_the_first_three_places_and_the_rest_stand_below(stage):
    room = finished(5, series={"rounds": 3, "played": 3, "over": True})
    room["table"][3]["place"] = 3
    stage.tell(room)
    expect(stage.page.locator("#phase")).to_have_text("Clever Penguin wins the series!")
    for step, names in {1: NAMES[:1], 2: NAMES[1:2], 3: NAMES[2:4]}.items():
        expect(stage.page.locator(f"[data-step='{step}'] bdi:visible")).to_have_text(names)
    expect(stage.page.locator("#members bdi:visible")).to_have_text(NAMES[4:5])


@pytest.mark.parametrize(("locale", "count"), [("en", 16), ("en", 3), ("zh-CN", 8)])
def test_every_scene_fits_every_screen_with_the_code_in_view(visit, server, locale, count):
    stage = Stage(visit, server, reduced_motion="reduce", locale=locale)
    stage.page.locator("#room-code").evaluate("(code) => { code.textContent = 'WWWW'; }")
    faults = {}
    for scene in stage.tour(count):
        for size in SIZES:
            stage.resize(*size)
            found = misfits(stage.page) + stage.page.evaluate(CLIPPED)
            # On a phone, the widest name there can be would need type below a browser's smallest.
            if found := [each for each in found if size[0] > 400 or NAMES[-1] not in each]:
                faults[scene, size] = found
        assert stage.page.is_visible("#room-code")
        assert stage.page.is_visible("#qr") == (scene in ("lobby", "standings", "podium"))
    assert not faults, "\n".join(f"{where}: {found}" for where, found in faults.items())


def test_every_scene_is_accessible(stage):
    stage.resize(1280, 720)
    faults = []
    for scene in stage.tour(4):
        # axe waits on timers, so it is given the real one.
        stage.page.evaluate("() => { window.frozen = setTimeout; setTimeout = realTimeout; }")
        violations = Axe().run(stage.page).response["violations"]
        stage.page.evaluate("() => { setTimeout = frozen; }")
        faults += [(scene, each["id"], each["nodes"][0]["target"]) for each in violations]
    assert faults == []


def test_the_podium_cuts_no_name_and_keeps_all_who_share_a_step(stage):
    room = finished(5, series={"rounds": 3, "played": 3, "over": True})
    room["table"][0]["name"] = "Christopher"
    room["table"][1]["name"] = "W" * 11
    room["table"][3]["place"] = 3
    stage.tell(room)
    is_whole = "(names) => names.map((each) => each.scrollWidth <= each.clientWidth)"
    for size in [(1920, 1080), (1280, 720), (1024, 768)]:
        stage.resize(*size)
        assert stage.page.locator("#podium bdi").evaluate_all(is_whole) == [True] * 4
