import signal

import pytest
from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import SPY, becomes, sent, tiles
from tests.support.server import ROOT


@pytest.mark.parametrize("fault", ["restart", "freeze"])
def test_the_page_notices_drops_keys_and_comes_back_by_itself(visit, own_server, fault):
    page = visit("/2048", on=own_server, script=SPY)
    board = [tile for row in send(page, "2048", *keys(37, 38, 39))["board"] for tile in row]
    if fault == "restart":
        own_server.stop()
    else:
        own_server.process.send_signal(signal.SIGSTOP)
    expect(page.locator("#offline")).to_be_visible()
    page.evaluate("window.sameDocument = true; sent.length = 0")
    for key in "asdw":
        page.keyboard.press(key)
    if fault == "restart":
        own_server.start()
    else:
        own_server.process.send_signal(signal.SIGCONT)
    expect(page.locator("#offline")).to_be_hidden()
    assert (tiles(page), sent(page), page.evaluate("sameDocument")) == (board, [], True)
    for key in "as":
        page.keyboard.press(key)
    becomes(lambda page: tiles(page) != board, page, True)


def test_a_page_restored_from_the_back_button_cache_plays_again(visit):
    page = visit("/tetris")
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_hidden()
    # The test browser has that cache turned off, so its events are sent by hand.
    with page.expect_event("load"):
        for event in ("pagehide", "pageshow"):
            page.evaluate(f"dispatchEvent(new PageTransitionEvent('{event}', {{persisted: true}}))")
    expect(page.locator("#card")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_hidden()


def test_a_page_from_before_an_upgrade_reloads(visit):
    page = visit("/2048")
    page.route("**/healthz", lambda route: route.fulfill(json={"assets": "newer"}), times=1)
    with page.expect_event("load"):
        page.evaluate("dispatchEvent(new Event('pagehide'))")


HANGING_SOCKETS = """
const Real = WebSocket;
window.attempts = 0;
window.WebSocket = function (address) {
    return ++attempts > %d ? new Real(address) : {readyState: 0, close() {}};
};
WebSocket.OPEN = Real.OPEN;
"""


def test_a_handshake_that_hangs_is_tried_again_after_three_seconds(visit):
    page = visit("/", script=HANGING_SOCKETS % 1)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)
    page.goto("/2048")
    page.clock.run_for(3600)
    expect(page.locator("#board .box")).to_have_count(16)


def test_the_page_explains_when_http_works_and_sockets_do_not(visit):
    page = visit("/", script=HANGING_SOCKETS % 99)
    page.goto("/2048")
    expect(page.locator("#offline")).to_contain_text("blocks WebSockets", timeout=20_000)


def test_a_browser_with_no_scripts_or_old_styles_is_told_what_it_needs(visit):
    without_scripts = visit("/", java_script_enabled=False)
    assert "need JavaScript" in without_scripts.inner_text("body")
    assert "too old" not in without_scripts.inner_text("body")
    styles = (ROOT / "static/css/needs.css").read_text()
    for feature in ("container-type", "dvh", ":has"):
        page = visit("/")
        unknown = styles.replace(feature, f"{feature}x")
        page.route(
            "**/needs.css",
            lambda route, _, css=unknown: route.fulfill(body=css, content_type="text/css"),
        )
        page.goto("/2048")
        expect(page.get_by_text("Safari 16")).to_be_in_viewport()
