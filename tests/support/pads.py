"""Several made-up gamepads, and the boards of the people at one screen."""

from playwright.sync_api import expect

PADS = """
window.pads = [];
navigator.getGamepads = () => pads;
window.unplug = (index) => {
    const gamepad = pads[index];
    pads[index] = null;
    dispatchEvent(Object.assign(new Event("gamepaddisconnected"), {gamepad}));
};
window.plug = (index, id, mirrored) => {
    const buttons = pads[mirrored]?.buttons ?? Array.from({length: 16}, () => ({pressed: false}));
    pads[index] = {index, id, axes: [0, 0], buttons};
    dispatchEvent(Object.assign(new Event("gamepadconnected"), {gamepad: pads[index]}));
};
"""
A, B, X, SELECT, START, UP, LEFT = 0, 1, 2, 8, 9, 12, 14


def plug(page, slot, make="pad", mirrors=None):
    page.evaluate("(given) => plug(...given)", [slot, make, mirrors])


def unplug(page, *slots):
    page.evaluate("(slots) => slots.forEach((each) => unplug(each))", slots)


def push(page, slot, button):
    """It is held for two polls, however slow the machine is."""
    page.evaluate(
        """async ([slot, button]) => {
            for (const pressed of [true, false]) {
                pads[slot].buttons[button].pressed = pressed;
                for (let n = 0; n < 3; n++) await new Promise((done) => setTimeout(done, 16));
            }
        }""",
        [slot, button],
    )


def add_player(page, name, slot=None):
    """On that gamepad, or else on half of the keyboard."""
    page.click("#add-local")
    page.select_option("#local-who", label="Someone new")
    page.fill("#local-name", name)
    page.click("#local-keys") if slot is None else push(page, slot, A)
    expect(page.locator("#members")).to_contain_text(name)


def stacks(page):
    """How many cells lie in the lower half of each local player's well."""
    return page.locator(".local-own .well").evaluate_all(
        "(wells) => wells.map((e) => e.querySelectorAll('tr:nth-child(n+9) .filled').length)"
    )
