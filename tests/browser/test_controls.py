"""Keys and their repeats. The page's clock is frozen, and moves only when a test says so."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import send
from tests.support.pages import SPY, becomes, sent

# Events carry the real time, which must not disagree with the frozen clock.
SAME_CLOCK = "Object.defineProperty(Event.prototype, 'timeStamp', {get: () => performance.now()});"
GAMEPAD = """
window.pad = {axes: [0, 0], buttons: Array.from({length: 16}, () => ({pressed: false}))};
navigator.getGamepads = () => [null, pad];
"""


@pytest.fixture
def tetris(visit):
    def start(mode="marathon", settings="{}"):
        stored = f"localStorage.tilehall ??= JSON.stringify({settings});"
        page = visit("/", script=SPY + SAME_CLOCK + GAMEPAD + stored)
        page.clock.install()
        send(page, "tetris", {"type": "new", "mode": mode, "gravity": False})
        page.goto("/tetris")
        expect(page.locator("#card")).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator("#card")).to_be_hidden()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)
        sent(page)
        return page

    return start


def hold(page, key, ms):
    page.keyboard.down(key)
    page.clock.run_for(ms)
    return sent(page)


def test_a_held_key_repeats_at_the_pages_own_pace(tetris):
    page = tetris()
    assert hold(page, "ArrowRight", 149) == [39]
    assert hold(page, "ArrowRight", 95) == [39] * 4  # and the system's own repeat is ignored
    page.keyboard.up("ArrowRight")
    page.clock.run_for(500)
    assert sent(page) == []


def test_a_rate_of_zero_goes_straight_to_the_wall_or_the_floor(tetris):
    page = tetris(settings="{delay: 100, repeat: 0, softDrop: 0}")
    assert hold(page, "a", 105) == [37, 36]
    page.keyboard.up("a")
    assert hold(page, "s", 5) == [40, 34]


@pytest.mark.parametrize(
    ("mode", "key", "code"), [("classic", "ArrowDown", 40), ("marathon", "Space", 32)]
)
def test_a_held_drop_key_drops_one_piece(tetris, mode, key, code):
    page = tetris(mode)
    assert hold(page, key, 500) + hold(page, key, 500) == [code]


def test_a_turn_does_not_stop_a_held_direction(tetris):
    page = tetris()
    hold(page, "ArrowRight", 155)
    assert hold(page, "ArrowUp", 60) == [38, 39, 39]


def test_a_tap_the_other_way_steps_away_and_the_held_key_takes_over_again(tetris):
    page = tetris()
    hold(page, "ArrowRight", 400)
    assert hold(page, "ArrowLeft", 80) == [37]
    page.keyboard.up("ArrowLeft")
    page.clock.run_for(65)
    assert sent(page) == [39, 39]


def test_no_key_sticks_when_the_window_loses_the_focus(tetris):
    page = tetris()
    hold(page, "ArrowRight", 200)
    page.evaluate("dispatchEvent(new Event('blur'))")
    page.clock.run_for(500)
    assert sent(page) == []


def test_keys_go_by_position_on_any_layout_and_under_an_input_method(tetris):
    page = tetris()
    for event in ({"key": "q", "code": "KeyA"}, {"key": "Process", "code": "KeyW", "keyCode": 229}):
        page.dispatch_event("#stage", "keydown", event)
    page.keyboard.press("Control+c")
    assert sent(page) == [37, 38]


def test_a_gamepad_works(tetris):
    page = tetris()
    page.evaluate("dispatchEvent(new Event('gamepadconnected')); pad.buttons[1].pressed = true")
    page.clock.run_for(50)
    page.evaluate("pad.axes[0] = -1")
    page.clock.run_for(170)
    assert sent(page) == [38, 37, 37]


def test_keys_are_rebound_by_keyboard_alone_and_settings_last(visit):
    page = visit("/2048", script=SPY)
    page.focus("#open-settings")
    page.keyboard.press("Enter")
    page.focus("#add-left")
    for key in ("Enter", "d", "Escape"):
        page.keyboard.press(key)
    page.keyboard.press("m")
    page.reload()
    expect(page.locator("#keys dd").first).to_have_text("←AD")
    expect(page.locator("[data-setting=sound]")).not_to_be_checked()
    page.keyboard.press("d")
    becomes(sent, page, [37])


@pytest.mark.parametrize("stored", ["{", "null", '{"delay": "x", "bindings": {"2048": {"up": 5}}}'])
def test_nonsense_in_stored_settings_is_passed_over(visit, stored):
    page = visit("/2048", script=f"{SPY} localStorage.tilehall = {stored!r};")
    page.keyboard.press("w")
    becomes(sent, page, [38])


def test_sound_is_made_until_muted(visit):
    count = """window.tones = 0; const tone = OscillatorNode.prototype;
        tone.start = tone.stop = () => ++tones;"""
    page = visit("/2048?mode=cascade&size=8", script=count)
    expect(page.locator("#board .box")).to_have_count(64)
    becomes(lambda page: (page.keyboard.press("a"), page.evaluate("tones > 0"))[1], page, True)
    page.keyboard.press("m")
    before = page.evaluate("tones")
    send(page, "2048", {"type": "key", "code": 39}, {"type": "open", "size": 3})
    expect(page.locator("#board .box")).to_have_count(9)
    assert page.evaluate("tones") == before


def test_a_double_tap_on_restart_is_no_answer_but_a_second_press_is(tetris):
    page = tetris()
    for key in ["Space"] * 2 + ["r"]:  # an opening starts again unasked
        page.keyboard.press(key)
    expect(page.locator("#unranked")).to_be_hidden()
    cleared = {"type": "new", "board": ["###....###"], "queue": "I", "gravity": False}
    send(page, "tetris", cleared, {"type": "key", "code": 32})
    expect(page.locator("#lines")).to_have_text("1/150")
    for _ in range(2):
        page.keyboard.press("r")
    expect(page.locator("#question")).to_be_visible()
    page.clock.run_for(600)
    page.keyboard.press("r")
    expect(page.locator("#lines")).to_have_text("0/150")
