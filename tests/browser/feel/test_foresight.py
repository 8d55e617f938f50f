"""A key is drawn before it is answered, and the server has the last word."""

import random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import becomes, filled, tiles
from tests.support.relay import relay

# Keeps the page's messages back while `held` is a list.
SLOW_LINE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    if (!this.url.includes("outcomes")) return send.call(this, text);
    window.line = this;
    if (window.held) held.push(() => send.call(this, text));
    else send.call(this, text);
};
window.letGo = () => { for (const each of held) each(); window.held = null; };
"""
STILL = {"type": "new", "mode": "marathon", "queue": "TI", "gravity": False}
PAIR = [[0, 0, 2, 2], [0] * 4, [0] * 4, [0] * 4]


def held_2048(visit):
    page = visit("/2048", script=SLOW_LINE)
    send(page, "2048", {"type": "new", "board": PAIR, "seed": "a"})
    becomes(tiles, page, [0, 0, 2, 2] + [0] * 12)
    page.evaluate("window.held = []")
    return page


def test_a_slide_shows_at_once_without_its_new_tile_and_only_the_first_one(visit):
    page = held_2048(visit)
    page.keyboard.press("ArrowLeft")
    assert tiles(page) == [4] + [0] * 15
    page.keyboard.press("ArrowDown")
    assert (tiles(page), page.inner_text("#score")) == ([4] + [0] * 15, "0")
    page.evaluate("letGo()")
    expect(page.locator("#score")).not_to_have_text("0")
    board = send(page, "2048", {"type": "open"})["board"]
    becomes(tiles, page, [tile for row in board for tile in row])


def test_the_answer_does_not_start_the_slide_again(visit):
    page = held_2048(visit)
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.slides = 0;
            Element.prototype.animate = function (frames, timing) {
                slides += this.matches(".leaving");
                return animate.call(this, frames, timing);
            };
        }"""
    )
    page.keyboard.press("ArrowLeft")
    page.evaluate("letGo()")
    expect(page.locator("#board [data-tile].box")).to_have_count(2)
    assert page.evaluate("slides") == 2  # the two tiles that merged


def test_a_key_that_is_lost_with_the_connection_is_taken_back(visit):
    page = held_2048(visit)
    page.keyboard.press("ArrowLeft")
    page.evaluate("window.held = null; line.close()")
    becomes(tiles, page, [0, 0, 2, 2] + [0] * 12)


@pytest.mark.parametrize(("key", "code"), [("a", 37), ("x", 38), ("z", 90), ("v", 86), ("s", 40)])
def test_a_piece_and_its_ghost_show_at_once_as_the_server_will_have_them(visit, key, code):
    def cells(page):
        return page.evaluate("[...document.querySelectorAll('#board td')].map((e) => e.className)")

    page = visit("/tetris", script=SLOW_LINE)
    send(page, "tetris", STILL, *keys(40, 40, code))
    expect(page.locator("#score")).to_have_text("3" if code == 40 else "2")
    page.wait_for_timeout(100)
    true = cells(page)
    send(page, "tetris", STILL, *keys(40, 40))
    becomes(filled, page, [[1, 4], [2, 3], [2, 4], [2, 5]])
    page.evaluate("window.held = []")
    page.keyboard.press(key)
    assert cells(page) == true


def test_gravity_moves_the_foreseen_piece_down_and_never_back(visit):
    page = visit("/tetris", script=SLOW_LINE)
    send(page, "tetris", STILL, *keys(40, 40))
    becomes(filled, page, [[1, 4], [2, 3], [2, 4], [2, 5]])
    page.evaluate("window.held = []")
    page.keyboard.press("a")
    send(page, "tetris", *keys(40))  # as gravity would, with no answer to the key
    becomes(filled, page, [[2, 3], [3, 2], [3, 3], [3, 4]])


def test_quick_keys_over_a_slow_line_settle_on_the_servers_board(visit, server):
    with relay(server.port) as port:
        page = visit("/2048?size=6", on=SimpleNamespace(port=port))
        expect(page.locator("#board .box")).to_have_count(36)
        for key in random.Random(0).choices("asdwu", k=150):
            page.keyboard.press(key)
        page.wait_for_timeout(500)
        board = send(page, "2048", {"type": "open"})["board"]
        assert tiles(page) == [tile for row in board for tile in row]
