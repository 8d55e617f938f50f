"""Reading and touching the game pages."""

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


def tiles(page):
    return [int(text or 0) for text in page.locator("#board .box").all_text_contents()]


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
