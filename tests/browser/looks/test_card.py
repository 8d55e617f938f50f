"""The card over the board."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.layout import SIZES, resize

GAMES = ["2048", "tetris"]


def finish(page, game):
    small = {"size": 3} if game == "2048" else {}
    send(page, game, {"type": "new", **small}, *keys(37, 38, 39, 40, 32) * 100)
    expect(page.locator("#card .figure")).to_be_visible()


def board_is_in_full_view(page):
    return page.evaluate(
        """[...document.querySelectorAll("#board :is(.box, td)")].every((cell) => {
            const {x, y, width, height} = cell.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2).closest("#board")
                && getComputedStyle(cell).opacity === "1";
        })"""
    )


@pytest.mark.parametrize("game", GAMES)
def test_a_tap_puts_the_result_aside_and_another_brings_it_back(visit, game):
    page = visit(f"/{game}", PHONE, reduced_motion="reduce")
    page.clock.install()
    finish(page, game)
    result = page.inner_text("#card .figure")
    assert not board_is_in_full_view(page)
    page.clock.fast_forward(1000)  # a tap at the very end of a game is taken for a stray one
    page.get_by_role("button", name="Show the board").tap()
    for size in SIZES:
        resize(page, *size)
        assert board_is_in_full_view(page), size
    page.get_by_role("button", name="Show the result").tap()
    expect(page.locator("#card .figure")).to_be_visible()
    expect(page.locator("#card .figure")).to_have_text(result)


@pytest.mark.parametrize("game", GAMES)
def test_the_keyboard_puts_the_result_aside_but_not_the_next_one(visit, game):
    page = visit(f"/{game}", reduced_motion="reduce")
    finish(page, game)
    for _ in page.locator("#card :is(a, button)").all():
        page.keyboard.press("Tab")
    for key, is_aside in [("Enter", True), ("Space", False), ("Space", True)]:
        page.keyboard.press(key)
        assert board_is_in_full_view(page) == is_aside
    finish(page, game)


def test_the_card_names_the_key_that_starts_the_game_now(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.click("#add-confirm")
    page.keyboard.press("g")
    page.get_by_role("button", name="Remove Enter").click()
    page.keyboard.press("Escape")
    expect(page.locator("#card kbd")).to_have_text("G")
    page.keyboard.press("g")
    expect(page.locator("#card")).to_be_hidden()


def test_a_touch_screen_is_shown_the_gestures_that_its_mode_has(visit):
    def gestures(page):
        return page.locator("#card dt:visible").all_inner_texts()

    assert gestures(visit("/tetris")) == []
    assert gestures(visit("/tetris", PHONE)) == ["Drag", "Tap", "Flick down"]
    page = visit("/tetris?mode=marathon", PHONE)
    expect(page.locator("#card h2")).to_have_text("Marathon")
    assert gestures(page) == ["Drag", "Tap", "Flick down", "Flick up"]
    send(page, "tetris", {"type": "new"}, *keys(32), {"type": "pause"})
    expect(page.locator("#card h2")).to_have_text("Paused")
    assert len(gestures(page)) == 4
