import shutil

from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.pages import (
    SPY,
    Fingers,
    becomes,
    filled,
    leftmost,
    press_until,
    sent,
    set_hidden,
)

STILL = {"type": "new", "mode": "marathon", "gravity": False}


def high_score(page):
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    return cookies.get("tetris_high_score_marathon")


def test_classic_is_played_to_the_end_and_played_back(visit):
    page = visit("/tetris")
    expect(page.locator("table#board td")).to_have_count(160)
    expect(page.locator("#next td")).to_have_count(16)
    page.click("#start")
    expect(page.locator("#board td.filled")).to_have_count(4)
    page.keyboard.press("Space")  # drops the piece, and does not click the button again
    expect(page.locator("#board td.filled")).to_have_count(8)
    page.click("#pause")
    expect(page.locator("#card h2")).to_have_text("Paused")
    page.keyboard.press("p")
    expect(page.locator("#card")).to_be_hidden()
    press_until(page, ["ArrowDown"], "#card")
    expect(page.locator("#speech")).to_contain_text("Game over")
    blocks = len(filled(page))

    page.get_by_role("link", name="Watch replay").click()
    page.select_option("#speed", "16")
    expect(page.locator("#boards .well td.filled")).to_have_count(blocks)
    expect(page.locator("#pause")).to_have_attribute("aria-label", "Play")
    page.locator("#seek").fill("0")
    expect(page.locator("#boards .well td.filled")).to_have_count(4)


def test_a_clear_is_named(visit):
    page = visit("/tetris")
    send(page, "tetris", {"type": "new", "board": ["###....###"], "queue": "I"}, *keys(40))
    expect(page.locator("#callout")).to_have_text("Great!")
    send(page, "tetris", STILL | {"board": ["#########."] * 4, "queue": "I"}, *keys(38, 35, 32))
    expect(page.locator("#speech")).to_have_text("Quad, Perfect clear")
    expect(page.locator("#lines")).to_have_text("4/150")


def test_the_high_score_rises_in_mid_game_outlives_the_data_and_can_be_reset(visit, own_server):
    page = visit("/tetris?mode=marathon", on=own_server)
    expect(page.locator("#card h2")).to_have_text("Marathon")
    for key in ("Enter", "Space", "Space"):
        page.keyboard.press(key)
    page.keyboard.press("p")
    expect(page.locator("#card h2")).to_have_text("Paused")
    score = page.inner_text("#score")
    becomes(high_score, page, score)

    own_server.stop()
    shutil.rmtree(own_server.data)
    own_server.start()
    page.goto("/tetris?mode=marathon")
    expect(page.locator("#card h2")).to_have_text("Marathon")
    expect(page.locator("#best")).to_have_text(score)
    page.click("#open-settings")
    page.click("#reset-best")
    page.click("#question-yes")
    expect(page.locator("#best")).to_have_text("0")
    becomes(high_score, page, None)


def test_hiding_the_tab_pauses(visit):
    page = visit("/tetris")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect(page.locator("#card")).to_be_hidden()
    set_hidden(page, True)
    expect(page.locator("#card h2")).to_have_text("Paused")


def test_patterns_tell_all_seven_pieces_apart_without_colour(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.get_by_label("Patterns").check()
    page.reload()
    looks = set()
    for kind in "IJLOSTZ":
        send(page, "tetris", STILL | {"queue": kind}, *keys(40, 40))
        cell = page.locator(f"#board td.filled.c{kind}").last
        looks.add(cell.evaluate("(cell) => getComputedStyle(cell).backgroundImage"))
    assert len(looks - {"none"}) == 7


def test_thumbs_repeat_and_work_together(visit):
    page = visit("/tetris", PHONE, script=SPY)
    send(page, "tetris", STILL | {"queue": "T"}, *keys(40, 40))
    fingers = Fingers(page)
    fingers.down("[data-action=left]")
    fingers.down("[data-action=left]", "[data-action=rotate]")
    becomes(leftmost, page, 0)
    fingers.up()
    assert sent(page).count(38) == 1
