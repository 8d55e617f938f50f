"""A player's own page, and their other devices."""

import json
import re

from playwright.sync_api import expect

from tests.support.chromium import PHONE, keys, send
from tests.support.pages import becomes, tiles

TO_THE_END = [{"type": "new", "size": 3}, *keys(37, 38, 39, 40) * 100]
OPENING = [{"type": "open", "size": 4}, *keys(37, 38, 39, 40) * 3]


def flat(snapshot):
    return [tile for row in snapshot["board"] for tile in row]


def offer(page):
    page.goto("/me")
    with page.expect_response("**/api/me/pair*") as answer:
        page.click("#pair")
    expect(page.locator("#pair-qr")).to_be_visible()
    return answer.value.json()


def both_are_paired(*pages):
    """Each reloads by itself, which would interrupt a test that went elsewhere too soon."""
    for page in pages:
        expect(page.locator("#devices li")).to_have_count(2)
        page.wait_for_load_state()


def test_a_phone_joins_by_the_link_chooses_a_saved_game_and_is_signed_out(visit):
    laptop, phone = visit("/"), visit("/", PHONE)
    send(laptop, "2048", {"type": "name", "name": "Ada"}, *OPENING)
    on_phone = send(phone, "2048", *TO_THE_END, *OPENING)
    url = offer(laptop)["url"]

    phone.goto(url)
    expect(phone.locator("#which")).to_contain_text("is merged into Ada")
    phone.keyboard.press("Escape")
    assert phone.evaluate("fetch('/api/me').then((r) => r.json())")["name"] != "Ada"
    phone.goto(url)
    phone.click("[data-person='0']")
    expect(phone.locator("h1")).to_have_text("Ada")
    both_are_paired(laptop, phone)
    expect(laptop.locator("#history li")).to_have_count(1)

    phone.click("[data-keep=true]")
    phone.click("#question-yes")
    expect(phone.locator(".clash")).to_have_count(0)
    phone.goto("/2048")
    becomes(tiles, phone, flat(on_phone))

    laptop.get_by_role("button", name="Sign out").click()
    laptop.click("#question-yes")
    expect(laptop.locator("#devices li")).to_have_count(0)
    expect(phone.locator("#toast")).to_contain_text("signed out by another")
    becomes(lambda page: sum(map(bool, tiles(page))), phone, 2)
    assert flat(send(laptop, "2048", {"type": "open"})) == flat(on_phone)


def test_a_device_whose_player_is_erased_is_told_and_shows_nothing_of_them(visit):
    laptop, phone = visit("/"), visit("/")
    send(laptop, "tetris", {"type": "name", "name": "Ada"}, {"type": "new", "mode": "marathon"})
    best = send(laptop, "tetris", *keys(13, 32))["best"]
    phone.goto(offer(laptop)["url"])
    phone.click("#question-yes")
    both_are_paired(laptop, phone)
    phone.goto("/tetris")
    expect(phone.locator("#best")).to_have_text(str(best))
    laptop.click("#erase")
    laptop.click("#question-yes")
    expect(phone.locator("#toast")).to_contain_text("deleted on another device")
    phone.goto("/tetris?mode=marathon")
    expect(phone.locator("#card h2")).to_have_text("Marathon")
    assert (phone.inner_text("#best"), "Ada" in phone.content()) == ("0", False)
    expect(phone.locator("#toast")).to_be_hidden()


def test_keys_and_timing_follow_the_player_to_a_typed_code_and_past_a_wipe(visit):
    laptop, other = visit("/tetris"), visit("/me")
    laptop.click("#open-settings")
    laptop.route("**/api/controls", lambda route: route.abort(), times=1)
    with laptop.expect_response("**/api/controls"):
        laptop.get_by_label("ARR").fill("7")
        laptop.keyboard.press("Enter")
    laptop.click("#add-hold")
    with laptop.expect_response("**/api/controls"):
        laptop.keyboard.press("q")
    other.fill("#claim-code", "nonsense")
    other.keyboard.press("Enter")
    expect(other.locator("#toast")).to_contain_text("wrong")
    other.fill("#claim-code", offer(laptop)["code"].lower())
    other.keyboard.press("Enter")
    other.click("#question-yes")
    both_are_paired(laptop, other)
    laptop.evaluate("localStorage.clear()")
    for page in (other, laptop):
        page.goto("/tetris?mode=marathon")
        expect(page.locator("#keys")).to_contain_text("HoldCQ")
        expect(page.locator("#repeat-value")).to_have_value("7")


def test_a_game_is_found_again_downloaded_and_deleted(visit, own_server):
    page = visit("/", on=own_server)
    finals = [send(page, "2048", *TO_THE_END) for _ in range(3)]
    opened = send(page, "2048", *OPENING)
    page.reload()
    page.get_by_role("link", name="Continue").click()
    becomes(tiles, page, flat(opened))

    page.get_by_role("link", name="Me", exact=True).click()
    expect(page.locator("#results")).to_have_attribute("d", re.compile(r"^(M[^M]+){3}$"))
    expect(page.locator("#history strong")).to_have_text([str(e["score"]) for e in finals[::-1]])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download it all").click()
    assert len(json.loads(download.value.path().read_text())["replays"]) == 3
    page.get_by_role("link", name="Review").last.click()
    assert finals[0]["replay"] in page.url

    page.goto("/me")
    page.click("#erase")
    page.click("#question-yes")
    expect(page.locator("#history li")).to_have_count(0)
    assert own_server.request(f"/api/replays/{finals[0]['replay']}").status == 404
    assert own_server.request("/api/scores/2048/classic?size=3").json()["scores"] == []
