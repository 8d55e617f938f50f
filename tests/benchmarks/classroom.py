"""A room of 48."""

import gzip
import http.client
import os
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from unittest.mock import patch

from games.tetris.bot import ENGINE
from tests.benchmarks.feel import FRAME_GAPS, browser
from tests.benchmarks.rig import ON_SERVER_CORE, load, percentile, running, spread, table
from tests.support.bots import play_out
from tests.support.chance import new_token
from tests.support.matches import start
from tests.support.server import APP, Server
from tests.tetris.stacking import PLANNER

CLASS, SECONDS = 48, 15
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
PASSWORD = "open sesame"
CONNECTIONS_EACH = 6  # as a browser has


def against_a_small_room(options):
    def run(seats):
        with running("marathon") as server:
            return load(server, "marathon", SECONDS, versus=seats, watchers=1)

    pairs = [(run(16), run(CLASS)) for _ in range(min(options.runs, 3))]
    measures = {
        "KB a second to one player": lambda run: run.bytes / SECONDS / 1000,
        "% of a core": lambda run: 100 * run.cores,
        "a key's answer, p99 ms": lambda run: run.p99,
    }
    rows = [
        [
            name,
            *(spread(list(map(of, runs)), 1) for runs in zip(*pairs, strict=True)),
            spread([of(large) / of(small) for small, large in pairs], 2),
        ]
        for name, of in measures.items()
    ]
    table(["measure", "16 players", f"{CLASS} players", "ratio"], rows)


def big_screen(options):
    """The gaps between its frames in ms, with its CPU slowed four times, during a versus."""
    rows = []
    for seats in (16, CLASS):
        with running("marathon") as server, browser() as visit:
            host, gaps = server.connect("tetris", new_token()), []
            code = host.ask("host")["code"]
            host.ask("sit_out")
            page = visit(server.port, f"/watch/{code}", TELEVISION)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})

            def watch(page=page, gaps=gaps):
                gaps += page.evaluate(FRAME_GAPS, 1000 * (SECONDS - 1))

            load(server, "marathon", SECONDS, watch, versus=seats, watchers=0, room=code)
        figures = (percentile(gaps, 0.5), percentile(gaps, 0.95), max(gaps))
        rows.append([seats, *(f"{each:.1f}" for each in figures)])
    table(["players", "median", "p95", "longest"], rows)


def first_load(port, statuses):
    """The password's page and then the game's, each with its files."""
    links = [http.client.HTTPConnection("127.0.0.1", port, 60) for _ in range(CONNECTIONS_EACH)]
    cookies, cached = {}, set()

    def begin(link, path, body=None):
        headers = {"Accept-Encoding": "gzip", "Accept": "text/html"}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        link.request("POST" if body else "GET", path, body, headers)

    def end(link):
        reply = link.getresponse()
        statuses.append(reply.status)
        lines = reply.headers.get_all("Set-Cookie") or []
        cookies.update(line.split(";")[0].split("=", 1) for line in lines)
        body = reply.read()
        return gzip.decompress(body) if reply.headers["Content-Encoding"] else body

    def page(path):
        begin(links[0], path)
        files = [*set(re.findall(r'"(/static/[^"]+)"', end(links[0]).decode())) - cached]
        cached.update(files)
        for first in range(0, len(files), len(links)):
            batch = [*zip(links, files[first:], strict=False)]
            for link, file in batch:
                begin(link, file)
            for link, _ in batch:
                end(link)

    page("/tetris")
    begin(links[0], "/api/enter", f'{{"password": "{PASSWORD}"}}')
    end(links[0])
    page("/tetris")


def arrivals(options):
    """48 first loads at once through the password, while 48 others play a versus."""
    statuses, seconds = [], []

    def arrive():
        began = time.perf_counter()
        # At a low priority, so that they wait for whoever times the keys.
        with ThreadPoolExecutor(CLASS, initializer=os.nice, initargs=(19,)) as pool:
            [*pool.map(lambda _: first_load(server.port, statuses), range(CLASS))]
        seconds.append(time.perf_counter() - began)

    waits = []
    for _ in range(min(options.runs, 3)):
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(folder, command=[*ON_SERVER_CORE, *APP], TILEHALL_PASSWORD=PASSWORD) as server,
            patch.dict(os.environ, HALL_PASSWORD=PASSWORD),
        ):
            first_load(server.port, [])  # the host's, which is the first
            waits.append(load(server, "marathon", 5, arrive, versus=CLASS, watchers=1).p99)
    head = ["answers by status; each first page is a 401", "s until all are in", "a key, p99 ms"]
    table(head, [[dict(Counter(statuses)), spread(seconds, 1), spread(waits, 1)]])


def large_rounds(options):
    """Rounds between 48 bots: four of level 4, and the rest of levels 1 and 2."""
    rows, levels = [], [4, 4, 4, 4] + [1, 2] * (CLASS // 2 - 2)
    for rules in ("versus", "battle"):
        lengths, shares, best = [], [], []
        for seed in range(options.runs):
            match, received = start(f"tetris/{rules}", str(seed), seats=CLASS), Counter()
            seen = 0

            def note(match=match, received=received):
                nonlocal seen
                for event in (each for each in match.events if each.number > seen):
                    received[event.seat] += event.rows * (event.ms < 30_000)
                    seen = event.number

            play_out(match, ENGINE, PLANNER, levels, seed, until=note)
            lengths.append(match.now / 1000)
            shares.append(max(received.values()) - min(received[each] for each in range(CLASS)))
            best.append(median(match.places[:4]))
        rows.append([rules, spread(lengths), spread(shares), spread(best, 1)])
    head = ["format", "seconds", "most rows received in 30 s, less the fewest", "the best's place"]
    table(head, rows)
