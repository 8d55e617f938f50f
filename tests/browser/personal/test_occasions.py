"""The daily, challenges and training, as a player meets them."""

import re

from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.pages import (
    SPY,
    becomes,
    filled,
    frozen_tetris,
    leftmost,
    pasted,
    press_until,
    sent,
    slide_once,
)
from tests.support.server import Server

ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]
NEVER_OPENS = """
const pass = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    window.isStuck ||= text.includes('"open"');
    if (!isStuck || text.includes('"key"')) pass.call(this, text);
};
"""
TO_THE_END = [{"type": "new", "size": 3}, *keys(37, 38, 39, 40) * 100]


def drop_slowly(page):
    """At a person's pace, since a faster result gets no place."""
    while not page.locator("#card .figure").is_visible():
        page.keyboard.press("Space")
        page.wait_for_timeout(130)


def test_the_daily_from_the_hall_to_its_table_and_the_text_to_share(visit, own_server):
    earlier = own_server.connect("tetris")
    earlier.ask("name", name="Early <i>bird")
    earlier.ask("new", mode="daily")
    to_beat = earlier.press(32, 32)["score"]
    earlier.ask("new")
    own_server.request("/scores")
    page = visit("/", on=own_server)
    page.get_by_role("link", name="Today’s two-minute game").click()
    expect(page.locator("#card")).to_contain_text("Only your first attempt is ranked.")
    page.keyboard.press("Enter")
    expect(page.locator("#countdown")).to_have_text("3")
    expect(page.locator("#board td.filled")).not_to_have_count(0)
    expect(page.locator("#rival")).to_have_text(str(to_beat))
    expect(page.locator("#field")).to_contain_text("Early <i>bird")

    page.keyboard.press("Space")
    page.keyboard.press("r")
    expect(page.locator("#question")).to_contain_text("counts as it stands")
    page.keyboard.press("Escape")
    page.click("#card button")
    drop_slowly(page)
    expect(page.locator("#standing")).to_have_text("Place 1 of 2")
    score = page.inner_text("#score")
    page.click("#share-result")
    assert re.fullmatch(
        rf"Tilehall · Tetris · [-\d]{{10}}\n{score} · 0 lines\n"
        r"Place 1 of 2 · Day 1 of your streak\nhttp://\S+/tetris\?mode=daily",
        pasted(page),
    )
    page.keyboard.press("Escape")
    page.get_by_role("button", name="The day’s table").click()
    expect(page.locator("tr.you")).to_contain_text(score)
    expect(page.get_by_role("link", name="Watch replay")).to_have_count(2)


def test_the_puzzle_says_what_it_is_and_leads_with_its_moves(visit):
    page = visit("/2048?mode=daily", PHONE)
    expect(page.locator("#card")).to_contain_text("fewest moves", timeout=30_000)
    page.click("#card button")
    expect(page.locator("#card")).to_be_hidden()
    slide_once(page)
    expect(page.locator(".main-stat")).to_have_text("Moves1")
    expect(page.locator("#par")).to_have_text(re.compile(r"^\d+$"))
    expect(page.locator("#undo")).to_be_hidden()


def test_keys_pressed_while_the_puzzle_is_prepared_are_not_spent_on_it(visit):
    page = visit("/2048?mode=daily", script=SPY + NEVER_OPENS)
    expect(page.locator("#card")).to_have_text("Preparing the daily…")
    page.keyboard.press("ArrowLeft")
    assert sent(page) == []


def test_the_hall_leads_back_to_ones_room(visit):
    page = visit("/tetris?host=1")
    code = page.inner_text("#room-code:visible")
    page.goto("/")
    page.get_by_role("link", name=f"Back to room {code}").click()
    expect(page.locator("#room-code")).to_have_text(code)


def test_a_challenge_names_its_setter_keeps_the_saved_game_and_ends_in_a_comparison(visit):
    ann = visit("/2048")
    final = send(ann, "2048", {"type": "name", "name": "Ann"}, *TO_THE_END)
    ann.click("#challenge")
    bob = visit("/2048")
    own = send(bob, "2048", {"type": "new", "size": 3}, *keys(37, 38, 39, 40))
    bob.goto(pasted(ann))
    expect(bob.locator("#card")).to_contain_text(f"To beat: {final['score']}")
    expect(bob.locator("#card h2")).to_have_text("Ann challenges you")
    for key in ARROWS:
        bob.keyboard.press(key)
    bob.reload()
    expect(bob.locator("#rival-name")).to_have_text("Ann")
    press_until(bob, ARROWS, "#card .figure")
    expect(bob.locator("#card h2")).to_have_text("A tie!")
    bob.click("#start")
    expect(bob.locator("#score")).to_have_text("0")
    assert send(bob, "2048", {"type": "open"})["board"] == own["board"]


