"""Both games and a round in WebKit and Firefox. Touch, gamepads, sound and Safari are not tried."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.support.server import eventually

# Selenium's WebKitGTK driver calls a deprecated part of Selenium.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")

ARROWS = (Keys.LEFT, Keys.UP, Keys.RIGHT, Keys.DOWN)


def test_2048_is_played_undone_reloaded_and_finished(visit):
    window = visit("/2048?size=3")
    window.wait_for_count("#board .box", 9)
    assert window.wait_for("#board", "element.offsetWidth") > 200
    dealt = window.read("#board .box")
    window.press(*ARROWS)
    eventually(lambda: window.read("#board .box") != dealt)
    window.press("uuuu")
    window.wait_for("#unranked")
    eventually(lambda: window.read("#board .box") == dealt)

    window.press_until(ARROWS, "#card a[href*=replay]")
    final = window.read("#board .box")
    assert int(window.wait_for("#score")) > 0
    window.open("/2048")
    eventually(lambda: window.read("#board .box") == final)
    window.press(Keys.ENTER)
    window.wait_for_text("#score", "0")


def test_a_drag_slides_the_tiles(visit):
    window = visit("/2048")
    window.wait_for_count("#board .box", 16)
    board, dealt = window.wait_for("#board", "element"), window.read("#board .box")

    def drag_both_ways():
        for dx, dy in [(80, 0), (-80, 0)]:
            ActionChains(window.driver, 20).drag_and_drop_by_offset(board, dx, dy).perform()
        return window.read("#board .box") != dealt

    eventually(drag_both_ways)


def test_tetris_is_played_paused_finished_and_played_back(visit):
    window = visit("/tetris?mode=marathon")
    window.wait_for_text("#card h2", "Marathon")
    assert window.wait_for("#board", "element.offsetHeight") > 200
    window.press(Keys.ENTER, "c")
    window.wait_for_count("#hold .filled", 4)
    window.press(Keys.UP, *[Keys.LEFT] * 6, Keys.SPACE)
    window.wait_for("#board tr:last-child td.filled")
    window.wait_for("#board td.filled:first-child")
    window.press("p")
    window.wait_for_text("#card h2", "Paused")
    window.press("p")
    window.press_until([Keys.SPACE], "#card a[href*=replay]")
    blocks = len(window.read("#board td.filled"))

    window.open(window.wait_for("#card a[href*=replay]", "element.pathname"))
    window.wait_for("#boards td")
    window.press_until([Keys.RIGHT], "#pause[data-paused]")
    window.wait_for_count("#boards .well td.filled", blocks)


def test_a_key_is_rebound_and_kept(visit):
    window = visit("/tetris")
    window.wait_for("#card h2")
    window.activate("#open-settings")
    window.activate("#add-confirm")
    window.press("g")
    window.open("/tetris")
    window.wait_for("#card h2")
    window.press("g")
    window.wait_for_count("#card", 0)


def test_two_players_play_a_round(visit):
    ann = visit("/tetris")
    ann.wait_for("#card h2")
    ann.activate("#host")
    ann.wait_for("#room-code")
    ann.activate("#open-room")
    ann.activate("[data-format=versus]")
    ann.press(Keys.ESCAPE)
    bob = visit(f"/r/{ann.wait_for('#room-code')}")
    for window in (ann, bob):
        window.wait_for_count("#members li", 2)
        window.press(Keys.ENTER)
    for window in (ann, bob):
        window.wait_for("#play[data-phase=playing] #rivals figure")
    bob.press_until([Keys.SPACE], "#play[data-phase=finished]")
    ann.wait_for_text("#lobby-heading", "You win!")
    assert bob.wait_for("#lobby-heading").endswith(" wins!")
    ann.wait_for_text("#round-results [data-you] .room-total", "Total 10")


def test_firefox_with_all_cookies_blocked_plays_as_a_guest_and_is_told(visit_in_firefox):
    window = visit_in_firefox("/2048", {"network.cookie.cookieBehavior": 2})
    assert "nothing is kept" in window.wait_for("#toast")
    window.wait_for_count("#board .box", 16)
    dealt = window.read("#board .box")
    window.press(*ARROWS)
    eventually(lambda: window.read("#board .box") != dealt)
