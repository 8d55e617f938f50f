"""What a player sees in Chromium."""

import gzip
import os
import random
import re
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig import CORES, load, percentile, running, table
from tests.support import chromium
from tests.support.chromium import DESKTOP, HOST, PHONE, send
from tests.support.pads import LEFT, PADS, add_player, plug, push
from tests.support.pages import becomes, leftmost, tiles
from tests.support.relay import relay

# For each key that moves something: the time until the frame that first shows it begins, and until
# its answer. It also counts the outcomes that were drawn, and those that the answer took back.
STOPWATCH = """
Object.assign(window, {times: [], foreseen: 0, takenBack: 0, latest: null});
const unanswered = [];
let downAt = 0;
addEventListener("keydown", (event) => { downAt = event.timeStamp; }, true);
addEventListener("DOMContentLoaded", () => {
    const board = document.getElementById("board");
    const noteFrame = () => {
        const key = unanswered.at(-1);
        if (key) key.shown ??= new Promise((done) =>
            requestAnimationFrame(() => done(performance.now() - key.at)));
    };
    if (board) new MutationObserver(noteFrame).observe(board, {subtree: true, attributes: true});
});
const pose = (cells) => `${cells?.map(([row, column]) => [row - cells[0][0], column])}`;
function holds(outcome, now, before) {
    if (now.pieces > before.pieces)
        return now.lines > before.lines || now.garbage < before.garbage || !now.piece
            || outcome.cells.every(([row, column]) => row < 0 || now.board[row][column] !== ".");
    if (outcome.cells) return pose(outcome.cells) === pose(now.piece?.cells);
    return `${outcome.slides}` === `${now.motion?.slides}`;
}
function answered(key, now, before) {
    const answer = performance.now() - key.at;
    const outcome = before.outcomes?.[key.code];
    foreseen += Boolean(outcome);
    takenBack += Boolean(outcome) && !holds(outcome, now, before);
    if (now.moves > before.moves || pose(now.piece?.cells) !== pose(before.piece?.cells))
        queueMicrotask(() => key.shown?.then((shown) => times.push([shown, answer])));
}
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    send.call(this, text);
    if (!this.url.includes("outcomes")) return;
    const {type, code, seq} = JSON.parse(text);
    if (type === "key") unanswered.push({code, seq, at: downAt});
    if (this.isWatched) return;
    this.isWatched = true;
    this.addEventListener("message", ({data}) => {
        if (!data.startsWith('{"type":"snapshot"')) return;
        const now = JSON.parse(data);
        while (unanswered[0]?.seq <= now.ack) answered(unanswered.shift(), now, latest ?? now);
        latest = now;
    });
};
window.isSettled = () => !unanswered.length;
"""
STILL = {"type": "new", "mode": "marathon", "gravity": False}
DRAWN_AND_TRUE = """() => {
    const drawn = [...document.querySelectorAll("#board td")].map((td) => td.matches(".filled"));
    const real = [...latest.board.join("")].map((mark) => mark !== ".");
    for (const [row, column] of latest.piece?.cells ?? [])
        if (row >= 0) real[10 * row + column] = true;
    return [drawn, real];
}"""
# By socket: from a key going down, or a pad's button, to the frame after its well has changed.
SOFA_STOPWATCH = """() => {
    window.bySocket = new Map();
    let downAt = 0, key = null;
    addEventListener("keydown", (event) => { downAt = event.timeStamp; }, true);
    for (const {buttons} of pads) for (const button of buttons) {
        let isPressed = false;
        Object.defineProperty(button, "pressed", {
            get: () => isPressed,
            set(now) { isPressed = now; if (now) downAt = performance.now(); },
        });
    }
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        send.call(this, text);
        if (text.includes('"key"')) key = {at: downAt, local: this.url.split("local=")[1] ?? "0"};
    };
    const wells = document.querySelectorAll(".local-own .well");
    wells.forEach((well, local) => new MutationObserver(() => {
        if (key?.local !== String(local)) return;
        const {at} = key;
        key = null;
        requestAnimationFrame(() =>
            bySocket.set(local, [...bySocket.get(local) ?? [], performance.now() - at]));
    }).observe(well, {subtree: true, attributes: true}));
}"""
FRAME_GAPS = """(ms) => new Promise((done) => {
    const gaps = [], began = performance.now();
    let last = 0;
    requestAnimationFrame(function note(at) {
        if (last) gaps.push(at - last);
        last = at;
        if (at - began < ms) requestAnimationFrame(note);
        else done(gaps);
    });
})"""


