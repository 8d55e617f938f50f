"""What someone sees who has never played."""

import re

from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.pages import SPY, Fingers, becomes, sent


def test_the_hall_has_at_most_twelve_ways_to_start_and_the_bar_agrees_with_it(visit):
    page = visit("/")
    bar = page.get_by_role("navigation").get_by_role("link", name="Tetris")
    assert bar.get_attribute("href") == page.get_attribute(".way >> nth=4", "href")
    for game, modes in [("2048", ["classic", "cascade"]), ("tetris", ["zen", "marathon"])]:
        for mode in modes:
            send(page, game, {"type": "new", "mode": mode}, *keys(37, 38, 39, 40, 32))
    page.reload()
    ways = page.locator(".hall-resume a:not([data-thing]), .hall-games a, .join button")
    assert 9 < ways.count() <= 12
    expect(visit("/tetris").locator("#mode-name")).to_have_text("Classic")


def test_the_hall_offers_no_way_into_a_room_that_is_locked_or_deserted(visit, own_server):
    hosts = [own_server.connect("2048", new_token()) for _ in range(3)]
    codes = [host.ask("host")["code"] for host in hosts]
    hosts[1].ask("settings", locked=True)
    hosts[2].drop()
    page = visit("/", on=own_server)
    expect(page.locator("#rooms li")).to_have_count(3)
    expect(page.locator("#rooms .primary:visible")).to_have_count(1)
    expect(page.get_by_role("link", name=f"Join {codes[0]}")).to_be_visible()


def test_merging_is_explained_until_it_has_been_done_once(visit):
    page = visit("/2048")
    send(page, "2048", {"type": "new", "board": [[2, 0, 0, 2], *[[0] * 4] * 3]})
    expect(page.locator("#tip")).to_contain_text("they merge")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#tip")).to_be_hidden()
    send(page, "2048", {"type": "new", "size": 5})
    page.reload()
    expect(page.locator("#board .box")).to_have_count(25)
    expect(page.locator("#tip")).to_be_hidden()


def test_on_a_phone_the_tip_is_under_the_board_and_its_link_takes_no_swipe(visit):
    page = visit("/2048", PHONE, script=SPY)
    board, tip = (page.locator(each).bounding_box() for each in ("#board", "#tip"))
    assert tip["y"] >= board["y"] + board["height"]
    Fingers(page).swipe("#first-lesson", 60, 0)
    becomes(sent, page, [39])


def test_the_tip_stays_away_in_a_browser_that_has_forgotten_it(visit):
    page = visit("/2048")
    send(page, "2048", {"type": "new", "size": 3}, *keys(37, 38, 39, 40) * 100)
    send(page, "2048", {"type": "new", "size": 5})
    page.goto("/healthz")
    page.evaluate("localStorage.clear()")
    page.goto("/2048")
    expect(page.locator("#board .box")).to_have_count(25)
    expect(page.locator("#tip")).to_be_hidden()


def test_the_original_is_one_click_from_the_start_and_its_result_is_plain(visit):
    page = visit("/tetris?mode=marathon")
    page.get_by_role("link", name="Play the original").click()
    expect(page.locator("#board tr")).to_have_count(16)
    send(page, "tetris", *keys(13), *keys(32) * 30)
    expect(page.locator("#card .muted")).to_have_text([re.compile(r"^0 lines\xa0· 0:0\d$")])


def test_an_action_that_loses_its_last_key_says_so(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.click("#add-drop")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("“Start”, which now has no key")
    expect(page.locator(".setting:has(.no-key) > span")).to_have_text("StartNo key")


def test_a_quick_stroke_in_the_editor_paints_every_cell(visit):
    page = visit("/position/tetris")
    squares = page.locator(".editor-squares button")
    squares.nth(-10).hover()
    page.mouse.down()
    squares.nth(-2).hover()
    page.mouse.up()
    expect(page.locator("#drawing .filled")).to_have_count(9)


def test_a_filter_of_the_scores_waits_for_enter_after_arrow_keys(visit):
    page = visit("/scores?game=tetris&mode=marathon")
    chosen = page.locator("[data-go]").first
    second_next = chosen.evaluate("(list) => list.options[list.selectedIndex + 2].value")
    with page.expect_request(lambda sent: sent.is_navigation_request()) as first:
        chosen.press("ArrowDown")
        page.keyboard.press("ArrowDown")
        expect(chosen).to_be_focused()
        page.keyboard.press("Enter")
    assert first.value.url.endswith(second_next)


def test_a_row_and_the_buttons_are_explained_until_a_row_has_cleared(visit):
    page = visit("/tetris", PHONE, script=SPY)
    send(page, "tetris", {"type": "new", "mode": "zen", "board": ["###....###"], "queue": "I"})
    expect(page.locator("#tip")).to_contain_text("Fill a whole row")
    expect(page.locator(".pad button:visible")).to_have_count(7)
    page.click("#open-settings")
    page.check("[data-setting=halfTurn]")
    page.keyboard.press("Escape")
    send(page, "tetris", {"type": "new", "mode": "zen", "board": ["###....###"], "queue": "I"})
    expect(page.locator("[data-action=halfTurn]")).to_have_text("Half turn")
    page.tap("[data-action=halfTurn]")
    page.tap("[data-action=drop]")
    assert sent(page) == [86, 32]
    expect(page.locator("#tip")).to_be_hidden()
    expect(page.locator(".pad-caption:visible")).to_have_count(0)


def test_the_buttons_keep_their_names_in_a_lesson(visit):
    page = visit("/tetris", PHONE)
    send(page, "tetris", {"type": "new", "mode": "zen", "board": ["###....###"], "queue": "I"})
    page.tap("[data-action=drop]")
    expect(page.locator(".pad-caption:visible")).to_have_count(0)
    page.goto("/tetris?exercise=tetris-basics-2")
    expect(page.locator("[data-action=rotateBack]")).to_have_text("Turn back")


def test_the_countdown_does_not_cover_the_rule(visit):
    page = visit("/tetris?computer=1", PHONE)
    gap = page.wait_for_function(
        """() => {
            const [digit, tip] = [".countdown", "#tip"].map((each) => document.querySelector(each));
            const range = new Range();
            range.selectNodeContents(digit);
            const [above, below] = [range, tip].map((each) => each.getBoundingClientRect());
            return above.height && below.height && [below.top - above.bottom];
        }"""
    )
    assert gap.json_value()[0] > 0


def test_someone_who_comes_by_a_rooms_link_is_told_the_rule_too(visit, server):
    code = server.connect("2048").ask("host")["code"]
    expect(visit(f"/r/{code}", PHONE).locator("#lobby-tip")).to_contain_text("they merge")


def test_a_thumb_cannot_stray_into_a_game_against_the_computer(visit):
    page = visit("/tetris?mode=marathon", PHONE)
    computer = page.locator(".computer [data-ask=opponent]")
    expect(computer).to_be_visible()
    send(page, "tetris", {"type": "new", "mode": "marathon"})
    expect(computer).to_be_hidden()
