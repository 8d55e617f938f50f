"""A made-up gamepad, on a page whose clock moves only when a test says so."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import becomes, frozen_tetris, sent

GAMEPAD = """
window.pad = {axes: %s, buttons: Array.from({length: 16}, () => ({pressed: false}))};
navigator.getGamepads = () => [null, pad];
"""
B, UP, DOWN, LEFT, RIGHT = 1, 12, 13, 14, 15
HAT_AT_REST = 3.29


class Pad:
    """Each method returns the key codes that the page sent meanwhile."""

    def __init__(self, page):
        self.page = page
        page.evaluate("dispatchEvent(new Event('gamepadconnected'))")

    def wait(self, ms):
        self.page.clock.run_for(ms)
        return sent(self.page)

    def hold(self, buttons, ms):
        self.page.evaluate(
            "(held) => pad.buttons.forEach((each, n) => each.pressed = held.includes(n))", buttons
        )
        return self.wait(ms)

    def tilt(self, axes, ms):
        for index, value in axes.items():
            self.page.evaluate(f"pad.axes[{index}] = {value}")
        return self.wait(ms)


@pytest.fixture
def plug_in(visit):
    def plug_in(axes=(0, 0), mode="marathon"):
        pad = Pad(frozen_tetris(visit, mode, GAMEPAD % list(axes)))
        assert pad.wait(100) == []
        return pad

    return plug_in


def test_buttons_and_the_stick_act_at_once_and_repeat(plug_in):
    pad = plug_in()
    assert pad.hold([B], 10) == [38]
    assert pad.tilt({0: -1}, 170) == [37, 37]


@pytest.mark.parametrize(("mode", "brushed"), [("marathon", UP), ("classic", DOWN)])
def test_a_rocking_thumb_drops_nothing(plug_in, mode, brushed):
    pad = plug_in(mode=mode)
    assert pad.hold([LEFT], 50) + pad.hold([LEFT, brushed], 25) + pad.hold([LEFT], 50) == [37]
    assert pad.hold([brushed], 25) + pad.hold([RIGHT], 100) == [39]


def test_a_drop_that_is_meant_works_while_steering(plug_in):
    pad = plug_in()
    assert pad.hold([LEFT], 50) + pad.hold([LEFT, UP], 60) == [37, 32]


def test_a_stick_that_slants_or_springs_back_drops_nothing(plug_in):
    pad = plug_in()
    assert pad.tilt({0: -0.65, 1: -0.75}, 100) == [37]
    pad.tilt({0: 0, 1: 1}, 100)
    assert 32 not in pad.tilt({1: -0.7}, 20) + pad.tilt({1: 0}, 100)


def test_a_bouncing_button_drops_once_and_a_second_press_again(plug_in):
    pad = plug_in()
    assert pad.hold([UP], 50) + pad.hold([], 20) + pad.hold([UP], 100) == [32]
    assert pad.hold([], 50) + pad.hold([UP], 10) == [32]


def test_a_bounce_neither_adds_a_step_nor_ends_a_hold(plug_in):
    pad = plug_in()
    assert pad.hold([LEFT], 50) + pad.hold([], 20) + pad.hold([LEFT], 50) == [37]
    assert pad.wait(50) == [37]
    assert pad.hold([], 200) == []


def test_a_hat_steers(plug_in):
    pad = plug_in([0] * 9 + [HAT_AT_REST])
    for value, code in [(0.71, 37), (-0.43, 39), (-1, 32), (0.14, 40)]:
        assert pad.tilt({9: value}, 20) + pad.tilt({9: HAT_AT_REST}, 200) == [code]


def test_a_stick_that_was_pushed_when_the_pad_woke_works_after_a_rest(plug_in):
    pad = plug_in([-1, 0])
    assert pad.tilt({0: 0}, 300) + pad.tilt({0: -1}, 20) == [37]


@pytest.mark.parametrize(("rest", "pushed"), [(0, -1), (-1, 1)], ids=["stick", "trigger"])
def test_any_axis_can_be_bound_and_a_resting_one_holds_nothing(plug_in, rest, pushed):
    pad = plug_in([0, -1, 1, rest, -1, HAT_AT_REST])
    pad.page.locator("#open-settings").press("Enter")
    pad.page.locator("#add-left").press("Enter")
    pad.wait(100)
    pad.tilt({3: pushed}, 100)
    pad.tilt({3: rest}, 100)
    pad.page.keyboard.press("Escape")
    expect(pad.page.locator("#settings")).to_be_hidden()
    assert pad.wait(500) == []
    assert pad.tilt({3: pushed}, 100) + pad.tilt({3: rest}, 500) == [37]


# Sound waits until it is asked for during a gesture, whatever this browser's own policy is.
HELD_BACK_SOUND = """
window.tones = 0;
window.mayStart = false;
Object.defineProperty(AudioContext.prototype, "state", {
    get: () => mayStart ? "running" : "suspended",
});
AudioContext.prototype.resume = () => { mayStart ||= pad.buttons.some((each) => each.pressed); };
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => ++tones;
"""


def test_a_button_starts_the_sound(visit):
    pad = Pad(frozen_tetris(visit, script=GAMEPAD % [0, 0] + HELD_BACK_SOUND))
    assert pad.page.evaluate("tones") == 0
    pad.hold([LEFT], 50)
    pad.hold([UP], 100)
    becomes(lambda page: page.evaluate("tones > 0"), pad.page, True)
