"""Playing the computer, hints, and studying a replay."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, PHONE, keys, send
from tests.support.matches import TESTS
from tests.support.pages import add_bot, becomes, filled, open_member
from tests.support.server import eventually

REPLAYS = TESTS / "fixtures/replays-1"


def advised(page):
    return page.evaluate(
        """[...document.querySelectorAll("#board td")]
            .flatMap((cell, n) => cell.matches(".advised") ? [[n / 10 | 0, n % 10]] : [])"""
    )


def open_file(visit, name):
    page = visit("/scores")
    with page.expect_file_chooser() as chooser:
        page.click("#open-file")
    chooser.value.set_files(REPLAYS / f"{name}.json")
    page.wait_for_selector("#boards figure")
    return page


@pytest.mark.parametrize(("game", "name"), [("2048", "2048"), ("tetris", "Tetris")])
def test_one_tap_in_the_hall_ends_in_a_round_in_which_the_bot_moves(visit, game, name):
    page = visit("/", PHONE)
    page.get_by_role("link", name=f"Play the computer {name}").tap()
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    expect(page.locator("#rivals bdi")).to_have_text("CPU")
    board = page.inner_html("#rivals figure > div")
    eventually(lambda: page.inner_html("#rivals figure > div") != board)
    address = page.url
    page.reload()
    expect(page.locator("#rivals figure")).to_have_count(1)
    assert address.endswith(send(page, game, {"type": "pause"})["code"])


def test_a_win_suggests_the_next_level_which_is_remembered(visit):
    page = visit("/2048")
    # Only a move to the left wins, and this player is quicker than a beginner.
    send(page, "2048", {"type": "host", "board": [[1024, 1024, 0, 0], *[[0] * 4] * 3]})
    add_bot(page, 1)
    expect(page.locator("#members li").last).to_contain_text("bot")
    page.evaluate(
        """new MutationObserver(() => play.dataset.phase === "playing" && ["keydown", "keyup"]
            .forEach((type) => dispatchEvent(new KeyboardEvent(type, {code: "ArrowLeft"})))
        ).observe(play, {attributeFilter: ["data-phase"]})"""
    )
    page.click("#ready")
    page.get_by_role("button", name="Try level 2").click()
    expect(page.locator("#rivals bdi")).to_have_text("CPU 2")
    send(page, "2048", {"type": "leave"})
    page.reload()
    page.get_by_role("button", name="Play the computer").dblclick()
    expect(page.locator("#rivals bdi")).to_have_text("CPU 2")


def test_the_level_is_picked_after_a_loss_and_only_a_duels_is_remembered(visit, own_server):
    page = visit("/tetris?computer=1", on=own_server)
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    assert own_server.request("/api/rooms").json()["rooms"] == []
    send(page, "tetris", *keys(32) * 30)
    page.press("#to-lobby:visible", "Enter")
    open_member(page, "CPU")
    expect(page.locator("#change-level")).to_have_value("0")
    page.select_option("#change-level", "4")
    expect(page.locator("#members li:not([data-you]) bdi")).to_have_text("CPU 4")
    add_bot(page, 2)
    expect(page.locator("#members li:not([data-you]) bdi")).to_have_text(["CPU 4", "CPU 2"])
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    send(page, "tetris", {"type": "leave"})
    page.goto("/tetris?computer=1")
    expect(page.locator("#rivals [data-bot] bdi")).to_have_text("CPU")
    rating = page.evaluate("fetch('/api/me').then((e) => e.json())")["ratings"]["tetris"]["rating"]
    bot = send(page, "tetris", {"type": "pause"})["players"][1]
    assert (bot["follows_host"], bot["rating"]) == (True, max(round(rating, -1), 250))


def test_a_race_is_announced_truly_and_reviewed_from_ones_own_seat(visit, server):
    host = server.connect("2048")
    host.ask("name", name="Host")
    page = visit(f"/2048?room={host.ask('host')['code']}")
    name = page.input_value("#name")
    host.ask("ready")
    page.click("#ready")
    expect(page.locator("#speech")).to_contain_text(re.compile(r"Row \d: [^.]*[24]"))
    moves = send(page, "2048", *keys(37, 38, 39, 40) * 5)["moves"]
    host.ask("leave")
    expect(page.locator("#round-review")).to_be_visible()
    page.goto(page.get_attribute("#round-review", "href"))
    expect(page.locator("#summary")).to_be_visible(timeout=30_000)
    expect(page.locator("#seat")).to_be_visible()
    assert page.text_content("#seat option:checked") == name
    expect(page.locator("#review .graph text").last).to_have_text(str(moves))


def test_the_host_removes_a_bot(visit):
    page = visit("/tetris?host=1")
    add_bot(page, 5)
    open_member(page, "CPU 5")
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#members li")).to_have_count(1)


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_hint_asks_and_its_arrow_is_a_move(visit, device):
    page = visit("/2048", device)
    page.get_by_role("button", name="Hint").click()
    page.keyboard.press("Escape")
    assert send(page, "2048", *keys(0))["ranked"]
    page.keyboard.press("t")
    page.click("#question-yes")
    page.wait_for_selector("#board[data-advice]")
    page.reload()
    expect(page.locator("#unranked")).to_be_visible()
    page.keyboard.press("t")
    key = int(page.locator("#board[data-advice]").get_attribute("data-advice"))
    assert send(page, "2048", *keys(key))["moves"] == 1
    expect(page.locator("#board[data-advice]")).to_have_count(0)


def test_a_tetris_hint_is_an_outline_that_lasts_through_a_hold(visit):
    page = visit("/tetris")
    well = {"mode": "sprint", "board": ["#########."] * 4, "queue": "SISSSSSS", "gravity": False}
    send(page, "tetris", {"type": "new", **well})
    expect(page.locator("#unranked")).to_be_visible()
    page.keyboard.press("t")
    slot = [[row, 9] for row in range(16, 20)]
    becomes(advised, page, slot)
    expect(page.locator(".tray[data-advised]")).to_have_count(1)
    page.keyboard.press("c")
    expect(page.locator(".tray[data-advised]")).to_have_count(0)
    assert advised(page) == slot
    page.keyboard.press("Space")
    becomes(advised, page, [])


def test_a_ranked_tetris_game_goes_on_after_the_question(visit):
    page = visit("/tetris", PHONE)
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_hidden()
    page.get_by_role("button", name="Hint").tap()
    page.tap("#question-yes")
    expect(page.locator("#board .advised")).to_have_count(4)
    expect(page.locator("#card")).to_be_hidden()


def test_a_tetris_file_shows_all_that_was_seen_steps_and_is_played_on(visit):
    page = open_file(visit, "tetris-marathon")
    page.click("#pause")
    page.locator("#seek").fill("0")
    expect(page.locator("#boards td.filled")).not_to_have_count(0)
    hold, queue = page.locator("#boards .tray [role=img]").all()
    expect(page.locator("#boards .well .filled")).to_have_count(4)
    first = queue.get_attribute("aria-label")
    assert (len(first.split()), hold.get_attribute("aria-label")) == (6, "Hold")
    for _ in range(2):
        page.keyboard.press(".")
    expect(page.locator("#boards .well .filled")).to_have_count(12)
    page.click("#step-back")
    expect(page.locator("#boards .well .filled")).to_have_count(8)
    assert queue.get_attribute("aria-label") != first
    page.keyboard.press("Space")
    expect(page.locator("#pause")).to_have_attribute("aria-label", "Pause")
    page.click("#advise")
    expect(page.locator("#boards .advised")).to_have_count(4)
    cells = page.locator("#boards .well td.filled").count()

    page.click("#fork")
    expect(page.locator("#card h2")).to_be_visible()
    expect(page.locator("#mode-name")).to_have_text("Marathon")
    assert len(filled(page)) == cells


def test_a_file_that_was_edited_is_explained(visit):
    page = visit("/scores")
    edited = (REPLAYS / "2048-classic.json").read_text().replace('"score":', '"score":1', 1)
    page.set_input_files(
        "#file", {"name": "a.json", "mimeType": "text/plain", "buffer": edited.encode()}
    )
    expect(page.locator("#toast")).to_contain_text("That file was edited")


def test_a_refused_file_has_its_cause_in_chinese(visit):
    page = visit("/scores?lang=zh")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": b'{"a":'})
    expect(page.locator("#toast")).to_have_text("文件不完整，请重新下载。")
