"""The big screen keeps up with a real server, with nobody touching it."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen.staging import Stage, finished, playing
from tests.support.chance import new_token
from tests.support.chromium import HOST
from tests.support.server import tuned_server

MADE_UP_LIST = """
window.fetch = async () => Response.json({rooms: JSON.parse(sessionStorage.rooms)});
"""


@pytest.fixture
def hall(tmp_path):
    with tuned_server(tmp_path, countdown_ms=100) as running:
        yield running


def open_room(server, game, *names):
    code, clients = None, []
    for name in names:
        client = server.connect(game, new_token())
        client.ask("name", name=name)
        code = (client.ask("join", room=code) if code else client.ask("host"))["code"]
        clients.append(client)
    return code, clients


def let_it_look(page):
    """Wait until the page has read the list of rooms afresh, and acted on it."""
    for _ in range(2):
        with page.expect_request("**/api/rooms"):
            pass


def test_a_round_of_bots_is_shown_with_its_attacks_though_it_leaves_the_list(visit, hall):
    _, (host,) = open_room(hall, "tetris", "Ann")
    page = visit("/watch", on=hall)
    expect(page.locator("#members li")).to_have_count(1)
    for _ in range(3):
        host.ask("bot", level=6)
    host.ask("start")
    expect(page.locator("#boards bdi")).to_contain_text(["CPU 6"] * 3)
    assert hall.request("/api/rooms").json() == {"rooms": []}
    let_it_look(page)
    page.wait_for_selector(".bolt b", timeout=30_000)


def test_it_follows_a_change_of_game_and_back_and_after_a_restart(visit, hall):
    token = new_token()
    hosts = {game: hall.connect(game, token) for game in ("tetris", "2048")}
    code = hosts["tetris"].ask("host")["code"]
    hosts["tetris"].ask("bot", level=1)
    hosts["tetris"].ask("bot", level=1)
    page = visit(f"/watch/{code}", on=hall)
    expect(page.locator("#members li")).to_have_count(3)
    for old, new, name in [("tetris", "2048", "2048 · Race"), ("2048", "tetris", "Tetris")]:
        hosts[old].ask("settings", game=new)
        expect(page.locator("#next-name")).to_contain_text(name)

    # This change is missed, so the page asks the wrong game for the room.
    page.route("**/healthz", lambda route: route.abort())
    hall.restart()
    hall.connect("tetris", token).ask("settings", game="2048")
    hall.connect("2048", token).ask("start")
    page.unroute("**/healthz")
    expect(page.locator("#boards .boxes:visible")).to_have_count(2)
    expect(page.locator("#room-code")).to_have_text(code)


def test_the_fixed_address_waits_for_a_room_and_moves_on_when_it_goes(visit, hall):
    page = visit("/watch", on=hall)
    expect(page.get_by_role("heading", name="No room is open")).to_be_visible()
    expect(page.locator("#hall-address")).to_have_text(f"{HOST}:{hall.port}")
    busy, (ann, _) = open_room(hall, "tetris", "Ann", "Bob")
    quiet, (cy,) = open_room(hall, "2048", "Cy")
    expect(page.locator("#members bdi:visible")).to_have_text(["Ann", "Bob"])
    expect(page.locator("#room-code")).to_have_text(busy)
    ann.ask("settings", listed=False)
    expect(page.locator("#members bdi:visible")).to_have_text(["Cy"])
    expect(page.locator("#room-code")).to_have_text(quiet)
    cy.ask("leave")
    expect(page.get_by_role("heading", name="No room is open")).to_be_visible()


def test_the_fixed_address_sees_a_round_and_a_podium_out_before_it_goes(visit, server):
    def list_rooms(**people):
        rooms = [
            {"code": code, "game": "tetris", "players": count, "bots": 0, "host": "Ann"}
            for code, count in people.items()
        ]
        stage.page.evaluate("(rooms) => { sessionStorage.rooms = JSON.stringify(rooms); }", rooms)

    stage = Stage(visit, server, script=MADE_UP_LIST, reduced_motion="reduce")
    list_rooms(BUSY=1, **{stage.code: 2})
    stage.page.goto("/watch")
    code = stage.page.locator("#room-code")
    expect(code).to_have_text(stage.code)
    stage.tell(playing(2))
    list_rooms(BUSY=3, **{stage.code: 2})
    stage.wait(40_000)
    stage.tell(finished(2, series={"rounds": 3, "played": 3, "over": True}), then_ms=30_000)
    assert (code.inner_text(), stage.scene) == (stage.code, "podium")
    stage.page.clock.fast_forward(10_000)
    expect(code).to_have_text("BUSY")
