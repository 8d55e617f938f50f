"""A second click or tap must not land on what has just come under it. The clock is frozen."""

from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.pages import SPY, sent


def freeze(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_dismissing_a_dialog_presses_nothing_beneath_it(visit):
    page = visit("/2048", PHONE)
    freeze(page)
    host = centre(page, "#host")
    page.tap("#open-modes")
    page.clock.run_for(600)
    for _ in range(2):
        page.touchscreen.tap(*host)
    expect(page.locator("#modes")).to_be_hidden()
    assert send(page, "2048", *keys(0))["mode"] == "classic"
    page.clock.run_for(600)
    page.touchscreen.tap(*host)
    expect(page.locator("#lobby")).to_be_visible()


def test_a_double_click_in_the_picker_does_not_play_again(visit):
    page = visit("/tetris", script=SPY)
    send(page, "tetris", {"type": "new"}, *keys(32) * 40)
    x, y = centre(page, "#card .primary")
    freeze(page)
    page.click("#open-modes")
    page.clock.run_for(600)
    sent(page)
    page.mouse.move(x, y)
    assert page.evaluate(f"document.elementFromPoint({x}, {y}).closest('dialog') !== null")
    page.mouse.click(x, y)
    page.evaluate("document.getElementById('modes').close()")  # if that fell between two choices
    page.mouse.click(x, y, click_count=2)
    assert sent(page) == []


def test_a_double_click_does_not_close_the_dialog_that_it_opened(visit):
    page = visit("/")
    freeze(page)
    page.dblclick("#open-settings")
    expect(page.locator("#settings")).to_be_visible()


def test_a_tap_as_the_game_ends_leaves_the_result_in_view(visit):
    page = visit("/tetris", PHONE, script=SPY)
    freeze(page)
    send(page, "tetris", {"type": "new"}, *keys(32) * 40)
    expect(page.locator("#card .figure")).to_be_visible()
    again = centre(page, "#card .primary")
    sent(page)
    for _ in range(4):
        page.touchscreen.tap(*again)
        page.clock.run_for(300)
    assert sent(page) == []
    page.clock.run_for(600)
    page.touchscreen.tap(*again)
    expect(page.locator("#card")).to_be_hidden()