def test_a_sprint_that_was_not_finished_is_so_many_lines_to_beat(visit, server):
    setter = server.connect("tetris", new_token())
    setter.ask("new", mode="sprint", board=["#########."] * 3, queue="I")
    setter.ask("hint")
    page = visit(f"/c/{setter.press(38, 35, 32) and setter.finish(32)['replay']}")
    expect(page.locator("#card")).to_contain_text("To beat: 3 lines (with undo or hints)")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    press_until(page, ["Space"], "#card .figure")
    expect(page.locator("#card h2")).to_contain_text("wins!")


def test_a_fork_of_a_daily_is_called_practice_and_has_no_par(visit, server):
    page = visit("/2048?mode=daily")
    expect(page.locator("#card")).to_contain_text("fewest moves", timeout=30_000)
    replay = send(page, "2048", *keys(37, 38, 39, 40) * 80)["replay"]
    page.goto(f"/2048?replay={replay}&inputs=3&ms=99999")
    expect(page.locator("#mode-label")).to_have_text("Practice")
    expect(page.locator("#par")).to_be_hidden()


def test_yesterdays_daily_is_continued_from_the_hall_and_then_offers_todays(visit, tmp_path):
    with Server(tmp_path, TZ="<-12>12") as server:
        page = visit("/", on=server)
        send(page, "tetris", {"type": "new", "mode": "daily"}, *keys(32))
        server.stop()
    with Server(tmp_path, port=server.port, TZ="<+14>-14"):  # where it is always a later day
        page.reload()
        page.get_by_role("link", name="Continue").click()
        expect(page.locator("#card h2")).to_have_text("Paused")
        page.keyboard.press("Enter")
        press_until(page, ["Space"], "#card .figure")
        expect(page.locator("#card .primary")).to_contain_text("Today’s daily")


def test_the_first_result_on_a_leaderboard_offers_to_set_a_name(visit, own_server):
    page = visit("/tetris?mode=marathon", on=own_server)
    expect(page.locator("#card h2")).to_have_text("Marathon")
    page.keyboard.press("Enter")
    drop_slowly(page)
    expect(page.locator("#standing")).to_have_text("Place 1 of all time")
    page.click("#offer-name")
    page.keyboard.type("Ada")
    page.keyboard.press("Enter")
    expect(page.locator("#offer-name")).to_be_hidden()
    scores = "/api/scores/tetris/marathon"
    becomes(lambda server: server.request(scores).json()["scores"][0]["name"], own_server, "Ada")


def test_a_key_held_through_the_countdown_is_charged(visit):
    page = frozen_tetris(visit, "sprint")
    page.keyboard.press("r")
    expect(page.locator("#countdown")).to_have_text("3")
    expect(page.locator("#next table")).to_have_count(5)
    page.keyboard.down("ArrowLeft")
    page.clock.run_for(1790)
    assert (sent(page), filled(page)) == ([], [])
    page.clock.run_for(130)  # less than the delay of a fresh press
    assert sent(page)[:5] == [13, 37, 37, 37, 37]
    becomes(leftmost, page, 0)


def test_looking_away_calls_the_countdown_off(visit):
    page = frozen_tetris(visit, "sprint")
    page.keyboard.press("r")
    expect(page.locator("#countdown")).to_have_text("3")
    page.click("#open-settings")
    page.clock.run_for(2000)
    assert sent(page) == []
    expect(page.locator("#card h2")).to_have_text("Sprint")


def test_a_typed_das_cut_holds_back_what_is_held_after_a_drop(visit):
    page = frozen_tetris(visit)
    page.click("#open-settings")
    page.get_by_label("DAS cut").fill("9999")
    page.keyboard.press("Tab")
    expect(page.get_by_label("DAS cut")).to_have_value("400")
    page.get_by_label("DAS cut").fill("100")
    page.keyboard.press("Escape")
    page.click("#card button")
    page.keyboard.down("ArrowLeft")
    page.clock.run_for(200)
    sent(page)
    page.keyboard.press("Space")
    page.clock.run_for(95)
    assert sent(page) == [32]
    page.clock.run_for(40)
    assert sent(page) == [37, 37]


def test_zen_has_an_undo_and_v_turns_a_piece_over(visit):
    page = visit("/tetris")
    send(page, "tetris", {"type": "new", "mode": "zen", "queue": "TT"}, *keys(40, 40))
    becomes(filled, page, [[1, 4], [2, 3], [2, 4], [2, 5]])
    page.keyboard.press("v")
    becomes(filled, page, [[2, 3], [2, 4], [2, 5], [3, 4]])
    page.keyboard.press("Space")
    page.click("#undo")
    becomes(filled, page, [[0, 3], [0, 4], [0, 5]])
