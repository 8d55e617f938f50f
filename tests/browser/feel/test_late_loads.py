"""What a page fetches late, the game does not wait for."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import keys, send


def test_a_new_highest_tile_is_not_feted_on_the_board_that_has_replaced_its_own(visit):
    page = visit("/2048")
    held = []
    page.route("**/2048/effects.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/2048/effects.js") as asked:
        send(page, "2048", {"type": "new", "board": [[0] * 4] * 3 + [[0, 0, 16, 16]]})
        expect(page.locator("#unranked")).to_be_visible()
        send(page, "2048", *keys(39))
    send(page, "2048", {"type": "new", "size": 3})
    expect(page.locator("#board .box")).to_have_count(9)
    page.evaluate("window.faults = []; onunhandledrejection = ({reason}) => faults.push(reason); 0")
    held[0].continue_()
    # A rejection is reported in a task of its own, after the waiting calls have run.
    settled = """async (url) => {
        await import(url);
        for (const _ of [1, 2]) await new Promise((done) => setTimeout(done));
        return faults.map(String);
    }"""
    assert page.evaluate(settled, asked.value.url) == []


@pytest.mark.parametrize("lost", ["**/exercise/words.js", "**/exercise.css", "**/api/lessons"])
def test_a_late_load_that_fails_is_said_and_tried_again(visit, lost):
    page = visit("/healthz")
    page.route(lost, lambda route: route.abort(), times=1)
    page.goto("/learn")
    page.locator("a[href*='2048?exercise=']").first.click()
    expect(page.locator("#toast")).to_contain_text("Trying again")
    expect(page.locator("#mode-name")).to_contain_text("Step 1 of")
    expect(page.locator("#open-modes")).to_be_disabled()
