"""Every page and state fits its screen, and axe-core finds nothing in it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.chromium import DESKTOP, PHONE, PHONE_ON_SIDE, keys, send
from tests.support.server import tuned_server

DEVICES = {"desktop": DESKTOP, "phone": PHONE, "phone on its side": PHONE_ON_SIDE}
EVERY_TILE = [[2 ** min(row * 8 + column + 1, 29) for column in range(8)] for row in range(3)]
EVERY_TILE += [[2**29] + [0] * 7] + [[0] * 8] * 4

MISFITS = """() => {
    const parts = [...document.querySelectorAll(
        "#board, .stats, .tray, .pad button, .menu > *, .bar > *, .gallery figure"
    )].filter((part) => part.checkVisibility({visibilityProperty: true}) && part.offsetWidth);
    const name = (part) => part.id || part.className || part.dataset.action || part.tagName;
    const faults = [];
    for (const part of [...parts, ...document.querySelectorAll("#card, #lobby")]) {
        const box = part.getBoundingClientRect();
        if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight)
            faults.push(`${name(part)} is cut off`);
        if (part.matches(".pad button") && Math.min(box.width, box.height) < 48)
            faults.push(`${name(part)} is small`);
        for (const other of parts.includes(part) ? parts.slice(parts.indexOf(part) + 1) : []) {
            const to = other.getBoundingClientRect();
            if (box.left < to.right - 1 && to.left < box.right - 1
                && box.top < to.bottom - 1 && to.top < box.bottom - 1)
                faults.push(`${name(part)} overlaps ${name(other)}`);
        }
    }
    for (const box of document.querySelectorAll("#board .box"))
        if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            faults.push(`${box.textContent} overflows`);
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth) faults.push("it scrolls sideways");
    if (parts.some((part) => part.id === "board") && page.scrollHeight > innerHeight)
        faults.push("it scrolls");
    return faults;
}"""


@pytest.fixture(scope="module")
def quick_server(tmp_path_factory):
    with tuned_server(
        tmp_path_factory.mktemp("looks"), "play.countdown.COUNTDOWN_MS=100"
    ) as running:
        yield running


def tour(page, server):
    """Bring the page to each state in turn, and name it."""
    for game in ("2048", "tetris"):
        page.goto(f"/{game}")
        page.wait_for_selector("#board .box, #board td", state="attached")
        yield f"{game} at first"
        for dialog in ("modes", "settings"):
            page.click(f"#open-{dialog}")
            yield f"{game} {dialog}"
            page.keyboard.press("Escape")
        start = {"board": EVERY_TILE} if game == "2048" else {"mode": "marathon", "gravity": False}
        send(page, game, {"type": "new", **start}, *keys(32, 67, 39))
        expect(page.locator("#unranked")).to_be_visible()
        yield f"{game} in play"
        page.click("#start")
        yield f"{game} asking"
        page.keyboard.press("Escape")
        small = {"size": 3} if game == "2048" else {}
        final = send(page, game, {"type": "new", **small}, *keys(37, 38, 39, 40, 32) * 100)
        expect(page.locator("#card .figure")).to_be_visible()
        yield f"{game} result"

        page.click("#host")
        expect(page.locator("#lobby")).to_be_visible()
        code = page.inner_text("#room-code")
        rivals = [server.connect(game) for _ in range(3)]
        for rival in rivals:
            rival.ask("join", room=code)
            rival.ask("ready")
        expect(page.locator("#members li")).to_have_count(4)
        yield f"{game} lobby"
        page.click("#ready")
        expect(page.locator("#play")).to_have_attribute("data-phase", "playing")
        yield f"{game} round"
        for path in (f"/watch/{code}", f"/replay/{final['replay']}"):
            page.goto(path)
            page.wait_for_selector("#boards figure")
            yield path
        for rival in rivals:
            rival.ask("leave")
        page.goto(f"/{game}")
        expect(page.locator("#round-replay")).to_be_visible()
        yield f"{game} places"
    for path in ("/", "/scores?game=tetris&mode=marathon", "/scores?size=8", "/nowhere"):
        page.goto(path)
        if path == "/":
            page.wait_for_selector("#rooms li")
        yield path


@pytest.mark.parametrize(
    ("device", "theme", "locale"),
    [
        ("desktop", "light", "en"),
        ("desktop", "dark", "zh-CN"),
        ("phone", "dark", "en"),
        ("phone on its side", "light", "zh-CN"),
    ],
)
def test_every_state_fits_and_is_accessible(visit, quick_server, device, theme, locale):
    options = {"color_scheme": theme, "locale": locale, "reduced_motion": "reduce"}
    page = visit("/", DEVICES[device], on=quick_server, **options)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    faults = {}
    for state in tour(page, quick_server):
        violations = Axe().run(page).response["violations"]
        found = page.evaluate(MISFITS) + [(v["id"], v["nodes"][0]["target"]) for v in violations]
        if found:
            faults[state] = found
    assert faults == {}


def test_the_language_and_theme_switches_are_remembered(visit):
    page = visit("/tetris")
    page.click("#open-settings")
    page.select_option("[data-setting=theme]", "dark")
    page.click("[data-language=zh]")
    expect(page.locator("#card button")).to_contain_text("开始")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
