"""Lessons, tactics and positions, as a player meets them."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from games.learning import lessons
from games.learning.tactics import tactics
from tests.support.chromium import PHONE, keys, send
from tests.support.exercises import KNOWN_FUMEN, drawn
from tests.support.layout import misfits, resize
from tests.support.pages import Finger, Fingers, becomes, filled, pasted, tiles
from tests.support.pixels import contrast


def task_says(page, words):
    expect(page.locator("#task")).to_contain_text(words)


def card_says(page, words):
    expect(page.locator("#card")).to_contain_text(words, timeout=30_000)


def press(page, *names):
    for name in names:
        page.keyboard.press(name)


def test_a_newcomer_takes_the_first_lesson_by_keyboard_and_then_plays(visit):
    page = visit("/")
    page.get_by_role("link", name="Play Tetris").click()
    page.click("#first-lesson")
    task_says(page, "Move the piece over the gap ← →, then drop it Space.")
    press(page, *["ArrowRight"] * 4, "Space")
    card_says(page, "A piece covered a gap")
    press(page, "Enter", *["ArrowRight"] * 3, "Space")
    card_says(page, "Solved!")
    press(page, "Enter", "Enter")
    task_says(page, "Turn the piece upright ↑.")
    press(page, "ArrowUp", *["ArrowLeft"] * 3, "Space")
    card_says(page, "Solved!")
    press(page, "Enter")
    task_says(page, "Clear both rows")
    page.reload()
    task_says(page, "Clear both rows")
    for side in ("ArrowLeft", "ArrowRight"):
        press(page, "ArrowUp", "ArrowUp", *[side] * 4, "Space")
    page.get_by_role("button", name="Play a game").click()
    expect(page.locator("#card h2")).to_have_text("Marathon")
    expect(page.locator("#first-lesson, #task:visible")).to_have_count(0)
    page.get_by_role("link", name="Learn").click()
    expect(page.locator("#next-step")).to_contain_text("Hold and the queue")
    expect(page.locator("#tetris [data-done]")).to_have_count(3)


def test_the_offer_comes_once_and_playing_skips_it(visit):
    page = visit("/2048")
    expect(page.locator("#first-lesson")).to_be_visible()
    page.reload()
    expect(page.locator("#tip")).to_be_visible()
    expect(page.locator("#first-lesson")).to_have_count(0)
    page = visit("/2048")
    press(page, "ArrowLeft", "ArrowRight")
    expect(page.locator("#first-lesson")).to_have_count(0)
    page.evaluate("localStorage.clear()")  # as on another device
    becomes(lambda page: '"firstLesson":null' in page.reload().text(), page, True)


def test_lessons_are_played_by_touch(visit):
    page = visit("/2048?exercise=2048-merge-1", PHONE, locale="zh-CN")
    task_says(page, "向左滑两次 滑动 ←")
    for _ in range(2):
        Fingers(page).swipe("#board", -80, 0)
    page.get_by_role("button", name="继续").tap()
    task_says(page, "合出 16")
    page.goto("/tetris?exercise=tetris-spin-doubles-1&lang=en")
    task_says(page, "Turn the T Tap, lower it into the slot Drag down")
    finger = Finger(page, page.locator("#board td").first.bounding_box()["width"])
    for across, down, ms in ((0, 0, 40), (0, 19, 2400), (0, 0, 40), (0, 6, 80)):
        finger.down("#board", 0.03)
        finger.move(across, down, ms)
        finger.up()
    card_says(page, "Solved!")


def test_a_gamepad_gets_its_own_buttons_and_goes_on(visit):
    pad = "window.held = -1; navigator.getGamepads = () => [{axes: [], buttons: "
    pad += "Array.from({length: 16}, (_, n) => ({pressed: n === held}))}];"
    page = visit("/2048?exercise=2048-merge-1", script=pad)
    task_says(page, "Slide twice")
    page.evaluate("dispatchEvent(new Event('gamepadconnected'))")

    def push(button, words):
        page.evaluate(f"held = {button}")
        expect(page.get_by_text(words).first).to_be_visible()
        page.evaluate("held = -1; new Promise((done) => setTimeout(done, 80))")

    push(14, "Pad ←")
    push(14, "Solved!")
    push(0, "Pad arrows")


def test_show_me_plays_the_solution_and_leaves_it_to_be_done(visit):
    page = visit("/tetris?exercise=tetris-quads-2")
    task_says(page, "Keep the right column open")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".route")).to_be_visible(timeout=30_000)
    press(page, "Space", "Space")  # which would spoil it
    card_says(page, "Now you try")
    assert filled(page) == []
    assert '"done":true' not in page.evaluate("fetch('/api/lessons').then((each) => each.text())")
    press(page, "Enter")
    expect(page.locator("#turns_left")).to_have_text("2")


def test_a_reload_in_show_me_gives_the_player_a_try_that_counts(visit):
    page = visit("/tetris?exercise=tetris-quads-2")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator(".route")).to_be_visible(timeout=30_000)
    page.reload()
    becomes(lambda page: send(page, "tetris", *keys(0))["exercise"]["shown"], page, False)
    send(page, "tetris", *keys(36, 39, 32, 38, 35, 32))
    card_says(page, "Solved!")


def test_a_hint_says_so_when_the_goal_is_out_of_reach(visit):
    page = visit("/tetris?exercise=tetris-finesse-1")
    task_says(page, "one press")
    press(page, "ArrowRight")
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#toast")).to_contain_text("no way to the goal", timeout=30_000)


def test_a_walled_in_tile_is_marked(visit):
    page = visit("/2048?exercise=2048-trapped-2")
    task_says(page, "A small tile")
    expect(page.locator("#board [data-marked]")).to_have_text("4")
    unmark = "(part) => part.toggleAttribute('data-marked')"
    assert contrast(page, "#board [data-marked]", unmark) > 4.5


def test_tactics_go_on_and_show_the_rating(visit):
    page = visit("/learn")
    page.get_by_role("link", name="Tactics 2048").click()
    expect(page.locator("#mode-name")).to_have_text("Tactics")
    first = send(page, "2048", *keys(0))["exercise"]["id"]
    rating = send(page, "2048", *keys(*tactics("2048")[first].solution))["exercise"]["own_rating"]
    expect(page.locator("#card .card-note")).to_have_text(f"Tactics rating: {rating}")
    press(page, "Enter")
    expect(page.locator("#card")).to_be_hidden()
    assert send(page, "2048", *keys(0))["exercise"]["id"] != first
    me = page.evaluate("fetch('/api/me').then((reply) => reply.json())")
    assert me["tactics"] == {"2048": {"rating": rating, "tried": 1}, "tetris": None}
    page.get_by_role("link", name="Back to Learn").click()
    expect(page.locator('[id="2048"]')).to_contain_text(f"Your rating: {rating}")


def test_a_review_links_to_the_lesson_for_its_advice(visit):
    page = visit("/tetris")
    final = send(page, "tetris", {"type": "new", "mode": "marathon"}, *keys(37, 32, 35, 32) * 30)
    page.goto(f"/replay/{final['replay']}?review")
    page.get_by_role("link", name="Go to the lesson").click(timeout=30_000)
    expect(page.locator("#mode-label")).to_have_text("Stacking flat")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_every_lessons_words_fit_the_smallest_phones(visit, game, language):
    page = visit(f"/{game}?lang={language}", PHONE)
    faults = {}
    for size in ((320, 454), (568, 270)):
        resize(page, *size)
        for lesson in lessons.lessons(game):
            for exercise_id, task in lesson.tasks.items():
                send(page, game, {"type": "exercise", "id": exercise_id})
                task_says(page, max(task.text[language].replace("}", "{").split("{"), key=len))
                faults[exercise_id, size] = misfits(page)
    assert not {where: found for where, found in faults.items() if found}


def test_a_painted_board_is_shared_played_and_edited(visit):
    page = visit("/position/2048")
    page.click("#play-position")
    expect(page.locator("#toast")).to_contain_text("Put a tile")
    page.click("[data-size='3']")
    page.click("#tiles [data-tile='64']")
    for square in (0, 2, 4, 4):
        page.locator(".editor-squares button").nth(square).click()
    page.click("#share-position")
    expect(page.locator("#share-link")).to_contain_text("/2048?board=64-0-64-0-0-0-0-0-0")
    friend = visit(pasted(page))
    becomes(tiles, friend, board := [64, 0, 64, *[0] * 6])
    press(friend, "ArrowLeft")
    expect(friend.locator("#score")).to_have_text("128")
    press(friend, "u")
    becomes(tiles, friend, board)
    friend.click("#edit-position")
    expect(friend.locator("#drawing .box[data-tile='64']")).to_have_count(2)


def test_a_pasted_fumen_is_painted_on_played_and_copied(visit):
    page = visit("/position/tetris")
    page.fill("#pasted", KNOWN_FUMEN[:30])
    press(page, "Enter")
    expect(page.locator("#toast")).to_contain_text("That fumen is broken")
    page.fill("#pasted", f"https://example.org/?{KNOWN_FUMEN}")
    press(page, "Enter")
    expect(page.locator("#drawing .filled")).to_have_count(47)
    squares = page.locator(".editor-squares button")
    squares.nth(147).drag_to(squares.nth(148))
    page.click("[data-kind=Z]")
    page.click("#copy-fumen")
    expect(page.locator("#share-link")).to_contain_text("v115@")
    page.goto(f"/tetris?fumen={pasted(page)}")
    expect(page.locator("#board .cG")).to_have_count(49)
    expect(page.locator("#hold")).to_have_attribute("aria-label", "Hold S")
    assert page.get_attribute("#next", "aria-label").startswith("Next I O J Z")
    press(page, "Space")
    expect(page.locator("#board .cT")).to_have_count(4)
    page.click("#undo")
    expect(page.locator("#undo")).to_be_disabled()


def test_a_replay_is_copied_as_fumen(visit):
    page = visit("/tetris")
    replay = send(page, "tetris", {"type": "new", "mode": "sprint"}, *keys(32) * 30)["replay"]
    page.goto(f"/replay/{replay}")
    page.click("#fumen")
    expect(page.locator("#share-link")).to_contain_text("v115@vh")
    assert (
        pasted(page)
        == page.evaluate(f"fetch('/api/replays/{replay}/fumen').then((e) => e.json())")["fumen"]
    )


def test_edit_keeps_the_whole_queue(visit):
    page = visit(f"/tetris?fumen={quote(drawn(comment='#Q=[](I)JLOSTZIJLOSTZ'))}")
    page.wait_for_selector("#edit-position")
    press(page, "Space")
    expect(page.locator("#board .cI.filled")).to_have_count(4)
    page.click("#edit-position")
    expect(page.locator("#queue table")).to_have_count(13)
