"""The review, trying a turning point again, and what the well says about keys."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, PHONE, keys, send
from tests.support.layout import sweep
from tests.support.pages import becomes, filled, frozen_tetris, tiles

PRESS = {37: "ArrowLeft", 38: "ArrowUp", 39: "ArrowRight", 40: "ArrowDown"}
FAULTS = ("inaccuracy", "mistake", "blunder")


def opened_review(page, replay):
    page.get_by_role("link", name="Review").click()
    expect(page.locator("#try-again")).to_be_visible(timeout=30_000)
    return page.evaluate(f"fetch('/api/replays/{replay}/review').then((reply) => reply.json())")


def texts(page, selector):
    return [int(text or 0) for text in page.locator(selector).all_text_contents()]


def test_a_2048_review_explains_a_turning_point_and_judges_another_try(visit):
    page = visit("/2048")
    with_a_turning_point = {"type": "new", "seed": "2"}  # not every game has one
    final = send(page, "2048", with_a_turning_point, *keys(37, 38, 39, 40) * 200)
    review = opened_review(page, final["replay"])
    expect(page.locator("#accuracy")).to_have_text(f"{int(review['accuracy'] + 0.5)}%")
    expect(page.locator("#summary h2")).to_contain_text(f"filled up at move {final['moves']}.")
    expect(page.locator("#turning-points button")).to_have_count(len(review["moments"]))
    move = review["moves"][min(review["moments"])]
    page.locator("#turning-points button").first.click()
    expect(page.locator("#move-heading")).to_contain_text(f"Move {move['number']} ")
    expect(page.locator("#boards .boxes")).to_have_attribute("data-advice", str(move["best"]))
    both = [tile for rows in (move["board"], move["best_board"]) for row in rows for tile in row]
    assert texts(page, ".review-pair .box") == both
    expect(page.locator(".review-values [aria-current]")).to_contain_text(
        f"{int(100 * move['values'][str(move['code'])] + 0.5)}%"
    )
    board = texts(page, "#boards .box")

    page.click("#try-again")
    becomes(tiles, page, board)
    expect(page.locator("#task")).to_contain_text("Find a better slide")
    page.keyboard.press(PRESS[move["code"]])
    expect(page.locator("#card")).to_contain_text("That is the move that you played.")
    assert not sweep(page)
    page.keyboard.press("Enter")
    becomes(tiles, page, board)
    for _ in range(20):
        page.get_by_role("button", name="Hint").click()
        arrow = page.locator("#board[data-advice]").get_attribute("data-advice")
        page.keyboard.press(PRESS[int(arrow)])
        expect(page.locator("#board[data-advice]")).to_have_count(0)
    expect(page.locator("#card h2")).to_have_text("Solved!")
    assert not sweep(page)
    page.get_by_role("button", name="Back to the review").click()
    expect(page.locator("#move-heading")).to_contain_text(f"Move {move['number']} ")
    page.get_by_role("link", name="2048", exact=True).click()
    becomes(tiles, page, [tile for row in final["board"] for tile in row])
    expect(page.locator("#task")).to_be_hidden()


def test_keys_and_the_graph_move_through_a_tetris_review(visit):
    page = visit("/tetris")
    game = keys(37, 37, 37, 32, 35, 32, 38, 32) * 30
    final = send(page, "tetris", {"type": "new", "mode": "sprint"}, *game)
    expect(page.locator("#card")).to_contain_text(
        f"Finesse faults: {final['stats']['finesse_faults']}"
    )
    review = opened_review(page, final["replay"])
    expect(page.locator(".review-pair .well")).to_have_count(2)
    expect(page.locator(".review-pair [data-order]")).to_have_count(16)
    expect(page.locator("#summary h2")).to_contain_text("Leave fewer holes")
    page.locator(".graph").click(position={"x": 1, "y": 20})
    expect(page.locator("#move-heading")).to_contain_text("Move 1 ")
    expect(page.locator(".review-finesse")).to_contain_text("Presses: 3. A shorter way:← to the")
    later = [
        move["number"]
        for move in review["moves"][1:]
        if move["grade"] in FAULTS or (move["presses"] or 0) > (move["least_presses"] or 0)
    ]
    for key, number in (("Down", later[0]), ("Down", later[1]), ("Up", later[0])):
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#move-heading")).to_contain_text(f"Move {number} ")
    page.locator("#review-stats").scroll_into_view_if_needed()
    expect(page.locator("#review-stats")).to_contain_text("Keys a piece")


def test_a_lost_duel_says_why(visit):
    page = visit("/tetris?computer=1")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    send(page, "tetris", *keys(32) * 30)
    with page.expect_popup() as opened:
        page.press("#round-review:visible", "Enter")
    page = opened.value
    expect(page.locator("#summary")).to_contain_text("outlasted you.", timeout=30_000)
    expect(page.locator("#review-round")).to_contain_text("Rows sent0")
    expect(page.locator(".review-legend")).to_contain_text("CPU")


@pytest.mark.parametrize(
    ("device", "steps"),
    [
        (DESKTOP, "Z Turn back → to the wall Space Drop"),
        (PHONE, "↺ Turn back Drag right to the wall Flick down Drop"),
    ],
    ids=["keys", "gestures"],
)
def test_a_hint_says_how_to_get_there(visit, device, steps):
    page = visit("/tetris", device)
    well = {"board": ["########..", "#########.", "#########."], "queue": "LLLLLLLL"}
    send(page, "tetris", {"type": "new", "mode": "sprint", "gravity": False, **well})
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".route")).to_have_text(steps)
    page.keyboard.press("Space")
    expect(page.locator(".route")).to_have_count(0)


def test_a_held_key_is_sent_as_one_press_and_its_repeats(visit):
    page = frozen_tetris(visit, "sprint")
    page.keyboard.down("ArrowLeft")
    page.clock.run_for(400)
    page.keyboard.up("ArrowLeft")
    page.keyboard.press("Space")
    becomes(lambda page: len(filled(page)) > 4, page, True)
    stats = send(page, "tetris", *keys(32) * 30)["stats"]
    assert (stats["finesse_faults"], filled(page)[-1][0]) == (0, 19)


def test_zen_takes_a_fault_back_once_even_with_two_tabs(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.select_option("[data-setting=finesse]", "undo")
    page.keyboard.press("Escape")
    other = page.context.new_page()
    other.goto("/tetris")
    other.wait_for_selector("#board td", state="attached")
    send(page, "tetris", {"type": "new", "mode": "zen", "queue": "OTT"}, *keys(35, 32))
    page.bring_to_front()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft", "Space"):
        page.keyboard.press(key)
    for tab in (page, other):
        expect(tab.locator("[data-part=route]")).to_contain_text("Presses: 3. A shorter way:")
    becomes(lambda page: send(page, "tetris", *keys(0))["pieces"], page, 1)
    assert send(page, "tetris", *keys(36, 32))["pieces"] == 2
    expect(page.locator(".route")).to_have_count(0)


def test_my_page_reviews_the_last_games_and_names_the_habit(visit):
    page = visit("/tetris")
    for _ in range(2):
        send(page, "tetris", {"type": "new", "mode": "marathon"}, *keys(37, 32, 35, 32) * 30)
    page.goto("/me")
    page.click("#review-recent")
    expect(page.locator("[data-habit]")).to_have_text("Leaving holes", timeout=30_000)
    assert page.get_attribute(".me-line", "d").count("L") == 1
    expect(page.locator("#review-recent")).to_have_count(0)
