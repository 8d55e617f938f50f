"""Everyone at a screen is a whole player, and no control steers another person's board."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_local_players import host
from tests.support.chance import new_token
from tests.support.pads import PADS, SELECT, UP, A, add_player, plug, push, stacks, unplug
from tests.support.pages import becomes
from tests.support.server import eventually


def begin(page):
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")


def answer(page, *asked):
    for name, slot in asked:
        expect(page.locator("#pad-question")).to_contain_text(f"{name}: press")
        push(page, slot, A)
    expect(page.locator("#pad-question")).to_be_hidden()


@pytest.fixture
def alike(visit, quick):
    """A host with the keyboard, and two guests with pads of one make."""
    page = host(visit, quick)
    for slot, name in enumerate(("Red", "Blue")):
        plug(page, slot)
        add_player(page, name, slot)
    return page


def test_pads_of_one_make_are_asked_for_after_they_sleep_and_after_a_reload(alike):
    page = alike
    begin(page)
    unplug(page, 0, 1)
    for slot in (0, 1):
        plug(page, slot)
        push(page, slot, UP)
    answer(page, ("Red", 1), ("Blue", 0))
    push(page, 1, UP)
    becomes(stacks, page, [0, 4, 0])
    page.reload()
    for slot in (0, 1):
        plug(page, slot)
    answer(page, ("Red", 0), ("Blue", 1))
    push(page, 1, UP)
    becomes(stacks, page, [0, 4, 4])


def test_pads_are_swapped_in_the_lobby_and_the_host_takes_one_by_a_press(alike):
    page = alike
    page.click("#add-local")
    page.click("#swap-pads")
    answer(page, ("Red", 1), ("Blue", 0))
    expect(page.locator("#local-help")).to_contain_text("To use a gamepad yourself")
    for slot in (2, 3):
        plug(page, slot)
    push(page, 2, A)
    expect(page.locator("#local-help")).to_be_hidden()
    begin(page)
    for slot in (3, 0, 2, 0):
        push(page, slot, UP)
    becomes(stacks, page, [4, 0, 8])


def test_a_pad_that_is_listed_twice_drops_one_piece(visit, quick):
    page = host(visit, quick)
    plug(page, 0, "red")
    plug(page, 1, "wrapper", mirrors=0)
    add_player(page, "Red", 0)
    push(page, 0, A)
    begin(page)
    push(page, 0, UP)
    becomes(stacks, page, [0, 4])
    page.keyboard.press("Space")
    becomes(stacks, page, [4, 4])


def test_a_guest_has_a_card_and_effects_and_can_leave_alone(alike):
    page = alike
    begin(page)
    red, blue = (page.locator(".local-own figure", has_text=name) for name in ("Red", "Blue"))
    eventually(lambda: push(page, 0, UP) or red.locator(".card").is_visible())
    expect(red.locator(".card h2")).to_have_text("You are out")
    expect(red.locator(".overlay canvas")).to_have_count(1)
    expect(blue.locator(".card")).to_be_hidden()
    push(page, 0, SELECT)
    expect(red.get_by_role("button")).to_have_text("Again, to leave")
    push(page, 0, SELECT)
    expect(page.locator(".local-own figure")).to_have_count(2)
    blue.get_by_role("button").click()
    blue.get_by_role("button").click()
    expect(page.locator("#lobby-heading")).to_have_text("You win!")


def test_ready_is_taken_back_for_all_and_the_host_keeps_some_keys(visit, quick):
    page = host(visit, quick)
    quick.connect("tetris", new_token()).ask("join", room=page.inner_text("#room-code"))
    add_player(page, "Keys")
    for ready in (2, 0):
        page.press("#ready", "Enter")
        expect(page.locator("#members [data-ready]")).to_have_count(ready)
    page.click("#add-local")
    expect(page.locator("#local-who")).to_be_visible()
    expect(page.locator("#local-keys")).to_be_hidden()


def test_after_a_click_on_full_screen_space_is_still_a_players(visit, quick):
    phone = quick.connect("tetris", new_token())
    page = visit(f"/watch/{phone.ask('host', gravity=False)['code']}", on=quick, script=PADS)
    add_player(page, "Keys")
    page.click("#full-screen")
    phone.ask("ready")
    eventually(lambda: page.keyboard.press("Space") or any(stacks(page)))
    expect(page.locator("#full-screen")).to_have_attribute("aria-pressed", "true")


def test_no_guest_steers_the_hosts_board_while_the_lobby_is_on_its_way(visit, quick):
    page = host(visit, quick)
    plug(page, 0)
    add_player(page, "Red", 0)
    begin(page)
    held = []
    page.route("**/room/lobby.js", lambda route: held.append(route), times=1)
    with page.expect_request("**/room/lobby.js"):
        page.reload()
    plug(page, 0)
    push(page, 0, UP)
    held[0].continue_()
    expect(page.locator(".local-own .ghost")).to_have_count(8)
    push(page, 0, UP)
    becomes(stacks, page, [0, 4])


def test_pads_keep_their_players_when_the_big_screen_changes_its_game(visit, quick):
    phone = quick.connect("tetris", new_token())
    page = visit(f"/watch/{phone.ask('host')['code']}", on=quick, script=PADS)
    for slot, name in enumerate(("Red", "Blue")):
        plug(page, slot)
        add_player(page, name, slot)
    phone.ask("settings", mode="race")
    expect(page.locator("#next-name")).to_contain_text("Race")
    blue = page.locator("#members li[data-ready]")
    eventually(lambda: push(page, 1, A) or blue.count())
    expect(blue).to_contain_text("Blue")
