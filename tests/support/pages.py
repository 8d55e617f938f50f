"""Reading and touching the game pages."""

import time
from math import isqrt

from playwright.sync_api import expect

from tests.support.chromium import send
from tests.support.server import eventually

# Records each key code that the page sends.
SPY = """
window.sent = [];
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    const {type, code} = JSON.parse(text);
    if (type === "key") sent.push(code);
    send.call(this, text);
};
"""
# Events carry the real time, which must not disagree with a frozen clock.
SAME_CLOCK = "Object.defineProperty(Event.prototype, 'timeStamp', {get: () => performance.now()});"


def frozen_tetris(visit, mode="marathon", script="", **options):
    """A game with no gravity, on a spied page whose clock moves only when it is told to."""
    page = visit("/", script=SPY + SAME_CLOCK + script, **options)
    page.clock.install()
    send(page, "tetris", {"type": "new", "mode": mode, "gravity": False})
    page.goto("/tetris")
    expect(page.locator("#card")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_hidden()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)
    sent(page)
    return page


def tiles(page):
    return [int(text or 0) for text in page.locator("#board .box").all_text_contents()]


def slide_once(page):
    """On any deal: in about one of twenty, nothing can go left."""
    board = tiles(page)
    size = isqrt(len(board))
    has_gap = any(tile and n % size and not board[n - 1] for n, tile in enumerate(board))
    page.keyboard.press("ArrowLeft" if has_gap else "ArrowRight")


def filled(page):
    return page.evaluate(
        """[...document.querySelectorAll("#board td")]
            .flatMap((cell, n) => cell.matches(".filled") ? [[n / 10 | 0, n % 10]] : [])"""
    )


def leftmost(page):
    return min((column for _, column in filled(page)), default=None)


def sent(page):
    return page.evaluate("sent.splice(0)")


def becomes(read, page, expected):
    try:
        eventually(lambda: read(page) == expected, 10)
    except AssertionError:
        assert read(page) == expected


def press_until(page, keys, selector):
    for _ in range(400):
        for key in keys:
            page.keyboard.press(key)
        if page.locator(selector).is_visible():
            return
    raise AssertionError(f"{selector} never showed")


def add_bot(page, level):
    page.press("#open-room:visible", "Enter")
    page.select_option("#bot-level", str(level))
    page.press("#seat-bot", "Enter")


def open_member(page, name):
    page.press(f"#members .room-more[aria-label*='{name}']:visible", "Enter")


def pasted(page):
    """What another tab gets from the clipboard."""
    with page.context.new_page() as other:
        other.set_content("<textarea></textarea>")
        other.focus("textarea")
        other.keyboard.press("Control+v")
        return other.input_value("textarea")


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


class Fingers:
    """Real touch input, by Chromium's own protocol."""

    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)

    def _touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def centre(self, selector):
        box = self._page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def down(self, *selectors):
        self._touch("touchStart", *map(self.centre, selectors))

    def up(self):
        self._touch("touchEnd")

    def swipe(self, selector, dx, dy):
        x, y = self.centre(selector)
        self._touch("touchStart", (x, y))
        self._touch("touchMove", (x + dx, y + dy))
        self.up()


class Finger:
    """One finger on a clock of its own, so that its speed does not depend on the machine's."""

    FRAME_MS = 20

    def __init__(self, page, unit, tick=lambda ms: None):
        """`tick` moves the page's clock along, if that is frozen."""
        self._session = page.context.new_cdp_session(page)
        self._page = page
        self._unit = unit
        self._tick = tick
        self._now = time.time()

    def _touch(self, kind, *points):
        event = {"type": kind, "touchPoints": points, "timestamp": self._now}
        self._session.send("Input.dispatchTouchEvent", event)

    def down(self, selector, height=0.5):
        box = self._page.locator(selector).bounding_box()
        self._at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * height}
        self._touch("touchStart", self._at)

    def move(self, across, down, ms):
        """Travel at an even speed, in units. A finger that rests makes no events."""
        frames = ms // self.FRAME_MS
        for _ in range(frames):
            self._now += self.FRAME_MS / 1000
            self._tick(self.FRAME_MS)
            self._at["x"] += across * self._unit / frames
            self._at["y"] += down * self._unit / frames
            if across or down:
                self._touch("touchMove", self._at)

    def up(self):
        self._touch("touchEnd")


def add_person(page, name):
    page.goto("/me")
    page.click("#add-person")
    page.fill("#person-name", name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator("#toast")).to_be_visible()
