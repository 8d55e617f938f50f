"""Duels, through the screens."""

import pytest
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import DESKTOP, PHONE, keys, send
from tests.support.layout import misfits
from tests.support.pages import add_person


def named(visit, name, device=DESKTOP, **how):
    page = visit("/", device, **how)
    send(page, "tetris", {"type": "name", "name": name})
    return page


def handle_of(page):
    return page.evaluate("fetch('/api/me').then((each) => each.json())")["handle"]


def deliver(server, name, page):
    """A program plays a duel against the page's player."""
    other = server.connect("tetris", new_token())
    other.ask("name", name=name)
    other.ask("duel", player=handle_of(page))
    other.finish(13, 32)


def test_a_duel_goes_from_a_persons_page_to_both_verdicts_and_a_rematch(visit):
    ann, bob = named(visit, "Ann"), named(visit, "Bob", PHONE)
    ann.goto(f"/player/{handle_of(bob)}")
    ann.get_by_role("link", name="Duel Bob at 2048").click()
    expect(ann.locator("#card")).to_contain_text("Duel with Bob")
    send(ann, "2048", *keys(37, 38, 39, 40) * 3)
    ann.click("#start")
    ann.locator("#question").get_by_role("button", name="Give up").click()
    expect(ann.locator("h1")).to_have_text("Waiting for Bob")
    bob.reload()
    bob.get_by_role("link", name="Your turn against Ann").click()
    expect(bob.locator("#card")).to_contain_text("Ann has played this deal")
    assert not misfits(bob)
    expect(bob.locator("#start .icon:visible")).to_have_class("icon icon-flag")
    send(bob, "2048", *keys(37, 38, 39, 40) * 150)
    expect(bob.get_by_role("button", name="Give up")).to_be_disabled()
    expect(bob.locator("#card")).to_contain_text("You beat Ann!")
    assert not misfits(bob)
    bob.keyboard.press("Enter")
    expect(bob.get_by_role("link", name="Watch replay")).to_have_count(2)
    ann.goto("/")
    ann.get_by_role("link", name="Bob beat you").click()
    expect(ann.locator("main")).to_contain_text("0 won, 1 lost")
    ann.get_by_role("link", name="Rematch").click()
    expect(ann.locator("#card")).to_contain_text("You have one attempt. Bob then gets")


def test_the_people_of_one_tablet_duel_each_other(visit):
    page = named(visit, "Mum")
    add_person(page, "Kid")
    page.click("#to-duels")
    page.get_by_role("link", name="Duel Mum at Tetris").click()
    expect(page.locator("#card")).to_contain_text("Duel with Mum")
    page.keyboard.press("Enter")
    expect(page.locator("#board .filled").first).to_be_visible()
    for _ in range(20):
        page.keyboard.press("Space")
    page.get_by_role("button", name="Back to the hall").click()
    page.get_by_role("link", name="Mum", exact=True).click()
    page.get_by_role("link", name="Your turn against Kid").click()
    page.get_by_role("link", name="Not now, or decline").click()
    page.get_by_role("button", name="Decline").click()
    expect(page.locator("h1")).to_have_text("You declined Kid’s duel")


def test_a_refusal_is_explained_and_turning_off_holds(visit):
    ann, bob = named(visit, "Ann"), named(visit, "Bob")
    bob.goto(f"/player/{handle_of(ann)}")
    bob.get_by_role("button", name="Turn their duels off").click()
    expect(bob.get_by_role("button", name="Take their duels again")).to_be_visible()
    ann.goto(f"/tetris?against={handle_of(bob)}")
    expect(ann.locator("#refusal")).to_have_text("That person takes no duels from you.")


def test_a_rounds_result_leads_to_a_duel_with_someone_from_it(visit, quick):
    host = quick.connect("2048", new_token())
    host.ask("name", name="Host")
    page = visit(f"/2048?room={host.ask('host')['code']}", on=quick)
    host.ask("ready")
    page.click("#ready")
    host.until("room", phase="playing")
    host.ask("leave")
    expect(page.locator("#round-duel")).to_be_visible()
    page.goto(page.get_attribute("#round-duel", "href"))
    expect(page.get_by_role("link", name="Duel Host at 2048")).to_be_visible()


def test_an_open_page_learns_of_a_duel_once_its_game_is_over(visit, server):
    page = named(visit, "Ann")
    send(page, "2048", {"type": "new", "size": 3}, *keys(37, 38, 39, 40))
    page.goto("/2048")
    expect(page.locator("#board .box")).to_have_count(9)
    deliver(server, "Bob", page)
    with page.expect_response("**/api/knock?here"):
        page.evaluate("dispatchEvent(new Event('news'))")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#toast")).to_be_hidden()
    send(page, "2048", *keys(37, 38, 39, 40) * 60)
    expect(page.locator("#card")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('news'))")
    expect(page.locator("#toast")).to_have_text("A duel from Bob waits for you.")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_full_hall_has_play_on_a_phones_first_screen(visit, own_server, language):
    page = named(visit, "Grandmother", PHONE, on=own_server)
    for name in ("Bartholomew Junior", "Christina Maria", "Dimitri", "Eve"):
        deliver(own_server, name, page)
    page.goto(f"/?lang={language}")
    expect(page.locator("[data-thing]:visible")).to_have_count(3)
    expect(page.locator(".hall-ways .way").first).to_be_in_viewport(ratio=1)
    own_server.connect("tetris").ask("host")
    page.reload()
    for part in ("#rooms li", "[data-thing]", ".hall-ways .way"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)
