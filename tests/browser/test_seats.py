"""A page can hold more than one player."""

from playwright.sync_api import expect

from tests.support.chromium import keys, send

SECOND_SEAT = """async ([game, face, bindings]) => {
    const {assets} = JSON.parse(document.getElementById("page-data").textContent);
    const {Seat} = await import(`/static/${assets}/js/seat/seat.js`);
    const faces = await import(`/static/${assets}/js/games/${game}/face.js`);
    const html = await (await fetch(location.href, {credentials: "omit"})).text();
    const root = new DOMParser().parseFromString(html, "text/html").querySelector(".seat");
    for (const part of root.querySelectorAll("[id]")) part.removeAttribute("id");
    root.id = "second";
    document.body.append(root);
    document.body.style.gridTemplateRows = "auto 1fr 1fr";
    new Seat(root, faces[face], {actionOf: (control) => bindings[control]});
}"""


def add_seat(page, game, face, bindings):
    page.context.clear_cookies()  # so that its socket is another player's
    page.evaluate(SECOND_SEAT, [game, face, bindings])
    page.wait_for_selector("#second .box, #second td", state="attached")


def test_two_seats_play_2048_each_with_its_own_socket_and_keys(visit):
    page = visit("/2048")
    board = [[2, 2, 0], [0, 0, 0], [0, 0, 0]]
    send(page, "2048", {"type": "new", "board": board})
    add_seat(page, "2048", "Twenty48Face", {"KeyI": "up", "KeyO": "right", "KeyP": "down"})
    first, second = (page.locator(f"{root} [data-part=score]") for root in ("#play", "#second"))
    for _ in range(12):
        for key in "iop":
            page.keyboard.press(key)
    expect(second).not_to_have_text("0")
    expect(first).to_have_text("0")
    page.keyboard.press("ArrowLeft")
    expect(first).to_have_text("4")
    expect(page.locator("#play .box")).to_have_count(9)
    expect(page.locator("#second .box")).to_have_count(16)


def test_two_seats_play_tetris_and_one_game_ends_alone(visit):
    page = visit("/tetris")
    send(page, "tetris", {"type": "new", "mode": "zen"}, *keys(32))
    add_seat(page, "tetris", "TetrisFace", {"KeyI": "confirm", "KeyO": "drop"})
    page.keyboard.press("i")
    for _ in range(30):
        page.keyboard.press("o")
    expect(page.locator("#second .card h2")).to_have_text("Game over")
    expect(page.locator("#play .card")).to_be_hidden()
    assert page.locator("#board tr:last-child td.filled").count() > 0
    assert page.locator("#board td.filled").count() <= 8
