from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.pages import SPY, Fingers, becomes, press_until, sent, tiles

ARROWS = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]
PAIR = {"type": "new", "board": [[0, 2, 2], [0, 0, 0], [0, 0, 0]]}


def test_a_game_is_played_to_the_end_and_shared_by_a_link(visit):
    page = visit("/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="Play 2048").click()
    page.click("#open-modes")
    page.click("[data-size='3']")
    expect(page.locator("#board .box")).to_have_count(9)
    page.click("#open-modes")
    expect(page.locator("#modes [data-mode=classic]")).to_contain_text("Reach 256,")
    page.keyboard.press("Escape")
    opening = tiles(page)
    press_until(page, ARROWS, "#card")
    expect(page.locator("#card .figure")).to_have_text(page.inner_text("#score"))
    expect(page.locator("#best")).to_have_text(page.inner_text("#score"))
    link = page.get_attribute("#challenge", "href")
    page.keyboard.press("Enter")
    expect(page.locator("#score")).to_have_text("0")

    friend = visit(link[link.index("/c/") :])
    becomes(tiles, friend, opening)
    expect(friend.locator("#unranked")).to_be_visible()


def test_restarting_and_seed_links_ask_only_where_progress_would_be_lost(visit):
    page = visit("/2048")
    page.click("#start")
    assert page.locator("#question").is_hidden()
    board = [tile for row in send(page, "2048", *keys(37, 38, 39, 40) * 4)["board"] for tile in row]
    becomes(tiles, page, board)
    page.keyboard.press("r")
    page.keyboard.press("Space")  # a stray key lands on Cancel
    page.goto("/2048?seed=friend")
    page.get_by_role("button", name="Cancel").click()
    page.reload()
    becomes(tiles, page, board)
    page.click("#start")
    page.click("#question-yes")
    expect(page.locator("#score")).to_have_text("0")


def test_two_tabs_are_one_game(visit):
    page = visit("/2048?mode=cascade&size=5")
    expect(page.locator("#board .box")).to_have_count(25)
    other = page.context.new_page()
    other.goto("/2048")
    expect(other.locator("#board .box")).to_have_count(25)
    for tab in (page, other, page):
        before = sum(tiles(tab))
        tab.keyboard.press("a")
        becomes(lambda each, before=before: sum(tiles(each)) > before, tab, True)
        becomes(lambda _: tiles(page) == tiles(other), tab, True)


def test_the_boxes_are_true_while_tiles_move_and_no_key_waits(visit):
    page = visit("/2048")
    send(page, "2048", PAIR)
    expect(page.locator("#board .box")).to_have_count(9)
    first, durations = page.evaluate(
        """() => new Promise((resolve) => {
            const board = document.getElementById("board");
            new MutationObserver(() => resolve([
                board.querySelector(".box").textContent,
                document.getAnimations().map((each) => each.effect.getTiming().duration),
            ])).observe(board, {childList: true, subtree: true});
            dispatchEvent(new KeyboardEvent("keydown", {code: "ArrowLeft"}));
            dispatchEvent(new KeyboardEvent("keyup", {code: "ArrowLeft"}));
        })"""
    )
    assert (first, set(durations)) == ("4", {110, 150})
    seeded = {"type": "new", "seed": "quick", "size": 6}
    expected = send(page, "2048", seeded, *keys(37, 38, 39, 40) * 10)["board"]
    send(page, "2048", seeded)
    for key in ARROWS * 10:
        page.keyboard.press(key)
    becomes(tiles, page, [tile for row in expected for tile in row])
    expect(page.locator(".leaving")).to_have_count(0)


def test_reduced_motion_has_no_animation(visit):
    spy = "window.animated = 0; Element.prototype.animate = () => ++animated;"
    page = visit("/2048", script=spy, reduced_motion="reduce")
    send(page, "2048", PAIR, *keys(37))
    expect(page.locator("#score")).to_have_text("4")
    assert page.evaluate("animated") == 0


def test_a_screen_reader_hears_moves_and_the_board(visit):
    page = visit("/2048")
    send(page, "2048", PAIR, *keys(37))
    expect(page.locator("#speech")).to_contain_text("Made 4. Score 4. New ")
    page.keyboard.press("u")
    page.keyboard.press("b")
    expect(page.locator("#speech")).to_contain_text("Row 1: empty, 2, 2. Row 2: empty,")


def test_a_swipe_anywhere_is_one_move(visit):
    page = visit("/2048", PHONE, script=SPY)
    fingers = Fingers(page)
    for where, dx, dy in [
        ("#board", -90, 10),
        (".aside", 5, -60),
        ("#score", 80, 0),
        ("#board", 0, 150),
    ]:
        fingers.swipe(where, dx, dy)
    assert (sent(page), page.evaluate("scrollY")) == ([37, 38, 39, 40], 0)


def test_a_question_about_a_restart_lapses_when_another_tab_opens_another_game(visit):
    page = visit("/2048")
    score = send(page, "2048", *keys(37, 38, 39, 40) * 4)["score"]
    expect(page.locator("#score")).to_have_text(str(score))
    page.click("#start")
    other = send(page, "2048", {"type": "open", "size": 5}, *keys(37, 38, 39, 40))
    expect(page.locator("#board .box")).to_have_count(25)
    expect(page.locator("#question")).to_be_hidden()
    assert send(page, "2048", {"type": "open", "size": 4})["score"] == score
    assert send(page, "2048", {"type": "open", "size": 5})["board"] == other["board"]


def test_a_refused_name_is_explained_in_view_and_put_back(visit):
    page = visit("/2048")
    page.click("#open-settings")
    field = page.locator("#settings [data-name]")
    name = field.input_value()
    field.press_sequentially("x" * 25 + "\n")
    expect(page.locator("#settings #toast")).to_contain_text("1 to 24")
    expect(field).to_have_value(name)
