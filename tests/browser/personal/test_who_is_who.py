"""Coming back on a new browser, and a shared one that keeps its people apart."""

from playwright.sync_api import expect

from tests.browser.personal.test_my_page import TO_THE_END, both_are_paired, offer
from tests.support.chromium import PHONE, send
from tests.support.layout import sweep
from tests.support.pages import add_person


def named(visit, name, **how):
    page = visit("/", **how)
    send(page, "2048", {"type": "name", "name": name}, *TO_THE_END)
    return page


def test_a_secret_word_brings_a_player_back_and_their_other_device_is_told(visit):
    old = named(visit, "Granny Wu")
    old.goto("/me#secret")
    old.fill("#new-secret", "blue tea")
    old.keyboard.press("Enter")
    expect(old.locator("#remove-secret")).to_be_visible()
    old.goto("/2048")
    new = visit("/", PHONE)
    new.click("#open-settings")
    new.fill("#settings [data-name]", "granny wu")
    new.keyboard.press("Enter")
    new.click("#is-that-you")
    new.fill("#old-name", "granny wu ")
    new.fill("#old-secret", "blue tea")
    assert not sweep(new, [(320, 454), (1280, 720)])
    new.keyboard.press("Enter")
    new.click("[data-person='0']")
    expect(new.locator("#history li")).to_have_count(1)
    expect(old.locator("#toast")).to_contain_text("by your secret word")


def test_a_tab_keeps_its_person_whoever_is_chosen_in_another(visit):
    mum = named(visit, "Mum Lee")
    add_person(kid := mum.context.new_page(), "Kid Lee")
    ways = [
        mum.reload,
        lambda: mum.get_by_role("link", name="2048", exact=True).click(),
        lambda: mum.goto("/scores"),
        lambda: (mum.click("#open-settings"), mum.click("[data-language=zh]")),
    ]
    for way in ways:
        kid.goto("/me")
        expect(kid.locator("#own-name")).to_have_text("Kid Lee")
        with mum.expect_event("load"):
            way()
        expect(mum.locator("#own-name")).to_have_text("Mum Lee")
    mum.goto("/2048")
    mum.set_viewport_size({"width": 360, "height": 640})
    expect(mum.locator(".playing-as")).to_have_text("Mum Lee")


def test_a_tab_keeps_its_person_where_it_cannot_say_so_beforehand(visit):
    """Safari on a phone has no `beforeunload`."""
    mum = named(
        visit,
        "Mum Kim",
        script="addEventListener('beforeunload', (e) => e.stopImmediatePropagation(), true)",
    )
    add_person(mum.context.new_page(), "Kid Kim")
    mum.evaluate("location.assign('/me')")
    expect(mum.locator(".me-head h1")).to_have_text("Mum Kim")


def test_a_pairing_link_on_a_shared_tablet_merges_nobody_who_is_not_chosen(visit):
    gran, tablet = named(visit, "Gran Ito"), named(visit, "Kid Ito")
    tablet.goto(offer(gran)["url"])
    expect(tablet.locator("[data-person='0']")).to_contain_text("Kid Ito has played is merged")
    tablet.get_by_role("button", name="add Gran Ito").click()
    both_are_paired(gran, tablet)
    expect(tablet.locator(".people a")).to_have_text(["Kid Ito", "Gran Ito"])
    expect(tablet.locator("#history li")).to_have_count(1)


def test_deleting_on_a_device_that_was_signed_out_meanwhile_says_what_happened(visit):
    laptop, phone = named(visit, "Ada Roy"), visit("/")
    phone.goto(offer(laptop)["url"])
    phone.click("#question-yes")
    both_are_paired(laptop, phone)
    laptop.get_by_role("button", name="Sign out").click()
    laptop.click("#question-yes")
    expect(laptop.locator("#devices li")).to_have_count(0)
    phone.click("#erase")
    phone.click("#question-yes")
    expect(phone.locator("#toast")).to_contain_text("Nothing was changed")


def test_escape_on_add_a_person_changes_nothing(visit):
    page = named(visit, "Only One")
    page.goto("/me")
    page.click("#add-person")
    page.fill("#person-name", "Half")
    page.keyboard.press("Escape")
    page.goto("/me")
    expect(page.locator(".people a")).to_have_text(["Only One"])
