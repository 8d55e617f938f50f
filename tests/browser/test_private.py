"""A private server and its owner, in a browser."""

import io
import re

import pytest
import segno
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import HOST, PHONE, send
from tests.support.layout import sweep
from tests.support.pages import becomes, tiles
from tests.support.server import Server

NAME = "The Ito family’s very own games room 游戏厅"
SIZES = [(320, 454), (700, 900), (844, 390), (1280, 720)]


@pytest.fixture
def private(tmp_path):
    (tmp_path / "password").write_text("sesame", "utf-8")
    file = str(tmp_path / "password")
    with Server(tmp_path, "--name", NAME, TILEHALL_PASSWORD_FILE=file) as running:
        yield running


def type_password(page, password="sesame"):
    page.fill("#password", password)
    page.keyboard.press("Enter")


def member(visit, server, path):
    page = visit("/", on=server)
    page.goto(path)
    type_password(page)
    expect(page.locator("#open-settings")).to_be_visible()
    return page


def test_a_stranger_is_asked_in_their_language_and_goes_on_to_their_page(visit, private):
    page = visit("/scores?game=tetris&mode=dig#top", PHONE, on=private, locale="zh-CN")
    expect(page.locator("h1")).to_have_text(NAME)
    assert not sweep(page, SIZES)
    type_password(page, "wrong")
    expect(page.locator("#news")).to_have_text("密码不对。")
    type_password(page)
    expect(page.locator("#open-settings")).to_be_visible()
    assert page.url.endswith("/scores?game=tetris&mode=dig#top")
    assert not sweep(page, SIZES)
    page.set_viewport_size({"width": 768, "height": 1024})
    assert page.evaluate("(e => e.scrollWidth <= e.clientWidth)(document.querySelector('.long'))")


def test_every_invitation_lets_a_guest_in_and_its_key_is_never_sent_in_an_address(visit, private):
    host = member(visit, private, "/2048?host=1")
    expect(host.locator("#invite-link")).to_have_attribute("href", re.compile("#key="))
    room, screen = (host.get_attribute(each, "href") for each in ("#invite-link", "#watch-link"))
    picture = io.BytesIO()
    segno.make_qr(room).save(picture, kind="svg", border=3, light="#fff", omitsize=True)
    assert host.evaluate("fetch(qr.src).then((e) => e.text())") == picture.getvalue().decode()
    me = host.context.new_page()
    me.goto("/me")
    with me.expect_response("**/api/me/pair*") as answer:
        me.click("#pair")
    ways = {room: "#lobby", screen: ".ticker .hall-name", answer.value.json()["url"]: "#question"}
    for link, arrival in ways.items():
        guest, asked = visit("/healthz", on=private), []
        guest.on("request", lambda sent, asked=asked: asked.append(sent))
        guest.goto(link)
        expect(guest.locator(arrival)).to_be_visible()
        expect(guest).not_to_have_url(re.compile("key="))
        # A page's `headers` are a draft, and `all_headers` what went over the wire.
        sent = [(e.url, e.all_headers() if e.is_navigation_request() else e.headers) for e in asked]
        assert room.partition("key=")[2] not in f"{sent} {private.log}"
    host.goto(screen)
    expect(host.locator("#phase")).to_be_visible()
    expect(host).not_to_have_url(re.compile("key="))
    assert not sweep(host, SIZES[1:])


def test_a_broken_invitation_says_so_and_the_password_still_works(visit, private):
    page = visit("/learn#key=1.cut", on=private)
    expect(page.locator("#news")).to_contain_text("cut short")
    page.check("[data-reveals]")
    expect(page.locator("#password")).to_have_attribute("type", "text")
    type_password(page)
    expect(page.locator("#open-settings")).to_be_visible()
    expect(page).to_have_url(re.compile("/learn$"))  # the button is there before the script runs


def test_an_invitation_outlasts_a_blip_and_can_be_pasted_into_another_browser(visit, private):
    host = member(visit, private, "/2048?host=1")
    expect(host.locator("#invite-key")).to_be_visible()
    link = host.get_attribute("#invite-link", "href")
    guest = visit("/healthz", on=private)
    guest.route("**/api/enter", lambda route: route.abort(), times=2)
    guest.goto(link.replace("#", "%23") + ").")
    expect(guest.locator("#lobby")).to_be_visible()
    other = visit("/learn", on=private)
    type_password(other, f"Come and play: {link} !")
    expect(other.locator("#open-settings")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/scores"])
def test_a_page_with_no_game_asks_for_a_new_password_too(visit, private, path):
    page = member(visit, private, path)
    (private.data.parent / "password").write_text("another", "utf-8")
    private.restart()
    expect(page.locator("#password")).to_be_visible()


def test_a_screen_that_is_left_on_renews_its_key(visit, private):
    host = member(visit, private, "/2048?host=1")
    expect(host.locator("#watch-link")).to_have_attribute("href", re.compile("#key="))
    screen = host.context.new_page()
    screen.clock.install()
    screen.route("**/api/guest-key", lambda route: route.fulfill(json={"key": "7.next"}))
    screen.goto(host.get_attribute("#watch-link", "href"))
    expect(screen.locator("#invite-link")).to_be_visible()
    screen.clock.fast_forward("01:00:01")
    expect(screen.locator("#invite-link")).to_have_attribute("href", re.compile("#key=7.next$"))
    expect(screen.locator("#qr")).to_have_attribute("src", re.compile("hour=7$"))


def test_a_new_password_is_asked_for_in_mid_game_and_the_game_is_still_there(visit, private):
    page = member(visit, private, "/2048")
    board = send(page, "2048", {"type": "key", "code": 37}, {"type": "key", "code": 38})["board"]
    (private.data.parent / "password").write_text("another", "utf-8")
    private.restart()
    type_password(page, "another")
    expect(page.locator("#board")).to_be_visible()
    becomes(tiles, page, [tile for row in board for tile in row])


def test_the_owner_is_asked_before_each_action_and_told_after_it(visit, own_server):
    troll = own_server.connect("2048", new_token())
    troll.ask("name", name="Troll")
    code = troll.ask("host")["code"]
    page = visit(own_server.owner_link(), PHONE, on=own_server)
    page.click("#become-owner")
    page.wait_for_url(f"http://{HOST}:{own_server.port}/owner")
    page.click("#owner-rooms button")
    page.get_by_role("button", name="Cancel").click()
    assert len(own_server.request("/api/rooms").json()["rooms"]) == 1
    page.reload()
    page.press("#owner-rooms button", "Enter")
    page.press("#question-yes", "Enter")
    expect(page.locator("#toast")).to_have_text(f"Room {code} is closed.")
    assert troll.until("left")["reason"] == "closed"
    page.get_by_role("button", name="Reset name").press("Enter")
    page.press("#question-yes", "Enter")
    expect(page.locator("#toast")).to_contain_text("Troll is now ")
    expect(page.locator("#online")).not_to_contain_text("Troll")
    assert not sweep(page, SIZES)
    page.get_by_role("button", name="Help back in").press("Enter")
    expect(page.locator("#pair-link")).to_contain_text("/me#code=")
    helped = visit(page.inner_text("#pair-link"), on=own_server)
    page.keyboard.press("Escape")
    helped.click("#question-yes")
    expect(helped.locator("h1")).to_have_text(page.inner_text("#online a"))
    page.press("#backup button", "Enter")
    with page.expect_download() as download:
        page.press("#question-yes", "Enter")
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    page.goto("/me")
    page.get_by_role("link", name="Owner’s page").click()
    expect(page.locator("#state")).to_be_visible()
