"""What someone sees who has never played."""

from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.pages import SPY, sent


def test_the_hall_has_at_most_twelve_ways_to_start_and_the_bar_agrees_with_it(visit):
    page = visit("/")
    bar = page.get_by_role("navigation").get_by_role("link", name="Tetris")
    assert bar.get_attribute("href") == page.get_attribute(".way >> nth=4", "href")
    for game, modes in [("2048", ["classic", "cascade"]), ("tetris", ["zen", "marathon"])]:
        for mode in modes:
            send(page, game, {"type": "new", "mode": mode}, *keys(37, 38, 39, 40, 32))
    page.reload()
    ways = page.locator(".hall-resume a, .hall-games a, .join button")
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


def test_a_row_and_the_buttons_are_explained_until_a_row_has_cleared(visit):
    page = visit("/tetris", PHONE, script=SPY)
    send(page, "tetris", {"type": "new", "mode": "zen", "board": ["###....###"], "queue": "I"})
    expect(page.locator("#tip")).to_contain_text("Fill a whole row")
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
    expect(page.locator("[data-action=halfTurn]")).to_have_text("Half turn")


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
