"""A screen that nobody touches stays awake, and can fill its display."""

import pytest
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import send
from tests.support.pages import becomes, set_hidden
from tests.support.server import tuned_server

# A LAN address has no wake lock. As in a browser, hiding the page lets go of this one.
WAKE_LOCK = """
window.locks = [];
navigator.wakeLock = {
    async request() {
        if (document.hidden || window.refuses) throw new DOMException("", "NotAllowedError");
        locks.push({released: false, async release() { this.released = true; }});
        return locks.at(-1);
    },
};
document.addEventListener("visibilitychange", () => {
    if (document.hidden) for (const lock of locks) lock.release();
});
"""


@pytest.fixture
def hall(tmp_path):
    """An empty room closes as soon as its last watcher lets go of it."""
    with tuned_server(tmp_path, grace_ms=100) as running:
        yield running


def held(page):
    return page.evaluate("locks.filter((lock) => !lock.released).length")


def test_a_room_keeps_the_screen_awake_until_it_is_left(visit):
    page = visit("/2048", script=WAKE_LOCK)
    assert held(page) == 0
    page.click("#host")
    becomes(held, page, 1)
    set_hidden(page, True)
    assert held(page) == 0
    set_hidden(page, False)
    becomes(held, page, 1)
    send(page, "2048", {"type": "leave"})
    becomes(held, page, 0)


def test_the_big_screen_stays_awake_and_asks_again_at_a_touch_if_it_was_refused(visit):
    becomes(held, visit("/watch", script=WAKE_LOCK), 1)
    page = visit("/watch", script=WAKE_LOCK + "window.refuses = true;")
    page.evaluate("refuses = false")
    page.mouse.click(5, 5)
    becomes(held, page, 1)


def test_the_big_screen_fills_the_display_from_one_room_to_the_next(visit, hall):
    def is_full(page):
        return page.evaluate("document.fullscreenElement !== null")

    page = visit("/watch", on=hall)
    button = page.get_by_role("button", name="Full screen")
    button.click()
    becomes(is_full, page, True)
    for name in ("Ann", "Bob"):
        host = hall.connect("tetris", new_token())
        host.ask("name", name=name)
        code = host.ask("host")["code"]
        expect(page.locator("#members bdi:visible")).to_have_text([name])
        host.ask("leave")
        expect(page.get_by_role("heading", name="No room is open")).to_be_visible()
        becomes(lambda _, code=code: hall.request(f"/r/{code}").status, page, 404)
    assert (is_full(page), page.is_visible("#offline")) == (True, False)
    button.click()
    becomes(is_full, page, False)