@contextmanager
def browser():
    own_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES)  # a browser needs more than one
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)

        def visit(port, path, device=DESKTOP):
            page = launched.new_context(**device).new_page()
            page.add_init_script(STOPWATCH)
            page.goto(f"http://{HOST}:{port}{path}")
            page.wait_for_selector("#board .box, #board td, #boards", state="attached")
            return page

        yield visit
    os.sched_setaffinity(0, own_cores)


def press_and_time(page, name, keys, per_second=5):
    for turn in range(200):
        page.keyboard.press(keys[turn % len(keys)])
        time.sleep(random.uniform(0.8, 1.2) / per_second)
    shown, answered = zip(*page.evaluate("times")[5:], strict=True)
    page.context.close()
    return [
        name,
        len(shown),
        *(
            f"{percentile(each, 0.5):.1f} / {percentile(each, 0.95):.1f}"
            for each in (shown, answered)
        ),
    ]


def redraw(options):
    """From keydown in ms, median / p95, over 200 keys at five a second."""
    rows = []
    with running("2048") as server, browser() as visit, relay(server.port) as slow:
        for port, note in ((server.port, ""), (slow, ", through the relay")):
            page = visit(port, "/2048")
            rows.append(press_and_time(page, f"2048{note}", "asdsasdwu"))
            page = visit(port, "/tetris")
            send(page, "tetris", {"type": "new", "mode": "marathon"})
            rows.append(press_and_time(page, f"marathon{note}", "adwda"))

            page = visit(port, "/tetris")
            send(page, "tetris", {"type": "host"})
            page.click("#ready")
            room = page.inner_text("#room-code")

            def play(page=page, note=note):
                rows.append(press_and_time(page, f"versus with 16 boards{note}", "adwda"))

            load(server, "marathon", 48, during=play, versus=15, watchers=0, room=room)
    table(["page", "keys that moved", "the frame that shows it begins", "its answer comes"], rows)


def sofa(options):
    """Four people at one screen and a bot, in a battle. From a press to its frame, in ms."""
    with running("2048") as server, browser() as visit:
        page = visit(server.port, "/tetris")
        page.evaluate(f"() => {{ {PADS} }}")
        send(page, "tetris", {"type": "host", "mode": "battle"}, {"type": "bot", "level": 3})
        for slot in (0, 1):
            plug(page, slot, f"make {slot}")
        for name, slot in (("Keys", None), ("Red", 0), ("Blue", 1)):
            add_player(page, name, slot)
        page.click("#ready")
        page.wait_for_selector("#play[data-phase=playing]")
        page.evaluate(SOFA_STOPWATCH)
        for turn in range(20 * options.runs):
            page.keyboard.press(("ArrowLeft", "ArrowRight")[turn % 2])
            time.sleep(random.uniform(0.03, 0.07))
            page.keyboard.press("ad"[turn % 2])
            for slot in (0, 1):
                time.sleep(random.uniform(0.03, 0.07))
                push(page, slot, LEFT + turn % 2)
        times = page.evaluate("[...bySocket].sort().map(([, times]) => times)")
    names = ("the arrows", "WASD", "one pad", "the other pad")
    rows = [
        [name, len(each), f"{percentile(each, 0.5):.1f} / {percentile(each, 0.95):.1f}"]
        for name, each in zip(names, times, strict=True)
    ]
    table(["player", "presses that moved", "median / p95"], rows)


def foresight(options):
    """2,000 random keys through the relay, at 15 a second, in battles against a level 5 bot."""
    chance, settled, wrong, garbage = random.Random(0), 0, 0, 0
    with running("2048") as server, browser() as visit, relay(server.port) as slow:
        page = visit(slow, "/tetris")
        send(page, "tetris", {"type": "host"}, {"type": "settings", "mode": "battle"})
        send(page, "tetris", {"type": "bot", "level": 5})
        for _ in range(100):
            if page.get_attribute("#play", "data-phase") != "playing":
                send(page, "tetris", {"type": "ready"})
                page.wait_for_selector("#play[data-phase=playing]")
            for key in chance.choices([*"adxzvsc", "Space"], (8, 8, 3, 2, 1, 4, 1, 1), k=20):
                page.keyboard.press(key)
                time.sleep(chance.expovariate(15))
            page.wait_for_function("() => isSettled()")
            drawn, real = page.evaluate(DRAWN_AND_TRUE)
            settled, wrong = settled + 1, wrong + (drawn != real)
            garbage += page.locator("#board .cG").count() > 0
        counts = page.evaluate("[foreseen, takenBack]")
    header = ["times settled", "with garbage", "not the server's board", "foreseen", "taken back"]
    table(header, [[settled, garbage, wrong, *counts]])


