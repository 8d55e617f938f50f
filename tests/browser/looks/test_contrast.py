"""When the browser chooses the colours, all can still be seen and scanned. Pixels decide."""

import json

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.screen.staging import Stage, finished, playing, waiting
from tests.support.chromium import PHONE, keys, send
from tests.support.pixels import HIDE, contrast, scan
from tests.support.server import eventually

LEAST_CONTRAST = 3
QUIET_SQUARES = 3
WELL = {"mode": "sprint", "board": ["#########."] * 4, "queue": "SISSSSSS", "gravity": False}
TO_THE_END = [{"type": "new", "size": 3}, *keys(37, 38, 39, 40) * 100]


def theme(name):
    return f"localStorage.tilehall = {json.dumps(json.dumps({'theme': name}))};"


def toggle(attribute, value=""):
    return f"""(part) => part.hasAttribute("{attribute}") ? part.removeAttribute("{attribute}")
        : part.setAttribute("{attribute}", "{value}")"""


def faint(page, *selectors, **how):
    ratios = {selector: contrast(page, selector, **how) for selector in selectors}
    return {selector: ratio for selector, ratio in ratios.items() if ratio < LEAST_CONTRAST}


def assert_scans(page, selector, link):
    code = segno.make_qr(link)
    rows = [list(row) for row in code.matrix_iter(border=QUIET_SQUARES - 1)]
    eventually(lambda: scan(page, selector, len(code.matrix), QUIET_SQUARES) == rows, 5)


def assert_invitation_scans(page):
    expect(page.locator("#qr")).to_be_visible()
    assert_scans(page, "#qr", page.get_attribute("#invite-link", "href"))


def assert_pairing_scans(page):
    with page.expect_response("**/api/me/pair*") as answer:
        page.click("#pair")
    expect(page.locator("#pair-qr")).to_be_visible()
    assert_scans(page, "#pair-qr", answer.value.json()["url"])


@pytest.fixture(params=[("dark", "light"), ("light", "dark")], ids=["on black", "on white"])
def forced(request):
    """The page's own theme is the opposite one, so that any colour it keeps is at its worst."""
    system, own = request.param
    return {
        "forced_colors": "active",
        "color_scheme": system,
        "script": theme(own),
        "reduced_motion": "reduce",
    }


def test_tetris_in_forced_colours(visit, forced):
    page = visit("/tetris", PHONE, **forced)
    send(page, "tetris", {"type": "new", **WELL}, *keys(67, 40))
    expect(page.locator("#unranked")).to_be_visible()
    page.keyboard.press("t")
    page.locator(".meter").evaluate("(meter) => meter.style.setProperty('--rows', 4)")
    pieces = ("#board .filled.cI", "#board .cG", "#board .ghost", "#next .filled", "#hold .filled")
    assert not faint(page, *pieces, ".meter", "#board .advised", "#start .icon")
    page.locator("#board td.filled, #board td.ghost, #board td.advised").evaluate_all(
        "(cells) => cells.forEach((cell) => cell.removeAttribute('class'))"
    )
    assert not faint(page, "#board")
    assert not faint(page, "[data-action=left]", toggle=toggle("data-held"))
    assert not faint(page, ".tray", toggle=toggle("data-advised"))


def test_2048_its_review_and_the_plots_in_forced_colours(visit, forced):
    page = visit("/2048", **forced)
    send(page, "2048", {"type": "new", "board": [[2, 0, 0, 0]] + [[0] * 4] * 3})
    expect(page.locator("#unranked")).to_be_visible()
    page.locator("#board .box").evaluate_all(
        "(boxes) => boxes.forEach((box) => box.innerText = '')"
    )
    assert not faint(page, "#board [data-tile]")
    assert not faint(page, "#board", toggle=toggle("data-advice", "37"))
    page.click("#open-modes")
    pressed = (".choice[aria-pressed=true]", "#modes .chips [aria-pressed=true]")
    assert not faint(page, *pressed, toggle=toggle("aria-pressed", "true"))

    send(page, "2048", {"type": "new"}, *keys(37, 38, 39, 40) * 200)
    send(page, "2048", *TO_THE_END)
    page.goto(f"/replay/{send(page, '2048', *TO_THE_END)['replay']}")
    page.click("#open-review")
    expect(page.locator("#accuracy")).to_be_visible(timeout=30_000)
    expect(page.locator("#move-heading")).to_contain_text("Move")  # its card moves the graph
    page.locator(".graph").scroll_into_view_if_needed()
    assert not faint(page, ".graph polyline", ".graph line", ".graph-moment")
    assert not faint(page, "#open-review", toggle=toggle("aria-expanded", "true"))
    page.goto("/me")
    assert not faint(page, "#records", ".plot .best")
    assert not faint(page, "progress", toggle="(bar) => { bar.value = bar.value ? 0 : bar.max; }")
    page.locator("#records").evaluate(HIDE)  # they lie over their results
    assert not faint(page, "#results")
    assert not faint(page, "nav [aria-current]", toggle=toggle("aria-current", "page"))
    assert_pairing_scans(page)


def test_the_lobby_in_forced_colours(visit, forced):
    page = visit("/tetris?host=1", **forced)
    assert_invitation_scans(page)
    assert not faint(page, "#members .badge")
    page.click("#ready")
    assert not faint(page, "#ready[aria-pressed=true]", toggle=toggle("aria-pressed", "true"))


def test_the_big_screen_in_forced_colours(visit, server, forced):
    stage = Stage(visit, server, **forced)
    stage.resize(1280, 720)
    stage.tell(waiting(3))
    assert_invitation_scans(stage.page)
    stage.tell(waiting(3, phase="countdown", starts_in=3000))
    hide_figure = f"() => ({HIDE})(document.querySelector('#countdown'))"
    assert contrast(stage.page, "#coming-line", hide_figure) == 1, "the figure covers the words"
    stage.tell(playing(3))
    assert not faint(stage.page, "#boards .filled", "#boards .badge")
    stage.tell(finished(3), then_ms=2000)
    assert not faint(stage.page, ".emblems")


def test_a_browser_that_darkens_pages_leaves_the_light_theme_alone(visit):
    page = visit("/tetris?host=1", color_scheme="dark", script=theme("light"))
    assert_invitation_scans(page)
    session = page.context.new_cdp_session(page)
    darken = "Emulation.setAutoDarkModeOverride"
    page.goto("/me")
    plain = page.screenshot()
    session.send(darken, {"enabled": True})
    assert page.screenshot() == plain
    assert_pairing_scans(page)
    page.goto("/tetris")
    assert_invitation_scans(page)
    # Dark Reader leaves alone a page that has this.
    expect(page.locator("head > meta[name=darkreader-lock]")).to_be_attached()
