"""A field saves what the player meant, and nothing on the way to it."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.pages import Finger, becomes

# Records what the page asks the server to store, as it asks.
PUTS = """
window.puts = [];
const pass = fetch;
window.fetch = (to, request) => {
    if (request?.method === "PUT") puts.push(JSON.parse(request.body));
    return pass(to, request);
};
"""
NAME_FIELDS = {
    "dialog": ("/me", "#open-naming", "#new-name"),
    "settings": ("/", "#open-settings", "#settings [data-name]"),
    "lobby": ("/2048?host=1", "#name", "#name"),
}
CODE_FIELDS = {
    "room code": ("/", "[name=code]", "[name=code]"),
    "pairing code": ("/me", "#claim-code", "#claim-code"),
}


def stored_name(page):
    return page.evaluate("fetch('/api/me').then((answer) => answer.json())")["name"]


def stored(page, setting):
    return page.evaluate("JSON.parse(localStorage.tilehall)")[setting]


def type_in(visit, path, opener, selector):
    page = visit(path, script=PUTS)
    page.click(opener)
    field = page.locator(selector)
    before = field.input_value()
    field.select_text()
    field.press_sequentially("Half")
    return page, field, before


@pytest.mark.parametrize("place", NAME_FIELDS)
def test_escape_gives_up_a_name(visit, place):
    page, field, before = type_in(visit, *NAME_FIELDS[place])
    page.keyboard.press("Escape")
    field.blur()
    expect(field).to_have_value(before)
    assert (page.evaluate("puts"), stored_name(page)) == ([], before)


def test_only_ok_saves_in_the_name_dialog(visit):
    page, field, before = type_in(visit, *NAME_FIELDS["dialog"])
    page.locator("#naming").get_by_role("button", name="Close").click()
    expect(field).to_have_value(before)
    page.press("#open-naming", "Enter")
    field.fill("Whole")
    page.locator("#naming").get_by_role("button", name="OK").press("Enter")
    expect(page.get_by_role("heading", name="Whole")).to_be_visible()
    assert (page.evaluate("puts"), stored_name(page)) == (["Whole"], "Whole")


@pytest.mark.parametrize("place", NAME_FIELDS | CODE_FIELDS)
def test_the_key_that_ends_a_composition_does_not_end_the_field(visit, place):
    """Safari sends it after `compositionend`, so only its key code tells it apart."""
    page, field, _ = type_in(visit, *(NAME_FIELDS | CODE_FIELDS)[place])
    page.evaluate("addEventListener('submit', () => { puts.push('submitted'); })")
    session = page.context.new_cdp_session(page)
    for key, text in [("Enter", "\r"), ("Escape", "")]:
        event = {"key": key, "code": key, "windowsVirtualKeyCode": 229, "text": text}
        session.send("Input.dispatchKeyEvent", {"type": "keyDown", **event})
    expect(field).to_be_focused()
    assert (field.input_value(), page.evaluate("puts")) == ("Half", [])


def test_a_timing_is_saved_once_it_is_whole(visit):
    page = visit("/tetris", script=PUTS)
    page.click("#open-settings")
    field = page.locator("#delay-value")
    field.select_text()
    field.press_sequentially("90\n")
    for key in ("End", "Backspace", "Backspace", "Tab"):
        field.press(key)
    expect(field).to_have_value("90")
    assert (page.evaluate("puts"), stored(page, "delay")) == ([{"delay": 90}], 90)
    field.press_sequentially("0")
    field.fill("120")
    page.keyboard.press("Escape")
    becomes(lambda page: stored(page, "delay"), page, 120)


@pytest.mark.parametrize("setting", ["volume", "repeat"])
def test_a_swipe_from_a_slider_scrolls_and_only_a_drag_along_it_sets_it(visit, setting):
    page = visit("/tetris", PHONE, script=PUTS)
    page.tap("#open-settings")
    slider = page.locator(f"[data-setting={setting}]")
    before = slider.input_value()
    finger = Finger(page, 10)

    def stroke(*strokes):
        slider.scroll_into_view_if_needed()
        finger.down(f"[data-setting={setting}]")
        for each in strokes:
            finger.move(*each)
        finger.up()

    stroke((1, -12, 200), (0, 0, 300))
    becomes(lambda page: page.evaluate("settings.scrollTop > 0"), page, True)
    expect(slider).to_have_value(before)
    assert (stored(page, setting), page.evaluate("puts")) == (int(before), [])
    stroke((-12, 1, 200))
    becomes(lambda page: stored(page, setting), page, 0)
