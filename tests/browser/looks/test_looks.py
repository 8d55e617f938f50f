"""Every page and state fits every screen, and axe-core finds nothing in it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.chance import new_token
from tests.support.chromium import HOST, keys, send
from tests.support.layout import EXTREMES, POINTERS, SIZES, sweep
from tests.support.pages import add_bot, open_member
from tests.support.server import eventually, tuned_server

EVERY_TILE = [[2 ** min(row * 8 + column + 1, 29) for column in range(8)] for row in range(3)]
EVERY_TILE += [[2**29] + [0] * 7] + [[0] * 8] * 4
BEST = "1314190"
LONG_NAME = "Wolfgang Amadeus Mozart"
# What hours of play would bring.
LATE_FIGURES = {
    "2048": {"score": 31419000, "best": 31419000},
    "tetris": {"score": int(BEST), "lines": 148, "ms": 1_728_000, "pieces": 17_280},
}
A_RECORD = {"ranked": True, "record": True, "earlier_best": 1000}
WIDEST_LETTERS = "WM"
# The page writes every text itself. Only what it is told is changed: it is on a host with several
# addresses and a share sheet, and `laidOver` has fields for its snapshots.
RETOLD = """
window.laidOver = {};
navigator.share = async () => {};
const parse = JSON.parse;
JSON.parse = (text) => {
    const told = parse(text);
    told?.invites?.push("http://192.168.156.101:2048");
    if (told?.type === "room" && laidOver.beatsTheBot && told.result) {
        for (const line of told.result.lines) line.place = line.bot ? 2 : 1;
        for (const each of told.players) each.rating = 2500;
    }
    return told?.type === "snapshot" ? {...told, ...laidOver} : told;
};
window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(laidOver.isBlocked ? `${url.split("?")[0]}/blocked` : url);
        window.pageSocket ??= this;
    }
};
"""
NOTICES = """async () => {
    const {explain} = await import(document.querySelector("link[href$='/notices.js']").href);
    laidOver.isBlocked = true;
    pageSocket.close();
    explain({code: "game_unreadable"});
    setInterval(() => explain({code: "game_unreadable"}), 4000);
}"""


@pytest.fixture
def quick_server(tmp_path):
    with tuned_server(tmp_path, countdown_ms=100, code_letters=WIDEST_LETTERS) as running:
        yield running


def lay_over(page, fields):
    page.evaluate("(fields) => { laidOver = fields; }", fields)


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
    lay_over(page, LATE_FIGURES[game])
    send(page, game, {"type": "new", **start}, *keys(32, 67))
    expect(page.locator("#unranked")).to_be_visible()
    page.click("#start")
    yield "asking", EXTREMES
    page.keyboard.press("Escape")
    send(page, game, {"type": "new", **start}, *keys(32, 67))
    expect(page.locator("#card")).to_be_hidden()
    page.evaluate(NOTICES)
    expect(page.locator("#offline")).to_contain_text("WebSocket")
    yield "in play, with notices", SIZES
    page.reload()
    page.wait_for_selector("#board .box, #board td", state="attached")

    if game == "2048":
        almost = [[1024, 1024, 0, 0]] + [[0] * 4] * 3
        send(page, game, {"type": "new", "mode": "classic", "board": almost}, *keys(37))
        expect(page.locator("#card")).to_be_visible()
        yield "won", EXTREMES
    small = {"mode": "classic", "size": 3} if game == "2048" else {}
    lay_over(page, LATE_FIGURES[game] | A_RECORD)
    page.evaluate("localStorage.removeItem('tilehall-name-offered')")
    asked = []
    page.route("**/api/places/**", lambda route: asked.append(route), times=1)
    final = send(page, game, {"type": "new", **small}, *keys(37, 38, 39, 40, 32) * 100)
    eventually(lambda: page.locator("#challenge").is_visible() and asked)
    asked[0].fulfill(json={"ever": {"place": 100, "replay": final["replay"]}, "isNamed": False})
    expect(page.locator("#standing")).to_contain_text("100")
    expect(page.locator("#offer-name")).to_be_visible()
    expect(page.locator(".new-best")).to_have_count(0)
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
    expect(page.locator("#invite-address")).to_be_visible()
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
        lay_over(page, {"beatsTheBot": True})
        send(page, game, *keys(32) * 30)
        expect(page.locator("#next-level")).to_contain_text("6")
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
    page = visit(
        "/", POINTERS[pointer], on=server, reduced_motion="reduce", script=RETOLD, **options
    )
    cookie = {"name": "tetris_high_score_marathon", "value": BEST, "domain": HOST, "path": "/"}
    page.context.add_cookies([cookie])
    return page


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    return page.evaluate(
        """axe.run({resultTypes: ["violations"]})
            .then((found) => found.violations.map(({id, nodes}) => [id, nodes[0].target]))"""
    )


@pytest.mark.parametrize(
    ("pointer", "locale", "audited_theme"),
    [
        ("mouse", "en", "light"),
        ("touch", "en", None),
        ("mouse", "zh-CN", None),
        ("touch", "zh-CN", "dark"),
    ],
)
def test_every_state_fits_every_screen_and_is_accessible(
    visit, quick_server, pointer, locale, audited_theme
):
    theme = audited_theme or "light"
    page = arrive(visit, quick_server, pointer, color_scheme=theme, locale=locale)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    faults = []
    for state, sizes in tour(page, quick_server):
        found = violations(page) if audited_theme else []
        # Chinese is the shorter nearly everywhere, so a sample of the sizes does for it.
        found += sweep(page, sizes if locale == "en" else {*EXTREMES, *sizes[1::6]}).items()
        faults += [f"{state}: {each}" for each in found]
    assert not faults, "\n".join(faults)


def test_the_language_and_theme_switches_are_remembered(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.select_option("[data-setting=theme]", "dark")
    page.click("[data-language=zh]")
    expect(page.locator("#card button")).to_contain_text("开始")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
