"""Every page and state fits every screen, and axe-core finds nothing in it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import HOST, keys, send
from tests.support.layout import EXTREMES, POINTERS, SIZES, sweep
from tests.support.pages import add_bot, open_member
from tests.support.server import tuned_server

EVERY_TILE = [[2 ** min(row * 8 + column + 1, 29) for column in range(8)] for row in range(3)]
EVERY_TILE += [[2**29] + [0] * 7] + [[0] * 8] * 4
BEST = "1314190"
LONG_NAME = "Wolfgang Amadeus Mozart"
# What hours of play would bring.
LATE_FIGURES = {
    "2048": {"#score, #best, .figure": "31419000"},
    "tetris": {"#score, .figure": BEST, "#lines": "148/150", "#time": "28:48", "#pace": "10.00"},
}
WIDEST_LETTERS = "WM"
FULLEST_CARD = """(card) => {
    card.querySelector(".verdict").innerHTML =
        "<strong>Your best yet, by 12340!</strong><span>Place 100 of all time</span>";
    card.querySelector(".links").append(
        Object.assign(document.createElement("span"), {textContent: "Put your name on it"}));
}"""
NOTICES = {
    "#offline": "Pages load, but something blocks WebSockets. "
    "Try another browser, or check the proxy.",
    "#toast": "Your saved game could not be read, so here is a new one.",
}


@pytest.fixture
def quick_server(tmp_path):
    with tuned_server(tmp_path, countdown_ms=100, code_letters=WIDEST_LETTERS) as running:
        yield running


def write(page, texts):
    page.evaluate(
        """(texts) => {
            for (const [selector, text] of Object.entries(texts))
                for (const part of document.querySelectorAll(selector))
                    Object.assign(part, {textContent: text, hidden: !text});
        }""",
        texts,
    )


def fill_invitation(page):
    """As on a host with several addresses and a share sheet, and with the widest code."""
    write(page, {"#room-code": "WWWW", "#share-invite": "Share…"})
    page.locator("#invite-address").evaluate(
        "(picker) => { picker.hidden = false; picker.add(new Option('192.168.156.101')); }"
    )


def solo_states(page, game):
    page.goto(f"/{game}")
    page.wait_for_selector("#board .box, #board td", state="attached")
    yield "at first", SIZES
    for dialog in ("modes", "settings"):
        page.click(f"#open-{dialog}")
        yield dialog, EXTREMES
        page.keyboard.press("Escape")

    if game == "tetris":
        send(page, game, {"type": "open", "mode": "marathon"})
        expect(page.locator("#best")).to_have_text(BEST)
        yield "before a marathon", SIZES
    start = {"mode": "cascade", "board": EVERY_TILE} if game == "2048" else {"gravity": False}
    send(page, game, {"type": "new", **start}, *keys(32, 67))
    expect(page.locator("#unranked")).to_be_visible()
    write(page, LATE_FIGURES[game] | NOTICES)
    yield "in play, with notices", SIZES
    write(page, dict.fromkeys(NOTICES, ""))
    page.click("#start")
    yield "asking", EXTREMES
    page.keyboard.press("Escape")

    if game == "2048":
        almost = [[1024, 1024, 0, 0]] + [[0] * 4] * 3
        send(page, game, {"type": "new", "mode": "classic", "board": almost}, *keys(37))
        expect(page.locator("#card")).to_be_visible()
        yield "won", EXTREMES
    small = {"mode": "classic", "size": 3} if game == "2048" else {}
    final = send(page, game, {"type": "new", **small}, *keys(37, 38, 39, 40, 32) * 100)
    expect(page.locator("#challenge")).to_be_visible()
    write(page, LATE_FIGURES[game])
    page.locator("#card").evaluate(FULLEST_CARD)
    yield "result", SIZES
    page.press("#challenge", "Enter")
    yield "sharing", EXTREMES
    page.keyboard.press("Escape")
    page.press("[data-part=fold]", "Enter")
    yield "result put aside", SIZES
    return final["replay"]


def occasion_states(page, game, server):
    """A challenge and the daily, each with a rival whose name is long."""
    rival = server.connect(game, new_token())
    rival.ask("name", name=LONG_NAME)
    rival.ask("new", **{"size": 3} if game == "2048" else {"mode": "sprint"})
    page.goto(f"/c/{rival.finish(37, 38, 39, 40, 32)['replay']}")
    expect(page.locator("#card")).to_contain_text("Wolfgang Amad…")
    yield "challenged", SIZES
    send(page, game, *keys(13), *keys(37, 38, 39, 40, 32) * 100)
    expect(page.locator("#card .figure")).to_be_visible()
    yield "a challenge's end", EXTREMES
    rival.ask("new", mode="daily")
    rival.press(37, 38, 39, 40, 32)  # a puzzle may have no move left or up
    rival.ask("new")
    page.goto("/scores")
    page.goto(f"/{game}?mode=daily")
    expect(page.locator("#rival-name")).to_contain_text(LONG_NAME)
    yield "before the daily", SIZES
    send(page, game, *keys(13, 37, 40))
    expect(page.locator("#card")).to_be_hidden()
    yield "in the daily", SIZES
    send(page, game, *keys(13), *keys(37, 38, 39, 40, 32) * 100)
    expect(page.locator("#share-result")).to_be_visible()
    yield "the daily's end", SIZES
    send(page, game, {"type": "open", "mode": "classic"})


def room_states(page, game, server):
    page.click("#host")
    expect(page.locator("#lobby")).to_be_visible()
    if game == "tetris":
        send(page, game, {"type": "settings", "mode": "versus"})
    code = page.inner_text("#room-code")
    rivals = [server.connect(game) for _ in range(3)]
    for rival in rivals:
        rival.ask("name", name=LONG_NAME)
        rival.ask("join", room=code)
        rival.ask("ready")
    add_bot(page, 1)
    expect(page.locator("#members li")).to_have_count(5)
    fill_invitation(page)
    yield "lobby", SIZES
    open_member(page, "CPU 1")
    yield "a member's dialog", EXTREMES
    page.press("#remove-member", "Enter")
    expect(page.locator("#members li")).to_have_count(4)
    page.click("#ready")
    expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
    yield "round", SIZES
    if game == "tetris":
        send(page, game, *keys(32) * 30)
        expect(page.locator("#card")).to_be_visible()
        yield "out of the round", SIZES
    cookies = page.context.cookies()
    page.context.clear_cookies(name="tilehall_session")
    page.goto(f"/r/{code}")
    expect(page.locator("#spectating")).to_be_visible()
    yield "waiting for the next round", EXTREMES
    page.context.add_cookies(cookies)
    page.goto(f"/watch/{code}")
    page.wait_for_selector("#boards figure")
    fill_invitation(page)
    yield "watching", SIZES
    for rival in rivals:
        rival.ask("leave")
    page.goto(f"/{game}")
    expect(page.locator("#round-replay")).to_be_visible()
    yield "places", SIZES
    page.press("#to-lobby:visible", "Enter")
    page.press("#open-room", "Enter")
    yield "the room's settings", EXTREMES
    page.keyboard.press("Escape")
    rival = server.connect(game)
    rival.ask("name", name=LONG_NAME)
    rival.ask("join", room=code)
    rival.ask("ready")
    series = {"type": "settings", "rounds": 1, "teams": True, "balance": True}
    send(page, game, series, {"type": "ready"}, {"type": "start"})
    rival.until("room", phase="playing")
    rival.ask("leave")
    expect(page.locator("#lobby-heading")).to_contain_text(re.compile("series|系列赛"))
    expect(page.locator("#lobby")).to_be_visible()
    yield "podium", SIZES
    if game == "tetris":
        send(page, game, {"type": "leave"})
        page.goto(f"/{game}?computer=1")
        expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
        send(page, game, *keys(32) * 30)
        expect(page.locator("#lobby")).to_be_visible()
        write(page, {"#next-level": "Try level 6"})
        yield "after a game against the computer", SIZES


def learning_states(page, game):
    page.goto(f"/{game}?exercise=")
    expect(page.locator("#task p")).not_to_be_empty()
    send(page, game, *keys(37, 38, 39, 40, 32) * 10)
    expect(page.locator("#card .card-note")).to_be_visible()
    yield "a missed tactic", SIZES
    page.goto(f"/position/{game}")
    page.locator(".editor-squares button").last.click()
    yield "setting up a position", EXTREMES
    page.click("#play-position")
    expect(page.locator("#edit-position")).to_be_visible()
    yield "a position", EXTREMES


def game_states(page, game, server):
    replay = yield from solo_states(page, game)
    yield from occasion_states(page, game, server)
    yield from room_states(page, game, server)
    send(page, game, {"type": "leave"})
    page.goto(f"/replay/{replay}")
    page.wait_for_selector("#boards figure")
    page.click("#pause")
    yield "replay", SIZES
    page.click("#open-review")
    expect(page.locator("#accuracy")).to_be_visible(timeout=30_000)
    yield "review", SIZES
    page.press("#try-again", "Enter")
    expect(page.locator("#task")).to_be_visible()
    expect(page.locator("#turns_left")).to_have_text("1")
    yield "trying again", SIZES
    send(page, game, *keys(37, 38, 39, 32))
    expect(page.locator("#card")).to_be_visible()
    yield "tried again", EXTREMES
    yield from learning_states(page, game)


def tour(page, server):
    """Bring the page to each state in turn, and give its name and the sizes to try it at."""
    for game in ("2048", "tetris"):
        for state, sizes in game_states(page, game, server):
            yield f"{game} {state}", sizes
    boards = ("", "?game=tetris&mode=marathon", "?size=8", "?mode=daily")
    page.goto("/scores?game=tetris&mode=marathon")
    player = page.locator("a.player").first.get_attribute("href")
    scores = [f"/scores{each}" for each in boards]
    page.goto(server.owner_link())
    yield "becoming the owner", EXTREMES
    page.click("#become-owner")
    page.wait_for_url("**/owner")
    for path in ("/", *scores, "/month", player, "/nowhere", "/learn", "/owner", "/me"):
        page.goto(path)
        if path == "/":
            page.wait_for_selector("#rooms li")
        yield path, EXTREMES
    page.click("#pair")
    expect(page.locator("#pair-qr")).to_be_visible()
    yield "pairing", EXTREMES


def arrive(visit, server, pointer, **options):
    page = visit("/", POINTERS[pointer], on=server, reduced_motion="reduce", **options)
    cookie = {"name": "tetris_high_score_marathon", "value": BEST, "domain": HOST, "path": "/"}
    page.context.add_cookies([cookie])
    return page


@pytest.mark.parametrize("locale", ["en", "zh-CN"])
@pytest.mark.parametrize("pointer", POINTERS)
def test_every_state_fits_every_screen(visit, quick_server, pointer, locale):
    page = arrive(visit, quick_server, pointer, locale=locale)
    # Chinese is the shorter nearly everywhere, so a sample of the sizes does for it.
    faults = {
        state: sweep(page, sizes if locale == "en" else {*EXTREMES, *sizes[1::6]})
        for state, sizes in tour(page, quick_server)
    }
    assert not any(faults.values()), "\n".join(f"{s}: {f}" for s, f in faults.items() if f)


@pytest.mark.parametrize(
    ("pointer", "theme", "locale"), [("mouse", "light", "en"), ("touch", "dark", "zh-CN")]
)
def test_every_state_is_accessible(visit, quick_server, pointer, theme, locale):
    page = arrive(visit, quick_server, pointer, color_scheme=theme, locale=locale)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    faults = [
        (state, violation["id"], violation["nodes"][0]["target"])
        for state, _ in tour(page, quick_server)
        for violation in Axe().run(page).response["violations"]
    ]
    assert faults == []


def test_the_language_and_theme_switches_are_remembered(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.select_option("[data-setting=theme]", "dark")
    page.click("[data-language=zh]")
    expect(page.locator("#card button")).to_contain_text("开始")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
