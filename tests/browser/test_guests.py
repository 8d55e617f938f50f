"""A browser that blocks all cookies, and with them all storage."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import chromium
from tests.support.chromium import DESKTOP, HOST
from tests.support.pages import becomes, tiles
from tests.support.seen import PATIENCE_MS

BLOCK_COOKIES = {"profile": {"default_content_setting_values": {"cookies": 2}}}
AS_IN_FIREFOX = """
window.BroadcastChannel = function () {
    throw new DOMException("The operation is insecure.", "SecurityError");
};
"""


@pytest.fixture
def guest(browser, server, tmp_path):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default/Preferences").write_text(json.dumps(BLOCK_COOKIES))
    faults = []
    with browser.browser_type.launch_persistent_context(
        tmp_path,
        executable_path=chromium.find(),
        args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"],
        base_url=f"http://{HOST}:{server.port}",
        **DESKTOP,
    ) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(AS_IN_FIREFOX)
        context.on("weberror", lambda error: faults.append(error.error))
        yield context.new_page()
        assert (context.cookies(), faults) == ([], [])


def test_a_guest_plays_both_games_and_is_told_that_nothing_is_kept(guest):
    notice = guest.get_by_text("nothing is kept")
    guest.goto("/2048")
    expect(notice).to_be_visible()
    expect(guest.locator("#board .box")).to_have_count(16)
    opening = tiles(guest)
    for key in "asd":
        guest.keyboard.press(key)
    becomes(lambda page: tiles(page) != opening, guest, True)
    guest.goto("/tetris")
    expect(notice).to_be_visible()
    guest.click("#card button")
    expect(guest.locator("#board td.filled")).to_have_count(4)
    guest.goto("/me")
    expect(notice).to_be_visible()


def test_a_guests_name_reaches_the_room_and_no_other_player_is_stored(guest):
    puts = []
    guest.on("request", lambda sent: sent.method == "PUT" and puts.append(sent.url))
    guest.goto("/tetris?host=1")
    guest.click("#open-settings")
    guest.locator("[data-setting=delay]").fill("100")
    guest.keyboard.press("Escape")
    guest.fill("#name", "Gus")
    guest.keyboard.press("Enter")
    expect(guest.locator("#members").get_by_text("Gus")).to_be_visible()
    assert puts == []


def test_a_browser_that_takes_cookies_is_told_no_such_thing(visit):
    expect(visit("/2048").locator("#toast")).to_be_hidden()