def frames(options):
    """The gaps between frames in ms, with the CPU slowed four times."""

    def slowed(page):
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        return page

    def after_key(page, key):
        page.wait_for_timeout(1500)
        page.evaluate(f"() => {{ window.gaps = ({FRAME_GAPS})(1800); }}")
        page.keyboard.press(key)
        return page.evaluate("gaps")

    def perfect_clear(device):
        page = slowed(visit(server.port, "/tetris", device))
        board = {"board": ["#########."] * 4, "queue": "I"}
        send(page, "tetris", STILL | board, *chromium.keys(38, 35))
        return page, after_key(page, "Space")

    def win(device):
        page = slowed(visit(server.port, "/2048", device))
        board = [[2, 0, 2, 0], [4, 8, 0, 0], [32, 16, 4, 2], [1024, 1024, 128, 64]]
        send(page, "2048", {"type": "new", "board": board}, *chromium.keys(40))
        return page, after_key(page, "d")

    def podium(device):
        host, *others = (server.connect("tetris") for _ in range(4))
        host.send("host")
        code = host.until("room")["code"]
        host.ask("settings", rounds=1)
        for each in others:
            each.ask("join", room=code)
        page = slowed(visit(server.port, f"/watch/{code}", device))
        for each in (host, *others):
            each.ask("ready")
        host.until("room", phase="playing")
        for each in others:
            each.finish(32)
        page.wait_for_selector("[data-scene=podium]", state="attached")
        return page, page.evaluate(FRAME_GAPS, 4000)

    rows = []
    with running("2048") as server, browser() as visit:
        for name, scene in {"perfect clear": perfect_clear, "2048": win, "podium": podium}.items():
            for device in (DESKTOP,) if scene is podium else (DESKTOP, PHONE):
                gaps = []
                for _ in range(options.runs):
                    page, some = scene(device)
                    page.context.close()
                    gaps += some
                figures = (percentile(gaps, 0.5), percentile(gaps, 0.95), max(gaps))
                size = "{width}×{height}".format(**device["viewport"])
                rows.append([name, size, *(f"{each:.1f}" for each in figures)])
    table(["moment", "window", "median", "p95", "longest"], rows)


def hold_right(page, ms):
    """Hold a key for exactly this long by the events' own clock, and see how far the piece goes."""
    send(page, "tetris", STILL | {"queue": "I"}, *chromium.keys(40, 40, 38, 36))
    becomes(leftmost, page, 0)
    session, began = page.context.new_cdp_session(page), time.time()
    for kind, at in (("keyDown", began), ("keyUp", began + ms / 1000)):
        time.sleep(max(0, at - time.time()))
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyD", "timestamp": at})
    page.wait_for_timeout(200)
    return leftmost(page)


def wifi(options):
    """The same play directly, and through a relay that adds 50 to 70 ms to a round trip."""
    rows = []
    keys = random.Random(0).choices("asdw", k=300)
    codes = [{"a": 37, "w": 38, "d": 39, "s": 40}[key] for key in keys]
    seeded = {"type": "new", "size": 6, "seed": "wifi"}
    with running("2048") as server, browser() as visit, relay(server.port) as slow:
        for name, port in (("direct", server.port), ("relay", slow)):
            page = visit(port, "/2048")
            expected = send(page, "2048", seeded, *chromium.keys(*codes))["board"]
            send(page, "2048", seeded)
            for key in keys:
                page.keyboard.press(key)
            page.wait_for_timeout(1000)
            is_same = tiles(page) == [tile for row in expected for tile in row]
            page = visit(port, "/tetris")
            columns = sorted({hold_right(page, 250) for _ in range(10)})
            rows.append([name, "yes" if is_same else "NO", ", ".join(map(str, columns))])
    table(["path", "300 quick keys give the right board", "columns in ten holds of 250 ms"], rows)


def weight(options):
    """Each game page with all of its files, gzipped, in KB."""

    def kilobytes(path):
        page = server.request(path, Accept_Encoding="gzip").body
        files = set(re.findall(r'"(/static/[^"]+)"', gzip.decompress(page).decode()))
        sizes = [len(server.request(each, Accept_Encoding="gzip").body) for each in files]
        return f"{(len(page) + sum(sizes)) / 1000:.1f}"

    with running("2048") as server:
        rows = [
            [game, *(kilobytes(f"/{game}?lang={lang}") for lang in ("en", "zh"))]
            for game in ("2048", "tetris")
        ]
    table(["page", "English", "Chinese"], rows)
