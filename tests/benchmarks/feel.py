"""What a player sees in Chromium."""

import gzip
import os
import random
import re
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.benchmarks.relay import relay
from tests.benchmarks.rig import CORES, load, percentile, running, table
from tests.support import chromium
from tests.support.chromium import DESKTOP, HOST, send
from tests.support.pages import becomes, leftmost, tiles

# For each key: the time until its answer is in the page, and until the frame that shows it begins.
STOPWATCH = """
window.times = [];
const pressed = new Map();
let downAt = 0;
addEventListener("keydown", (event) => { downAt = event.timeStamp; }, true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
    send.call(this, text);
    const {type, seq} = JSON.parse(text);
    if (type !== "key") return;
    pressed.set(seq, downAt);
    if (this.isWatched) return;
    this.isWatched = true;
    this.addEventListener("message", ({data}) => {
        const ack = Number(/"ack":(\\d+)/.exec(data.slice(-20))?.[1]);
        const at = pressed.get(ack);
        if (!pressed.delete(ack)) return;
        const drawn = performance.now() - at;
        requestAnimationFrame(() => times.push([drawn, performance.now() - at]));
    });
};
"""


@contextmanager
def browser():
    own_cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, CORES)  # a browser needs more than one
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)

        def visit(port, path):
            page = launched.new_context(**DESKTOP).new_page()
            page.add_init_script(STOPWATCH)
            page.goto(f"http://{HOST}:{port}{path}")
            page.wait_for_selector("#board .box, #board td", state="attached")
            return page

        yield visit
    os.sched_setaffinity(0, own_cores)


def press_and_time(page, name, keys, per_second=5):
    for turn in range(200):
        page.keyboard.press(keys[turn % len(keys)])
        time.sleep(random.uniform(0.8, 1.2) / per_second)
    drawn, shown = zip(*page.evaluate("times")[5:], strict=True)
    page.context.close()
    return [
        name,
        *(f"{percentile(each, 0.5):.1f} / {percentile(each, 0.95):.1f}" for each in (drawn, shown)),
    ]


def redraw(options):
    """Keydown to redraw in ms, median / p95, over 200 keys at five a second."""
    rows = []
    with running("2048") as server, browser() as visit, relay(server.port) as slow:
        for port, note in ((server.port, ""), (slow, ", through the relay")):
            page = visit(port, "/2048")
            rows.append(press_and_time(page, f"2048{note}", "asdsasdwu"))
            page = visit(port, "/tetris")
            send(page, "tetris", {"type": "new", "mode": "marathon"})
            rows.append(press_and_time(page, f"marathon{note}", "adwda"))

        page = visit(server.port, "/2048")
        rows.append(press_and_time(page, "2048, ten keys a second", "asdsasdwu", 10))
        page = visit(server.port, "/tetris?host=1")
        page.click("#ready")
        room = page.inner_text("#room-code")

        def play():
            rows.append(press_and_time(page, "versus, 16 boards", "adwda"))

        load(server, "marathon", 48, during=play, versus=15, watchers=0, room=room)
    table(["page", "in the page", "next frame begins"], rows)


def hold_right(page, ms):
    """Hold a key for exactly this long by the events' own clock, and see how far the piece goes."""
    still = {"type": "new", "mode": "marathon", "queue": "I", "gravity": False}
    send(page, "tetris", still, *chromium.keys(40, 40, 38, 36))
    becomes(leftmost, page, 0)
    session, began = page.context.new_cdp_session(page), time.time()
    for kind, at in (("keyDown", began), ("keyUp", began + ms / 1000)):
        time.sleep(max(0, at - time.time()))
        session.send("Input.dispatchKeyEvent", {"type": kind, "code": "KeyD", "timestamp": at})
    page.wait_for_timeout(200)
    return leftmost(page)


def wifi(options):
    """The same play directly, and through a relay that adds 20 to 40 ms to a round trip."""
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
