"""A countdown, a result and a notice each last long enough to be taken in."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import SPY, sent

ONE_MOVE_FROM_WINNING = {"type": "new", "mode": "cascade", "board": [[128, 128, 0], *[[0] * 3] * 2]}


def freeze(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)


@pytest.mark.parametrize("key", ["Enter", "r"])
def test_a_key_in_the_celebration_brings_the_result_forward(visit, key):
    page = visit("/2048")
    freeze(page)
    send(page, "2048", ONE_MOVE_FROM_WINNING, *keys(0))
    expect(page.locator("#board .box")).to_have_count(9)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#score")).to_have_text("256")
    expect(page.locator("#card")).to_be_hidden()
    page.keyboard.press(key)
    expect(page.get_by_role("heading", name="YOU WIN")).to_be_visible()
    page.keyboard.press(key)
    expect(page.locator("#score")).to_have_text("0")


def test_enter_as_a_round_ends_brings_its_result_forward(visit, server):
    page = visit("/2048?host=1")
    rival = server.connect("2048")
    rival.ask("join", room=page.locator("#room-code:not(:empty)").inner_text())
    rival.ask("ready")
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    freeze(page)
    rival.ask("leave")
    expect(page.locator("#play")).to_have_attribute("data-phase", "finished")
    page.keyboard.press("Enter")
    expect(page.locator("#lobby")).to_be_visible()
    expect(page.locator("#ready")).to_have_attribute("aria-pressed", "false")


def test_only_enter_skips_the_countdown(visit):
    page = visit("/tetris?mode=sprint", script=SPY)
    expect(page.locator("#card h2")).to_have_text("Sprint")
    freeze(page)
    page.dblclick("#start")
    page.keyboard.press("r")
    expect(page.locator("#countdown")).to_be_visible()
    assert (page.inner_text("#countdown"), sent(page)) == ("3", [])
    page.keyboard.press("Enter")
    expect(page.locator("#board td.filled")).not_to_have_count(0)


def test_after_a_reset_the_card_compares_with_no_best(visit):
    page = visit("/tetris?mode=marathon")
    page.context.add_cookies(
        [{"name": "tetris_high_score_marathon", "value": "9000", "url": page.url}]
    )
    send(page, "tetris", {"type": "new", "mode": "marathon"}, *keys(32) * 40)
    margin = page.get_by_text("off your best")
    expect(margin).to_be_visible()
    for control in ("#open-settings", "#reset-best", "#question-yes"):
        page.press(control, "Enter")
    expect(page.locator("#best")).to_have_text("0")
    expect(page.locator("#card .figure")).to_be_visible()
    expect(margin).to_be_hidden()


@pytest.mark.parametrize(
    ("text", "reading_ms"),
    [("Sound on", 4500), ("word " * 40, 16_000), ("字" * 50, 12_500)],
    ids=["short", "150 words a minute", "4 characters a second"],
)
def test_a_toast_stays_until_a_slow_reader_has_read_it(visit, text, reading_ms):
    page = visit("/")
    freeze(page)
    page.evaluate(
        """async (text) => {
            const {assets} = JSON.parse(document.getElementById("page-data").textContent);
            (await import(`/static/${assets}/js/lib/notices.js`)).toast(text);
        }""",
        text,
    )
    page.clock.run_for(reading_ms)
    assert page.is_visible("#toast")
    page.clock.run_for(reading_ms)
    assert page.is_hidden("#toast")
