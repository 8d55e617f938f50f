"""What a window of each shape shows, and what must stay in its place."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import send
from tests.support.layout import POINTERS, SIZES, resize

STACKED_NAME = "x" + "\u0301\u0323" * 10
MAGENTA_HEIGHTS = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (char) => char.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const {data} = canvas.getImageData(0, 0, image.width, image.height);
    const heights = new Set();
    for (let at = 0; at < data.length; at += 4)
        if (Math.min(data[at], data[at + 2]) > 220 && data[at + 1] < 90)
            heights.add(Math.floor(at / 4 / image.width));
    return [...heights];
}"""


def places_of_controls(page):
    places = {}
    for size in SIZES:
        resize(page, *size)
        places[size] = page.evaluate(
            """[...document.querySelectorAll("#play button:not(#card *), #board")]
                .map((part) => JSON.stringify(part.getBoundingClientRect()))"""
        )
    return places


@pytest.mark.parametrize("pointer", POINTERS)
def test_the_pointer_and_not_the_size_chooses_between_keys_and_buttons(visit, pointer):
    page = visit("/tetris?mode=marathon", POINTERS[pointer])
    for size in SIZES:
        resize(page, *size)
        shown = {"mouse": page.is_visible("#keys"), "touch": page.is_visible("[data-action=drop]")}
        assert [each for each in shown if shown[each]] == [pointer], size


@pytest.mark.parametrize("path", ["/2048", "/tetris", "/tetris?mode=marathon"])
def test_the_board_uses_a_squarish_window(visit, path):
    page = visit(path)
    for width, height in [(960, 940), (940, 960), (880, 700)]:
        resize(page, width, height)
        assert page.locator("#board").bounding_box()["height"] > 0.72 * height, (width, height)


@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_the_unranked_tag_moves_no_control(visit, game):
    page = visit(f"/{game}")
    send(page, game, {"type": "new"})
    expect(page.locator("#card")).to_be_hidden()
    before = places_of_controls(page)
    send(page, game, {"type": "new", "seed": "any"})
    expect(page.locator("#unranked")).to_be_visible()
    assert places_of_controls(page) == before


def assert_ink_stays_in(page, selector):
    """Not every font stacks accents, so shadows in a colour of their own reach as far."""
    row = page.locator(selector, has_text="\u0301" * 9).first
    expect(row).to_be_visible()
    row.scroll_into_view_if_needed()
    paint = "(row, shadows) => { (row.querySelector('bdi') ?? row).style.textShadow = shadows; }"
    row.evaluate(paint, ", ".join(f"0 {y}px #f0f" for y in range(-60, 61, 4)))
    heights = page.evaluate(MAGENTA_HEIGHTS, base64.b64encode(page.screenshot()).decode())
    row.evaluate(paint, "")
    box = row.bounding_box()
    assert box["y"] - 1 <= min(heights) <= max(heights) <= box["y"] + box["height"], selector


def test_a_name_of_stacked_accents_stays_in_its_row(visit, server):
    stacker, rival = server.connect("2048", new_token()), server.connect("2048", new_token())
    stacker.ask("name", name=STACKED_NAME)
    stacker.ask("new", size=3)
    replay = stacker.finish(37, 38, 39, 40)["replay"]
    stacker.send("host")
    code = stacker.until("room")["code"]

    page = visit("/")
    assert_ink_stays_in(page, "#rooms li span")
    page.goto(f"/replay/{replay}")
    assert_ink_stays_in(page, "figcaption")

    rival.ask("join", room=code)
    for player in (stacker, rival):
        player.ask("ready")
    rival.until("room", phase="playing")
    rival.ask("leave")
    page.goto(f"/watch/{code}")
    assert_ink_stays_in(page, "#phase")
    assert_ink_stays_in(page, "#members li")
    page.goto(f"/r/{code}")
    assert_ink_stays_in(page, "#members li")
    page.click("#to-lobby")
    assert_ink_stays_in(page, "#lobby-heading")
    assert_ink_stays_in(page, "#round-results li")
    page.goto("/scores?size=3")
    assert_ink_stays_in(page, ".standings tr")
