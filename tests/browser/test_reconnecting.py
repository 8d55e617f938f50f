import signal

import pytest
from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import SPY, becomes, sent, tiles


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
