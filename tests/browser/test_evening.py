"""Two desktops, a phone and a projector, through a round and a rematch of each game."""

import re

from playwright.sync_api import expect

from tests.support.chromium import PHONE, send
from tests.support.pages import becomes, filled, press_until, set_hidden

NAME = "<b>小明</b> 🎉"
ONE_MOVE_FROM_2048 = [[1024, 1024, 0, 0], *[[0] * 4] * 3]


def all_get_ready(ann, bob, phone):
    for page in (ann, bob, phone):
        expect(page.locator("#lobby")).to_be_visible()
    ann.keyboard.press("Enter")
    bob.click("#ready")
    phone.tap("#ready")
    for page in (ann, bob, phone):
        expect(page.locator("#play")).to_have_attribute("data-phase", "playing")


def test_a_whole_evening(visit, own_server):
    ann, bob, phone = (visit("/", device, on=own_server) for device in ({}, {}, PHONE))
    ann.get_by_role("link", name="Play with friends Tetris").click()
    expect(ann.locator("#room-code")).to_have_text(re.compile("[A-Z]{4}"))
    code = ann.inner_text("#room-code")
    ann.locator("#qr").evaluate("(image) => image.decode()")
    bob.get_by_role("link", name=f"Join {code}").click()
    phone.goto(ann.get_attribute("#invite-link", "href"))
    phone.locator("#name").select_text()
    phone.keyboard.type(f"{NAME}\n")
    screen = visit(f"/watch/{code}", on=own_server)
    expect(screen.locator("#members")).to_contain_text(NAME)
    send(ann, "tetris", {"type": "settings", "mode": "versus", "balance": False})
    ann.click("#members [data-you] .room-more")
    ann.select_option("#attack", "50")
    ann.keyboard.press("Escape")
    bob.click("#members .room-more:visible")
    expect(bob.locator("#handicaps")).to_have_text("Attack 50%")
    bob.keyboard.press("Escape")

    for wins in (1, 2):
        all_get_ready(ann, bob, phone)
        expect(screen.locator("#boards figure")).to_have_count(3)
        bob.keyboard.press("Space")
        bob.reload()
        expect(bob.locator("#board tr:last-child td.filled").first).to_be_visible()
        set_hidden(phone, True)
        before = filled(phone)
        becomes(lambda page, before=before: filled(page) != before, phone, True)
        set_hidden(phone, False)
        press_until(bob, ["Space"], "#card")
        for _ in range(20):
            ann.keyboard.press("Space")
        expect(phone.locator("#lobby-heading")).to_have_text("You win!")
        expect(screen.locator("#phase")).to_have_text(f"{NAME} wins!")
        expect(screen.locator("#members li").first).to_contain_text(f"★ {wins}")

    ann.goto("/2048")
    code = send(ann, "2048", {"type": "host", "board": ONE_MOVE_FROM_2048})["code"]
    bob.goto(f"/tetris?room={code}")  # a code of the other game
    expect(bob.locator("#room-code")).to_have_text(code)
    phone.goto("/")
    phone.fill("[name=code]", code.lower())
    phone.keyboard.press("Enter")
    screen.goto(f"/watch/{code}")
    for winner in (ann, bob):
        all_get_ready(ann, bob, phone)
        expect(phone.locator("#rivals figure")).to_have_count(2)
        winner.keyboard.press("ArrowLeft")
        expect(winner.locator("#lobby-heading")).to_have_text("You win!")
        expect(screen.locator("#boards [data-tile='2048']")).to_have_count(1)
    phone.goto(phone.get_attribute("#round-replay", "href"))
    expect(phone.locator("#boards [data-tile='2048']")).to_have_count(1)
    ann.click("#leave-lobby")
    expect(ann.locator("#start")).to_be_visible()
    bob.click("#to-lobby")
    expect(bob.locator("#members [data-you]")).to_contain_text("host")


def test_a_latecomer_watches_and_a_wrong_code_is_explained(visit, server):
    players = [server.connect("2048") for _ in range(2)]
    code = players[0].ask("host")["code"]
    players[1].ask("join", room=code)
    for player in players:
        player.ask("ready")
    players[0].until("room", phase="playing")
    page = visit("/2048?room=AAAA")
    expect(page.locator("#toast")).to_contain_text("no room with that code")
    page.goto(f"/r/{code}")
    expect(page.locator("#spectating")).to_be_visible()
    expect(page.locator("#rivals figure")).to_have_count(2)


def test_the_lobby_waits_until_a_thumb_stops_tapping(visit, server):
    rival = server.connect("tetris")
    phone = visit(f"/tetris?room={rival.ask('host')['code']}", PHONE)
    phone.clock.install()
    rival.ask("ready")
    phone.tap("#ready")
    expect(phone.locator("#play")).to_have_attribute("data-phase", "playing")
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 1.2)
    rival.finish(32)
    expect(phone.locator("#play")).to_have_attribute("data-phase", "finished")
    for _ in range(3):
        phone.clock.run_for(500)
        phone.tap("[data-action=down]")
    assert phone.locator("#lobby").is_hidden()
    phone.clock.run_for(1000)
    expect(phone.locator("#lobby-heading")).to_be_visible()
