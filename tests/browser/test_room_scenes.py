"""The lobby, the result and the duel: what each shows, and what it leaves out."""

from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import PHONE, keys, send
from tests.support.layout import resize

LAPTOP = {"viewport": {"width": 1366, "height": 657}}
SMALLEST = PHONE | {"viewport": {"width": 320, "height": 454}}
TALL = PHONE | {"viewport": {"width": 390, "height": 844}}


def start(visit, server, device, rivals, **settings):
    """The page's player joins last, so has the last seat."""
    clients = [server.connect("tetris", new_token()) for _ in range(rivals)]
    code = clients[0].ask("host", gravity=False)["code"]
    clients[0].ask("settings", **settings)
    for client in clients[1:]:
        client.ask("join", room=code)
    page = visit(f"/r/{code}", device, on=server)
    page.click("#ready")
    expect(page.locator("#ready")).to_have_attribute("aria-pressed", "true")
    for client in clients:
        client.ask("ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    return page, code, clients


def lose_first(page, clients):
    send(page, "tetris", *keys(32) * 30)
    for client in clients[1:]:
        for _ in range(30):
            client.send("key", code=32)
        client.until("snapshot", finished=True)  # two who end in one millisecond share a place
    expect(page.locator("#lobby")).to_be_visible()


def test_a_room_for_friends_starts_gently_and_keeps_handicaps_out_of_sight(visit, quick):
    page = visit("/tetris?host=1", on=quick)
    room = quick.connect("tetris").ask("join", room=page.inner_text("#room-code:not(:empty)"))
    assert (room["mode"], room["balance"]) == ("battle", True)
    expect(page.locator("#next-up")).to_have_text("Next: Tetris Battle.")
    expect(page.locator("#members li")).to_have_count(2)
    assert "%" not in page.inner_text("#lobby")


def test_eight_results_fit_a_laptop_and_have_one_main_button(visit, quick):
    page, _, clients = start(visit, quick, LAPTOP, 7)
    lose_first(page, clients)
    expect(page.locator("#round-results .place")).to_have_text(list("12345678"))
    assert page.locator("#round-results").evaluate("(o) => o.scrollHeight <= o.clientHeight")
    expect(page.locator("#round-results [data-you]")).to_contain_text("+1Total 1")
    expect(page.locator("#lobby .primary:visible")).to_have_count(1)
    expect(page.locator("#room-code")).to_be_hidden()
    page.click("#ready")
    expect(page.locator("#members [data-you] .room-state")).to_have_text("Ready")


def test_the_last_of_sixteen_sees_their_line_on_the_smallest_phone(visit, quick):
    page, _, clients = start(visit, quick, SMALLEST, 15)
    lose_first(page, clients)
    for size in [(320, 454), (568, 270), (390, 844)]:
        resize(page, *size)
        expect(page.locator("#round-results [data-you] bdi")).to_be_in_viewport(ratio=1)
        expect(page.locator("#round-results [data-you] .place")).to_have_text("16")


def test_a_replay_opens_at_ones_own_seat_after_a_change_of_format(visit, quick):
    page, _, clients = start(visit, quick, LAPTOP, 1)
    lose_first(page, clients)
    name = page.inner_text("#round-results [data-you] bdi")
    clients[0].ask("settings", mode="dash")
    expect(page.locator("#next-up")).to_have_text("Next: Tetris Dash.")
    page.goto(page.get_attribute("#round-replay", "href"))
    expect(page.locator("#boards [data-chosen] bdi")).to_have_text(name)
    expect(page.locator("#boards figcaption > :last-child")).to_have_text(["Rows sent 0"] * 2)


def test_a_latecomer_at_a_podium_sets_a_name_and_a_new_series_starts_clean(visit, quick):
    page, code, clients = start(visit, quick, LAPTOP, 1, rounds=1)
    lose_first(page, clients)
    expect(page.locator("#podium li")).to_have_count(2)
    late = visit(f"/r/{code}", SMALLEST, on=quick)
    late.fill("#name", "Zoe")
    late.tap("#accept-name")
    clients[0].ask("settings", rounds=3)
    expect(page.locator("#members bdi").last).to_have_text("Zoe")
    assert not {"★", "Total"} & set(page.inner_text("#lobby").split())


def test_a_game_against_the_computer_ends_in_its_reason_and_no_room(visit, quick):
    page = visit("/tetris?computer=1", TALL, on=quick)
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    assert page.locator("#board").bounding_box()["width"] > 260
    code = send(page, "tetris", {"type": "pause"})["code"]
    send(page, "tetris", *keys(32) * 30)
    expect(page.locator("#reason")).to_have_text("Your pieces reached the top first.")
    assert not {code, "Total", "+8"} & set(page.inner_text("body").split())
    page.get_by_role("button", name="Rematch").press("Enter")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")


def test_only_the_host_is_told_how_to_get_an_invitation_link(visit, quick):
    host = visit("/", on=quick)
    guest = visit("/", on=quick)
    code = send(host, "2048", {"type": "host"})["code"]
    for page in (host, guest):
        page.goto(f"/r/{code}")
        expect(page.locator("#lobby")).to_be_visible()
        page.locator("#no-invite").evaluate("(advice) => { advice.hidden = false; }")
    expect(host.locator("#no-invite")).to_be_visible()
    expect(guest.locator("#no-invite")).to_be_hidden()
