"""What a page says has happened has: in the clipboard, on the server and in other tabs."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, PHONE, keys, send
from tests.support.pages import becomes, filled, pasted, set_hidden, tiles
from tests.support.server import eventually

TO_THE_END = [{"type": "new", "size": 3}, *keys(37, 38, 39, 40) * 100]
TWO_ADDRESSES = """
const parse = JSON.parse, invites = ["http://192.168.56.1:2048", "http://10.0.0.23:2048"];
JSON.parse = (text) => text.includes('"invites"') ? {...parse(text), invites} : parse(text);
"""
SHARE_SHEET = "navigator.share = async ({url}) => { window.shared = url; };"


def board_of(snapshot):
    return [tile for row in snapshot["board"] for tile in row]


class TestLinks:
    @pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["laptop", "phone"])
    def test_they_reach_the_clipboard_and_the_share_sheet(self, visit, device):
        page = visit("/2048", device, script=SHARE_SHEET)
        replay = send(page, "2048", *TO_THE_END)["replay"]
        page.click("#challenge")
        link = page.inner_text("#share-link")
        assert (pasted(page), link.endswith(f"/c/{replay}")) == (
            link,
            True,
        )
        page.click("#share-sheet")
        assert page.evaluate("shared") == link
        page.keyboard.press("Escape")

        page.click("#host")
        page.click("#copy-invite")
        page.click("#share-invite")
        link = page.get_attribute("#invite-link", "href")
        assert (pasted(page), page.evaluate("shared")) == (link, link)

    def test_a_browser_that_will_not_copy_shows_the_link_and_claims_nothing(self, visit):
        page = visit("/2048?host=1", script="document.execCommand = () => true;")
        page.click("#copy-invite")
        expect(page.locator("#share-link")).to_have_text(page.get_attribute("#invite-link", "href"))
        assert "copied" not in page.inner_text("body")
        assert page.locator("#share-sheet").is_hidden()

    def test_the_host_picks_among_this_machines_addresses(self, visit):
        page = visit("/2048?host=1", script=TWO_ADDRESSES)
        page.select_option("#invite-address", label="10.0.0.23")
        page.reload()
        link = f"http://10.0.0.23:2048/r/{page.locator('#room-code:not(:empty)').inner_text()}"
        page.click("#copy-invite")
        assert (page.get_attribute("#invite-link", "href"), pasted(page)) == (link, link)
        assert "10.0.0.23" in page.get_attribute("#qr", "src")


class TestChallenges:
    def test_a_saved_game_is_asked_about_through_a_reload_and_cancel_changes_nothing(self, visit):
        page = visit("/2048")
        saved = send(page, "2048", {"type": "new", "size": 3}, *keys(37, 38, 39))["board"]
        current = send(page, "2048", {"type": "open", "size": 5})
        page.goto("/2048?mode=classic&size=3&seed=friend")
        expect(page.locator("#question")).to_be_visible()
        page.reload()
        page.get_by_role("button", name="Cancel").click()
        eventually(lambda: page.evaluate("location.search") == "")
        page.reload()
        becomes(tiles, page, board_of(current))
        assert send(page, "2048", {"type": "open", "size": 3})["board"] == saved

    def test_accepting_one_over_a_one_move_game_speaks_of_no_undo(self, visit):
        page = visit("/2048?mode=cascade")
        send(page, "2048", {"type": "new", "mode": "cascade"}, *keys(37))
        page.goto("/2048?mode=cascade&seed=friend")
        page.click("#question-yes")
        expect(page.locator("#unranked")).to_be_visible()
        assert page.locator("#toast").is_hidden()
        send(page, "2048", {"type": "new"}, *keys(37, 85))
        expect(page.locator("#toast")).to_contain_text("After an undo")


class TestWhileCutOff:
    def test_a_name_is_saved_once_the_server_is_back(self, visit, own_server):
        page = visit("/2048", on=own_server)
        own_server.stop()
        page.click("#open-settings")
        page.locator("#settings [data-name]").fill("Offline Ann")
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text("not saved yet")
        own_server.start()
        token = next(c["value"] for c in page.context.cookies() if c["name"] == "tilehall_session")
        eventually(lambda: b'value="Offline Ann"' in own_server.request("/", token=token).body)

    def test_a_handicap_is_put_back(self, visit, own_server):
        page = visit("/tetris?host=1", on=own_server)
        code = page.locator("#room-code:not(:empty)").inner_text()
        own_server.connect("tetris").ask("join", room=code)
        page.locator("#members .room-more").nth(1).click()
        attack = page.locator("#attack")
        own_server.process.send_signal(signal.SIGSTOP)
        expect(page.locator("#offline")).to_be_visible()
        attack.select_option("50")
        expect(attack).to_have_value("100")
        expect(page.locator("#toast")).to_contain_text("not done")

    def test_new_game_does_not_ask_what_it_cannot_do(self, visit, own_server):
        page = visit("/2048", on=own_server)
        becomes(tiles, page, board_of(send(page, "2048", *keys(37, 38, 39, 40))))
        own_server.stop()
        expect(page.locator("#offline")).to_be_visible()
        page.click("#start")
        expect(page.locator("#toast")).to_contain_text("not done")
        assert page.locator("#question").is_hidden()


@pytest.mark.parametrize("path", ["/", "/scores", "/nowhere"])
def test_the_name_is_set_on_any_page_and_reaches_other_tabs_and_rooms(visit, path):
    page = visit(path)
    lobby = page.context.new_page()
    lobby.goto("/2048?host=1")
    expect(lobby.locator("#name")).to_have_value(page.input_value("#settings [data-name]"))
    page.click("#open-settings")
    page.locator("#settings [data-name]").fill("  Ann   Lee ")
    page.keyboard.press("Enter")
    expect(lobby.locator("#name")).to_have_value("Ann Lee")
    expect(lobby.locator("#members")).to_contain_text("Ann Lee")


def test_a_language_chosen_on_an_error_page_lasts_and_leaves_the_address(visit):
    page = visit("/nowhere?x=1")
    page.click("#open-settings")
    page.click("[data-language=zh]")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    eventually(lambda: page.evaluate("location.search") == "?x=1")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")


def test_tetris_pauses_when_the_playing_tab_goes_and_a_hidden_one_stays(visit):
    hidden = visit("/tetris")
    set_hidden(hidden, True)
    playing = hidden.context.new_page()
    playing.goto("/tetris")
    playing.get_by_role("button", name="Start").last.click()
    expect(hidden.locator("#card")).to_be_hidden()
    playing.keyboard.press("Space")
    playing.close()
    expect(hidden.locator("#card h2")).to_have_text("Paused")


@pytest.mark.parametrize(("practice", "cells"), [({}, 0), ({"seed": "practice"}, 4)])
def test_a_pause_hides_a_ranked_board(visit, practice, cells):
    page = visit("/tetris")
    send(page, "tetris", {"type": "new", **practice}, *keys(32, 80))
    expect(page.locator("#card h2")).to_have_text("Paused")
    assert (len(filled(page)), page.locator("#next .filled").count()) == (2 * cells, cells)
    page.keyboard.press("p")
    expect(page.locator("#board .filled")).to_have_count(8)


def test_the_focus_stays_on_a_hall_row_when_a_friend_joins(visit, own_server):
    code = own_server.connect("2048").ask("host")["code"]
    page = visit("/", on=own_server)
    link = page.get_by_role("link", name=f"Join {code}")
    link.focus()
    own_server.connect("2048").ask("join", room=code)
    expect(page.locator("#rooms")).to_contain_text("Players: 2")
    expect(link).to_be_focused()


def test_a_code_can_be_typed_with_a_space_before_it(visit, server):
    code = server.connect("2048").ask("host")["code"]
    page = visit("/")
    page.locator("[name=code]").press_sequentially(f" {code.lower()}\n")
    expect(page.locator("#room-code")).to_have_text(code)
