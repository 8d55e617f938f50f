"""What a room's pages say as people come and go."""

import pytest
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import send
from tests.support.server import tuned_server


@pytest.fixture
def tuned(tmp_path, request):
    with tuned_server(tmp_path, **{"countdown_ms": 100} | getattr(request, "param", {})) as running:
        yield running


def with_limits(**limits):
    return pytest.mark.parametrize("tuned", [limits], indirect=True, ids=[""])


def host(visit, server, game, friends):
    page = visit(f"/{game}?host=1", on=server)
    code = page.locator("#room-code:not(:empty)").inner_text()
    clients = [server.connect(game, new_token()) for _ in range(friends)]
    for client in clients:
        client.ask("join", room=code)
    expect(page.locator("#members li")).to_have_count(friends + 1)
    return page, code, clients


def play(page, clients):
    for client in clients:
        client.ask("ready")
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")


def cut_off(page):
    """Lose the socket, and every knock, until the returned function is called."""
    page.route("**/healthz", lambda route: route.abort())
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    return lambda: page.unroute("**/healthz")


def test_an_open_attack_list_stays_open_and_sets_the_member_it_was_opened_for(visit, tuned):
    page, _, (bob, cy, di) = host(visit, tuned, "tetris", 3)
    page.locator("#members .room-more").nth(2).click()
    select = page.locator("#attack")
    select.click()
    di.ask("ready")
    bob.ask("leave")
    expect(page.locator("#members li")).to_have_count(3)
    assert select.evaluate("(select) => select.matches(':open')")
    select.select_option("50")
    while [each["attack"] for each in cy.until("room")["players"]] != [100, 50, 100]:
        pass


def test_an_old_tab_follows_its_player_when_it_reconnects_or_reloads(visit, tuned):
    page, _, _ = host(visit, tuned, "2048", 1)
    reconnect = cut_off(page)
    elsewhere = send(page, "2048", {"type": "host"}, {"type": "pause"})["code"]
    reconnect()
    expect(page.locator("#room-code")).to_have_text(elsewhere)

    tuned.connect("2048").ask("join", room=elsewhere)
    cut_off(page)
    third = send(page, "2048", {"type": "host"}, {"type": "pause"})["code"]
    page.reload()
    expect(page.locator("#room-code")).to_have_text(third)
    assert send(page, "2048", {"type": "pause"})["code"] == third


def test_a_tab_whose_player_left_meanwhile_says_so(visit, tuned):
    page, code, _ = host(visit, tuned, "2048", 1)
    reconnect = cut_off(page)
    send(page, "2048", {"type": "leave"})
    reconnect()
    expect(page.locator("#toast")).to_have_text(f"You are no longer in room {code}.")
    expect(page.locator("#start")).to_be_visible()


@with_limits(countdown_ms=60_000)
def test_a_race_shows_its_whole_time_during_the_countdown(visit, tuned):
    page, _, (friend,) = host(visit, tuned, "2048", 1)
    friend.ask("ready")
    page.click("#ready")
    expect(page.locator("#time")).to_have_text("3:00")


@with_limits(grace_ms=300)
def test_a_leader_who_dropped_is_last_at_once_and_is_told_why(visit, tuned):
    page, _, clients = host(visit, tuned, "2048", 2)
    play(page, clients)
    send(page, "2048", *({"type": "key", "code": 37 + turn % 4} for turn in range(20)))
    expect(page.locator("#room-tag")).to_have_text("Place 1")
    reconnect = cut_off(page)
    while clients[0].until("room")["players"][0]["status"] != "over":
        pass
    reconnect()
    expect(page.locator("#card h2")).to_have_text("You were away too long")
    expect(page.locator("#room-tag")).to_have_text("Place 3")


def test_the_question_about_giving_up_ends_with_the_round(visit, tuned):
    page, _, (bob,) = host(visit, tuned, "2048", 1)
    play(page, [bob])
    page.click("#leave")
    expect(page.locator("#question")).to_be_visible()
    bob.ask("leave")
    expect(page.locator("#question")).to_be_hidden()
    expect(page.locator("#lobby-heading")).to_have_text("You win!")
    expect(page.locator("#round-results li")).to_have_count(2)
    page.press("#to-lobby:visible", "Enter")
    expect(page.locator("#reason")).to_have_text("Players: 1")


@with_limits(patience_ms=0, countdown_ms=60_000)
def test_someone_who_is_not_ready_gets_no_countdown_and_can_still_join_in(visit, tuned):
    page, _, clients = host(visit, tuned, "2048", 2)
    for client in clients:
        client.ask("ready")
    expect(page.locator("#lobby-heading")).to_contain_text("Starts without you")
    expect(page.locator("#countdown")).to_be_hidden()
    page.click("#ready")
    expect(page.locator("#countdown")).to_be_visible()


@with_limits(idle_in_room_ms=1500)
def test_a_player_who_is_dropped_for_idleness_is_told(visit, tuned):
    page = visit("/2048?host=1", on=tuned)
    expect(page.locator("#toast")).to_contain_text("You did nothing for a long time")
    expect(page.locator("#start")).to_be_visible()


@with_limits(grace_ms=0)
def test_a_big_screen_says_that_its_room_has_closed(visit, tuned):
    ann = tuned.connect("2048")
    code = ann.ask("host")["code"]
    screen = visit(f"/watch/{code}", on=tuned)
    expect(screen.locator("#members li")).to_have_count(1)
    reconnect = cut_off(screen)
    ann.until("room", watchers=1)
    ann.until("room", watchers=0)
    ann.ask("leave")
    reconnect()
    expect(screen.get_by_role("heading", name=f"Room {code} has closed")).to_be_visible()
    expect(screen.locator("#room-code")).to_be_hidden()
