"""The question that comes before a link replaces a saved game."""

from playwright.sync_api import expect

from tests.support.chromium import keys, send
from tests.support.pages import becomes, tiles

ROUND = keys(37, 38, 39, 40)


def at_the_question(visit):
    """A ranked game is saved, a smaller one is on the screen, and a link forks a replay."""
    page = visit("/2048")
    replay = send(page, "2048", {"type": "new", "seed": "a"}, *ROUND * 150)["replay"]
    saved = send(page, "2048", {"type": "new"}, *ROUND * 5)
    send(page, "2048", {"type": "new", "size": 3}, *ROUND * 40)
    page.goto(f"/2048?replay={replay}&inputs=3&ms=99999")
    expect(page.locator("#question")).to_contain_text(f"4×4 Classic game, at {saved['score']} ")
    return page, saved


def test_it_names_and_shows_the_game_at_stake(visit):
    page, saved = at_the_question(visit)
    shown = [str(tile) for row in saved["board"] for tile in row if tile]
    expect(page.locator("#question .box[data-tile]")).to_have_text(shown)
    page.click("#question-yes")
    expect(page.locator("#unranked")).to_be_visible()


def test_it_lapses_when_another_tab_has_replaced_that_game(visit):
    page, _ = at_the_question(visit)
    newer = send(page, "2048", {"type": "new", "size": 4}, *ROUND)
    expect(page.locator("#question")).to_be_hidden()
    becomes(tiles, page, [tile for row in newer["board"] for tile in row])


def test_it_is_not_asked_about_a_finished_game(visit):
    page = visit("/2048")
    replay = send(page, "2048", {"type": "new", "size": 3}, *ROUND * 40)["replay"]
    page.goto(f"/2048?replay={replay}&inputs=3&ms=99999")
    expect(page.locator("#unranked")).to_be_visible()
    expect(page.locator("#question")).to_be_hidden()
