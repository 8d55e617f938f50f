"""Fingers on the boards. A stroke is `(cells across, cells down, milliseconds)`."""

import pytest

from tests.support.chromium import PHONE, PHONE_ON_SIDE, send
from tests.support.pages import SPY, Finger, becomes, frozen_tetris, sent

LEFT, ROTATE, RIGHT, DOWN, DROP, HOLD = 37, 38, 39, 40, 32, 67
FLICK = (0, 5, 60)
REST = (0, 0, 500)


def finger_on_well(page):
    finger = Finger(page, page.locator("#board").bounding_box()["width"] / 10, page.clock.run_for)
    finger.down("#board", height=0.3)
    return finger


def gesture(page, *strokes):
    finger = finger_on_well(page)
    for stroke in strokes:
        finger.move(*stroke)
    finger.up()
    return sent(page)


GESTURES = {
    "tap": ([(0.1, 0.1, 60)], [ROTATE]),
    "long press": ([REST], []),
    "across and back": ([(3, 0.4, 200), (-2, 0, 200)], [RIGHT] * 3 + [LEFT] * 2),
    "down, then left": ([(0, 6, 600), (-2, 0, 160)], [DOWN] * 6 + [LEFT] * 2),
    "fast down, then left": ([(0, 6, 80), (-2, 0, 60)], [DOWN] * 6 + [LEFT] * 2),
    "slanted flick": ([(2, 5, 60)], [DROP]),
    "across, then flick": ([(-3, 0, 300), FLICK], [LEFT] * 3 + [DROP]),
    "rest, then flick": ([REST, FLICK], [DROP]),
    "slowly down, then flick": ([(0, 2, 300), FLICK], [DOWN] * 2 + [DROP]),
    "fast down, then rest": ([FLICK, REST], [DOWN] * 5),
    "flick up": ([(0.5, -4, 60)], [HOLD]),
    "across, then flick up": ([(2, 0, 200), (0, -4, 60)], [RIGHT] * 2 + [HOLD]),
    "up, then down": ([(0, -3, 300), (0, 2, 300)], [DOWN] * 2),
}


def test_a_gesture_is_judged_by_its_recent_motion(visit):
    page = frozen_tetris(visit, device=PHONE)
    codes = {name: gesture(page, *strokes) for name, (strokes, _) in GESTURES.items()}
    assert codes == {name: expected for name, (_, expected) in GESTURES.items()}


@pytest.mark.parametrize("height", [360, 280])
def test_small_cells_ask_for_no_steadier_finger(visit, height):
    device = PHONE_ON_SIDE | {"viewport": {"width": 640, "height": height}}
    page = frozen_tetris(visit, device=device)
    cell = page.locator("#board").bounding_box()["width"] / 10
    assert cell < 16
    for across, down in [(10, 0), (0, 10), (-7, -7)]:
        assert gesture(page, (across / cell, down / cell, 80)) == [ROTATE]
    assert set(gesture(page, (0, 64 / cell, 240))) == {DOWN}
    assert gesture(page, (0, -64 / cell, 240)) == []
    assert gesture(page, (0, 80 / cell, 80)) == [DROP]
    assert gesture(page, (16 / cell, 0, 80)) == [RIGHT]


def test_the_piece_follows_a_finger_that_has_not_lifted(visit):
    page = frozen_tetris(visit, device=PHONE)
    finger = finger_on_well(page)
    finger.move(0, 6, 80)
    finger.move(*REST)
    assert sent(page) == [DOWN] * 6
    for _ in range(5):
        finger.move(1, 0, 60)
        assert sent(page) == [RIGHT]


def test_only_a_flick_locks_a_classic_piece(visit):
    page = frozen_tetris(visit, "classic", device=PHONE)
    assert gesture(page, (0, 6, 600)) + gesture(page, FLICK, REST) == []
    assert gesture(page, (0, 3, 400), FLICK) == [DROP]


def test_a_mouse_click_on_the_well_does_not_rotate(visit):
    page = frozen_tetris(visit)
    page.click("#board")
    assert sent(page) == []


@pytest.mark.parametrize(
    ("game", "button", "codes"), [("tetris", "#pause", [DROP, 80]), ("2048", "#undo", [DOWN, 85])]
)
def test_the_first_tap_after_a_flick_counts(visit, game, button, codes):
    page = visit(f"/{game}", PHONE, script=SPY)
    send(page, game, {"type": "new", "seed": "flick"}, {"type": "key", "code": LEFT})
    page.locator(button).tap(trial=True)
    sent(page)
    finger = Finger(page, 30)
    finger.down("#board", height=0.1)
    finger.move(0, 8, 60)
    finger.up()
    finger.move(0, 0, 40)
    finger.down(button)
    finger.move(0, 0, 40)
    finger.up()
    becomes(lambda page: page.evaluate("sent"), page, codes)


def test_a_drag_that_outlasts_its_piece_leaves_the_next_alone(visit):
    page = frozen_tetris(visit, device=PHONE)
    finger = finger_on_well(page)
    finger.move(0, 2, 400)
    assert sent(page) == [DOWN] * 2
    score = send(page, "tetris", {"type": "key", "code": DROP})["score"]
    becomes(lambda page: page.inner_text("#score"), page, str(score))
    sent(page)
    finger.move(0, 3, 600)
    finger.up()
    assert sent(page) == []
