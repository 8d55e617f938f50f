"""A mixed series on a laptop, a phone and a big screen, and the host's powers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.pages import add_bot, open_member
from tests.support.server import eventually, tuned_server

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
QUAD = {"board": ["#########."] * 4 + ["#........#"], "queue": "III", "gravity": False}


@pytest.fixture
def quick(tmp_path):
    with tuned_server(tmp_path, countdown_ms=200, results_ms=1500) as running:
        yield running


def host(visit, server, game="tetris"):
    page = visit(f"/{game}", on=server)
    send(page, game, {"type": "host"})
    return page, page.locator("#room-code:not(:empty)").inner_text()


def start(mode, *pages):
    for page in pages:
        expect(page.locator("#play")).to_have_attribute("data-mode", mode.lower(), timeout=20_000)
        expect(page.locator("#next-up")).to_contain_text(mode)
        expect(page.locator("#lobby")).to_be_visible()
    for page in pages:
        page.press("#ready", "Enter")
    for page in pages:
        expect(page.locator("#play")).to_have_attribute("data-phase", "playing")


def test_a_mixed_series_through_a_change_of_game_and_a_restart(visit, quick):
    laptop, code = host(visit, quick)
    phone, screen = visit(f"/r/{code}", NARROW, on=quick), visit(f"/watch/{code}", on=quick)
    phone.fill("#name", "Phoebe")
    phone.tap("#accept-name")
    add_bot(laptop, 1)
    laptop.press("#open-room", "Enter")
    laptop.click("[data-rounds='3']")
    laptop.check("[data-switch=mix]")
    laptop.keyboard.press("Escape")
    expect(phone.locator("#next-up")).to_have_text("Round 1 of 3: Tetris Versus.")

    start("Versus", laptop, phone)
    for page in (laptop, phone):
        send(page, "tetris", *keys(32) * 30)
    for page in (laptop, phone):
        expect(page).to_have_url(re.compile(f"/2048\\?room={code}"), timeout=20_000)
    expect(phone.locator("#round-results [data-you]")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#round-results [data-you]")).to_contain_text("+8")
    expect(laptop.locator("#round-results [data-you]")).to_contain_text("Rows sent")
    with laptop.expect_popup() as opened:
        laptop.press("#round-review:visible", "Enter")
    expect(opened.value.locator("#review-round")).to_contain_text("Rows sent", timeout=30_000)
    opened.value.close()

    quick.restart()
    for page in (laptop, phone):
        expect(page.locator("#members .room-state:text('Away')")).to_have_count(0)
        eventually(lambda page=page: send(page, "2048", {"type": "ping"}))
        expect(page.locator("#offline")).to_be_hidden()
    bot = send(laptop, "2048", {"type": "pause"})["players"][2]["id"]
    send(laptop, "2048", {"type": "remove", "id": bot})
    start("Race", laptop, phone)
    expect(screen.locator("#boards .boxes")).to_have_count(2)
    send(phone, "2048", *keys(37, 38, 39, 40) * 10)
    send(laptop, "2048", {"type": "leave"})
    laptop.goto(f"/r/{code}")

    start("Battle", phone, laptop)
    send(laptop, "tetris", {"type": "leave"})
    expect(phone.locator("#lobby-heading")).to_have_text("You win the series!")
    expect(phone.locator("#round-results li").first).to_contain_text("Total 28")
    expect(phone.locator("#next-up")).to_contain_text("Next: a new series")
    expect(screen.locator("#phase")).to_contain_text("Phoebe")
    laptop.goto("/scores")
    expect(laptop.locator("#past-series summary")).to_contain_text("Phoebe")
    laptop.click("#past-series summary")
    laptop.get_by_role("link", name="Phoebe").last.click()
    expect(laptop.locator("h1")).to_have_text("Phoebe")
    laptop.goto("/me")
    expect(laptop.locator("#history a.player").first).to_have_text("Phoebe")


def test_the_host_picks_a_card_and_a_tab_that_was_away_follows(visit, quick):
    laptop, code = host(visit, quick)
    phone = visit(f"/r/{code}", PHONE, on=quick)
    expect(laptop.locator("#members li")).to_have_count(2)
    address = phone.url
    phone.goto("/scores")
    laptop.click("#open-room")
    expect(laptop.locator("[data-format]")).to_have_count(5)
    laptop.click("[data-format=puzzle]")
    expect(laptop.locator("#rule")).to_contain_text("fewest moves")
    phone.goto(address)
    start("Puzzle", laptop, phone)
    expect(phone.locator(".main-stat")).to_contain_text("Moves")


def test_removing_letting_back_locking_unlisting_and_handing_over(visit, quick):
    laptop, code = host(visit, quick, "2048")
    phone = visit(f"/r/{code}", PHONE, on=quick)
    open_member(laptop, phone.input_value("#name"))
    laptop.press("#remove-member", "Enter")
    expect(phone.locator("#toast")).to_contain_text("The host removed you")
    phone.goto(f"/r/{code}")
    expect(phone.locator("#toast")).to_contain_text("has removed you")
    laptop.click("#open-room")
    laptop.get_by_role("button", name="Let back in").click()
    laptop.press("[data-switch=locked]", "Space")
    laptop.press("[data-switch=listed]", "Space")
    laptop.keyboard.press("Escape")
    eventually(lambda: quick.request("/api/rooms").json()["rooms"] == [])
    assert quick.connect("2048").ask("join", room=code)["code"] == "room_locked"
    phone.goto(f"/r/{code}")
    open_member(laptop, phone.input_value("#name"))
    laptop.press("#hand-over", "Enter")
    expect(phone.locator("#open-room")).to_have_text("Set up the room")
    laptop.click("#open-room")
    expect(laptop.locator("[data-format=dash]")).to_be_hidden()


def test_a_host_sits_out_and_starts_the_bots(visit, quick):
    laptop, _ = host(visit, quick)
    send(laptop, "tetris", *[{"type": "bot", "level": 1}] * 2)
    laptop.click("#open-room")
    laptop.press("#sit-out", "Space")
    laptop.keyboard.press("Escape")
    expect(laptop.locator("#members [data-you]")).to_contain_text("Sitting out")
    laptop.press("#start-now", "Enter")
    expect(laptop.locator("#spectating")).to_have_text("You are sitting out.")


def test_a_player_sees_their_team_and_who_is_on_it(visit, quick):
    laptop, code = host(visit, quick)
    rivals = [quick.connect("tetris", new_token()) for _ in range(2)]
    rivals[0].ask("join", room=code)
    send(laptop, "tetris", {"type": "bot", "level": 2})
    rivals[1].ask("join", room=code)
    send(laptop, "tetris", {"type": "settings", "teams": True, "rounds": 1})
    for rival in rivals:
        rival.ask("ready")
    start("Versus", laptop)
    expect(laptop.locator("#format-name")).to_have_text("Team A")
    expect(laptop.locator("#rivals [data-ally] bdi")).to_have_text("CPU 2")
    for rival in rivals:
        rival.ask("leave")
    expect(laptop.locator("#lobby-heading")).to_have_text("Team A wins the series!")


def test_a_player_who_was_removed_while_away_is_told_on_coming_back(visit, quick):
    ann = quick.connect("tetris", new_token())
    phone = visit(f"/r/{ann.ask('host')['code']}", PHONE, on=quick)
    expect(phone.locator("#members li")).to_have_count(2)
    phone.goto("/scores")
    while not (rows := ann.until("room")["players"])[-1]["away"]:
        pass
    ann.ask("remove", id=rows[-1]["id"])
    phone.goto("/tetris")
    expect(phone.locator("#toast")).to_contain_text("The host removed you")


def test_a_newcomer_is_asked_for_a_name_once(visit, quick):
    page, _ = host(visit, quick)
    name = page.input_value("#name")
    expect(page.locator("#accept-name")).to_be_visible()
    page.click("#ready")
    expect(page.locator("#accept-name")).to_be_hidden()
    page.reload()
    expect(page.locator("#members [data-you] bdi")).to_have_text(name)
    expect(page.locator("#accept-name")).to_be_hidden()


def test_a_narrow_phone_shows_its_attacker_its_place_and_whole_names(visit, quick):
    rivals = [quick.connect("tetris", new_token()) for _ in range(3)]
    code = rivals[0].ask("host", **QUAD)["code"]
    phone = visit(f"/r/{code}", NARROW, on=quick)
    expect(phone.locator("#members li")).to_have_count(2)
    for rival, name in zip(rivals, ("Annabel", "Roberto", "Cyrille"), strict=True):
        rival.ask("name", name=name)
        rival.ask("join", room=code)
        rival.ask("ready")
    is_whole = "(names) => names.map((each) => each.scrollWidth === (each.clientWidth || -1))"
    expect(phone.locator("#members li")).to_have_count(4)
    assert phone.locator("#members li:not([data-you]) bdi").evaluate_all(is_whole) == [True] * 3
    start("Versus", phone)
    expect(phone.locator("#room-tag")).to_have_text("4 left")
    assert phone.locator("#rivals bdi").evaluate_all(is_whole) == [True] * 3
    rivals[0].press(38, 35, 32)
    expect(phone.locator("#attacker")).to_have_text("Annabel+4")
    send(phone, "tetris", *keys(32) * 30)
    expect(phone.locator("#room-tag")).to_have_text("Place 4")
