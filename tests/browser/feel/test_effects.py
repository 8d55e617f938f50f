"""The big moments, and what keeps them from getting in the way."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.pages import becomes

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}
STILL = {"type": "new", "mode": "marathon", "gravity": False}
STAND_AN_I_AT_THE_RIGHT = keys(38, 35)
# Notes what each frame of the overlay paints, what is animated, how loud each sound is, and each
# vibration.
WITNESS = """
window.painted = []; window.animated = []; window.gains = []; window.buzzes = [];
const note = {
    clearRect: () =>
        painted.push({at: performance.now(), chips: 0, white: 0, lights: 0}),
    fillRect(pen, frame) {
        if (pen.fillStyle === "#ffffff") frame.white += pen.globalAlpha;
        else if (pen.fillStyle instanceof CanvasGradient) frame.lights++;
        else frame.chips++;
    },
};
for (const name in note) {
    const real = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...how) {
        note[name](this, painted.at(-1), ...how);
        real.apply(this, how);
    };
}
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
    animated.push([this.dataset.points || this.className || this.id, String(frames.transform)]);
    return animate.call(this, frames, timing);
};
const ramp = AudioParam.prototype.linearRampToValueAtTime;
AudioParam.prototype.linearRampToValueAtTime = function (gain, at) {
    gains.push(gain);
    return ramp.call(this, gain, at);
};
navigator.vibrate = (pattern) => buzzes.push(pattern);
"""


def most(page, what):
    return max((frame[what] for frame in page.evaluate("painted")), default=0)


def clear_with_an_i(page, board, name):
    """Returns the most chips that flew at once."""
    send(page, "tetris", STILL | {"board": board, "queue": "I"}, *STAND_AN_I_AT_THE_RIGHT)
    page.wait_for_timeout(1300)  # for the last clear to be over
    page.evaluate("painted.length = animated.length = 0")
    page.keyboard.press("Space")
    expect(page.locator("#callout")).to_contain_text(name)
    page.wait_for_timeout(200)
    return most(page, "chips")


def test_a_clear_grows_with_its_worth_and_is_named_beside_the_well(visit):
    page = visit("/tetris", script=WITNESS)
    single = clear_with_an_i(page, ["#########."], "Single")
    assert most(page, "lights") == 1  # the trail
    quad = clear_with_an_i(page, ["#########."] * 5, "Quad")
    assert 0 < single < quad < clear_with_an_i(page, ["#########."] * 4, "Perfect clear")
    callout, well = (page.locator(each).bounding_box() for each in (".feats", "#board"))
    assert callout["x"] + callout["width"] <= well["x"]


def test_chains_and_danger_show_while_they_last(visit):
    page = visit("/tetris")
    send(page, "tetris", STILL | {"board": ["#########."] * 18, "queue": "IIO"})
    expect(page.locator(".well[data-danger]")).to_be_visible()
    send(page, "tetris", *keys(39, 39, 39, 38, 39, 39, 32), *keys(38, 35, 32))
    expect(page.locator("#chains > *")).to_have_text(["B2B ×1", "Combo 1"])
    expect(page.locator(".well[data-danger]")).to_have_count(0)
    page.keyboard.press("Space")
    expect(page.locator("#chains > *")).to_have_text(["B2B ×1"])


def test_garbage_is_felt(visit, server):
    page = visit("/tetris", PHONE, script=WITNESS)
    send(page, "tetris", {"type": "host", "board": ["#########."] * 5, "queue": "I"})
    rival = server.connect("tetris")
    rival.ask("join", room=page.inner_text("#room-code:visible"))
    rival.ask("ready")
    page.tap("#ready")
    rival.until("snapshot", status="playing")
    rival.press(38, 35, 32)
    becomes(lambda page: len(page.evaluate("buzzes")), page, 1)
    page.keyboard.press("Space")
    becomes(lambda page: page.evaluate("buzzes").count(90), page, 1)  # four rows


def test_nothing_flashes_more_than_three_times_a_second(visit):
    page = visit("/tetris", script=WITNESS)
    send(page, "tetris", STILL | {"board": ["########.."] * 16, "queue": "O" * 16})
    expect(page.locator("#board .cG")).to_have_count(128)
    page.wait_for_selector(".overlay", state="attached")
    for _ in range(14):
        send(page, "tetris", *keys(35, 32))
        page.wait_for_timeout(100)
    expect(page.locator("#lines")).to_have_text("16/150")
    frames = [{"white": 0}, *page.evaluate("painted")]
    onsets = [now["at"] for last, now in pairwise(frames) if now["white"] > last["white"]]
    assert len(onsets) > 3
    assert all(later - at > 990 for at, later in zip(onsets, onsets[3:], strict=False))


def test_with_reduced_motion_nothing_moves_but_all_is_said(visit):
    page = visit("/tetris", script=WITNESS, reduced_motion="reduce")
    assert clear_with_an_i(page, ["#########."] * 4, "Perfect clear") == 0
    assert page.evaluate("[painted, animated]") == [[], [["callout", "none"]]]


@pytest.mark.parametrize("row", [0, 3])
def test_making_2048_is_celebrated_and_the_card_leaves_the_tile_in_view(visit, row):
    page = visit("/2048", script=WITNESS)
    board = [[0, 0, 0, 0] for _ in range(4)]
    board[row] = [4, 1024, 1024, 0]
    send(page, "2048", {"type": "new", "board": board})
    expect(page.locator(".box[data-tile='1024']")).to_have_count(2)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#card")).to_be_visible()
    assert "+2048" in [look for look, _ in page.evaluate("animated")]
    assert most(page, "chips") > 40
    tile = page.locator(".box[data-tile='2048']")
    expect(tile).to_have_css("opacity", "1")
    card, box = page.locator("#card").bounding_box(), tile.bounding_box()
    assert card["y"] > box["y"] + box["height"] or card["y"] + card["height"] < box["y"]


def test_a_new_best_is_celebrated_once(visit):
    page = visit("/tetris?mode=marathon", script=WITNESS)
    expect(page.locator("#card h2")).to_have_text("Marathon")
    send(page, "tetris", {"type": "new"}, *keys(32))
    final = send(page, "tetris", {"type": "new"}, *keys(36, 32, 35, 32, 32))
    expect(page.locator("#best")).to_have_text(str(final["score"]))
    expect(page.locator(".new-best")).to_be_visible()
    assert str(page.evaluate("animated")).count("new-best") == 1
    page.reload()
    page.wait_for_selector("#board td")
    send(page, "tetris", *keys(13), *keys(32) * 40)
    expect(page.locator(".record")).to_contain_text("Your best yet, by ")
    assert "new-best" not in str(page.evaluate("animated"))


def test_moves_and_turns_sound_at_the_chosen_volume_and_vibration_has_a_switch(visit):
    page = visit("/tetris", PHONE, script=WITNESS)

    def after(key, what):
        page.evaluate("gains.length = buzzes.length = 0")
        page.keyboard.press(key)
        page.wait_for_timeout(200)
        return page.evaluate(what)

    send(page, "tetris", STILL | {"queue": "TTT"})
    after("s", "gains")  # a browser allows sound only after a gesture
    (move,), (turn,) = after("a", "gains"), after("x", "gains")
    assert (move < turn, after("Space", "buzzes")) == (True, [8])
    page.tap("#open-settings")
    page.get_by_label("Volume").fill("30")
    page.get_by_label("Vibration").uncheck()
    page.keyboard.press("Escape")
    expect(page.locator("#stage")).to_be_focused()  # until then, Enter would open Settings again
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_hidden()
    assert (0 < after("a", "gains")[0] < move / 3, after("Space", "buzzes")) == (True, [])


def test_rooms_and_effects_are_fetched_only_when_needed(visit):
    page = visit("/2048")

    def fetched(page):
        names = " ".join(page.evaluate("performance.getEntries().map((each) => each.name)"))
        return [part for part in ("effects", "room.css", "review") if part in names]

    assert fetched(page) == []
    send(page, "2048", *keys(37, 38, 39))
    becomes(fetched, page, ["effects"])
    page.click("#host")
    becomes(fetched, page, ["effects", "room.css"])


def test_a_room_whose_scripts_did_not_come_is_entered_after_all(visit):
    page = visit("/2048")
    page.route("**/room/lobby.js", lambda route: route.abort(), times=1)
    page.click("#host")
    expect(page.locator("#ready")).to_be_visible()


@pytest.mark.parametrize(
    ("mode", "labels"),
    [
        ("sprint", ["Time", "Lines left", "Best", "Split", "Pieces/s"]),
        ("ultra", ["Score", "Best", "Time", "Lines", "Pieces/s"]),
    ],
)
def test_a_mode_leads_with_its_own_figure_and_has_none_that_stands_still(visit, mode, labels):
    page = visit(f"/tetris?mode={mode}")
    expect(page.locator(".stats dt:visible")).to_have_text(labels)


@pytest.mark.parametrize("mode", ["classic", "marathon"])
def test_a_tall_phones_well_has_nearly_all_of_the_height(visit, mode):
    page = visit(f"/tetris?mode={mode}", TALL_PHONE)
    expect(page.locator("#play")).to_have_attribute("data-mode", mode)
    assert page.locator("#board").bounding_box()["height"] > 500
