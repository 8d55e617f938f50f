"""Keys and their repeats. The page's clock is frozen, and moves only when a test says so."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import send
from tests.support.pages import SAME_CLOCK, SPY, becomes, frozen_tetris, sent


def stored(settings):
    return f"localStorage.tilehall ??= JSON.stringify({settings});"


@pytest.fixture
def tetris(visit):
    def start(mode="marathon", settings="{}"):
        return frozen_tetris(visit, mode, stored(settings))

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


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return sent(page)


NUMPAD = ("Numpad4", "Numpad8", "Numpad6", "Numpad2")


def test_habits_from_other_games_work_in_2048_and_go_unlisted(visit):
    page = visit("/2048", script=SPY)
    assert press(page, *NUMPAD) == press(page, *"hklj") == [37, 38, 39, 40]
    assert press(page, "Control+z", "Meta+z") == [85, 85]
    assert press(page, "z", "Control+Shift+z", "Control+h") == []
    expect(page.locator("#keys dd").first).to_have_text("←A")


def test_undo_goes_by_its_letter_and_does_not_stick_under_cmd(visit):
    page = visit("/2048", script=SPY + SAME_CLOCK)
    page.clock.install()
    german = {"key": "z", "code": "KeyY", "keyCode": 90, "metaKey": True}
    page.dispatch_event("#stage", "keydown", german)  # and macOS sends no keyup
    page.clock.run_for(1000)
    assert sent(page) == [85]


def test_cmd_lets_go_of_a_held_key(tetris):
    page = tetris()
    assert hold(page, "ArrowRight", 10) + hold(page, "Meta", 500) == [39]


def test_ctrl_z_in_a_field_undoes_typing_and_no_move(visit):
    page = visit("/2048", script=SPY)
    page.click("#host")
    expect(page.locator("#name")).to_be_visible()
    name = page.input_value("#name")
    page.locator("#name").press_sequentially("hjkl")
    assert (press(page, "Control+z"), page.input_value("#name")) == ([], name)


def test_the_numpad_steers_and_shift_holds(tetris):
    page = tetris()
    assert press(page, *NUMPAD, "ShiftLeft", "ShiftRight") == [37, 38, 39, 40, 67, 67]
    assert press(page, "Shift+ArrowLeft") == [67, 37]
    assert press(page, "Control+Shift+y", "Shift+Alt", "Shift+Tab") == []


def test_a_shift_that_the_player_has_bound_does_only_that_and_at_once(tetris):
    page = tetris(settings="{bindings: {tetris: {down: ['ShiftLeft'], hold: ['KeyC']}}}")
    assert hold(page, "ShiftLeft", 35) == [40, 40]
    page.keyboard.up("ShiftLeft")
    assert press(page, "ShiftRight") == [67]


def test_habits_give_way_to_stored_bindings_and_can_be_removed_and_restored(visit):
    bindings = "{bindings: {2048: {left: ['KeyA'], up: ['KeyW'], undo: ['KeyU', 'KeyH']}}}"
    page = visit("/2048", script=SPY + stored(bindings))
    assert press(page, "h", "k", "Numpad4") == [85, 38, 37]
    for label, codes in [("Remove K", [85]), ("Restore the default controls", [37, 38])]:
        page.locator("#open-settings").press("Enter")
        page.get_by_role("button", name=label, exact=True).press("Enter")
        page.keyboard.press("Escape")
        expect(page.locator("#stage")).to_be_focused()
        assert press(page, "h", "k") == codes


@pytest.fixture
def editor(visit):
    """Settings, waiting for a key that will slide left."""
    page = visit("/2048", script=SPY)
    page.locator("#open-settings").press("Enter")
    page.locator("#add-left").press("Enter")
    expect(page.locator("#add-left")).to_have_text("Press a key…")
    return page


def bindings(page):
    return page.evaluate("JSON.parse(localStorage.tilehall ?? '{}').bindings ?? {}")


@pytest.mark.parametrize(("key", "next_to"), [("Tab", "Right"), ("Shift+Tab", "Left")])
def test_tab_leaves_the_wait_for_a_key(editor, key, next_to):
    editor.keyboard.press(key)
    expect(editor.locator(f"[aria-label={next_to}] :focus:not(.add)")).to_be_visible()
    expect(editor.locator("#add-left")).to_have_text("+")
    assert bindings(editor) == {}


def test_the_wait_for_a_key_ends_with_the_focus(editor):
    editor.focus("#reset-controls")
    expect(editor.locator("#add-left")).to_have_text("+")


def test_shift_alone_can_be_bound(editor):
    assert press(editor, "Shift", "Escape") == []
    expect(editor.locator("#stage")).to_be_focused()
    assert press(editor, "Shift") == [37]


def test_meta_is_refused_with_a_reason(editor):
    editor.keyboard.press("Meta")
    assert bindings(editor) == {}
    expect(editor.locator("#toast")).to_contain_text("shortcuts")


def test_a_replays_keys_work_after_choosing_its_speed(visit, server):
    player = server.connect("tetris")
    player.ask("new")
    page = visit(f"/replay/{player.finish(32)['replay']}")
    expect(page.locator("#pause")).to_have_attribute("aria-label", "Play")
    end = page.input_value("#seek")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1.2)
    page.locator("#speed").press("ArrowDown")
    for key, position in [("ArrowLeft", "0"), ("ArrowRight", end), ("Numpad4", "0")]:
        page.keyboard.press(key)
        expect(page.locator("#seek")).to_have_value(position)
    page.keyboard.press("Space")
    expect(page.locator("#pause")).to_have_attribute("aria-label", "Pause")
    expect(page.locator("#speed")).to_have_value("2")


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


@pytest.mark.parametrize(
    "nonsense", ["{", "null", '{"delay": "x", "bindings": {"2048": {"up": 5}}}']
)
def test_nonsense_in_stored_settings_is_passed_over(visit, nonsense):
    page = visit("/2048", script=f"{SPY} localStorage.tilehall = {nonsense!r};")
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


def test_a_key_is_shown_as_it_is_marked(visit):
    marks = {
        "Quote": "'", "BracketLeft": "[", "BracketRight": "]", "Backquote": "`", "Minus": "-",
        "Equal": "=", "Backslash": "\\", "IntlYen": "¥", "NumpadAdd": "Numpad +",
        "NumpadDecimal": "Numpad .", "Numpad5": "Numpad 5", "ControlLeft": "Ctrl Left",
    }  # fmt: skip
    page = visit("/2048", script=stored({"bindings": {"2048": {"left": list(marks)}}}))
    shown = page.locator("#keys dd").first.locator("kbd:visible")
    expect(shown).to_have_text(list(marks.values()))
