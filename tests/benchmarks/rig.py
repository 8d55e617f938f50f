"""Servers on one core and their load on another, all on loopback."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.support.server import APP, Server, eventually, free_port, is_listening

PEERS = Path(__file__).with_name("peers")
CORES = sorted(os.sched_getaffinity(0))
ON_SERVER_CORE = ["taskset", "-c", str(CORES[0])]
FRAME_MS = 1000 / 60
NAMES = {
    "2048": "Tilehall, 2048",
    "marathon": "Tilehall, marathon",
    "2048+": "Tilehall, 2048 with outcomes",
    "marathon+": "Tilehall, marathon with outcomes",
    "echo": "flask-sock echo",
    "colyseus": "Colyseus",
    "boardgame": "boardgame.io",
}


def tilehall(folder):
    return Server(folder, command=[*ON_SERVER_CORE, *APP])


@contextmanager
def running(kind):
    if NAMES[kind].startswith("Tilehall"):
        with tempfile.TemporaryDirectory() as folder, tilehall(folder) as server:
            yield server
        return
    port = free_port()
    program = [sys.executable, "echo.py"] if kind == "echo" else ["node", f"{kind}.mjs"]
    with subprocess.Popen(
        [*ON_SERVER_CORE, *program, str(port)],
        cwd=PEERS,
        env=os.environ | {"NODE_ENV": "production"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            eventually(lambda: is_listening(port))
            yield SimpleNamespace(port=port, process=process)
        finally:
            process.kill()


def load(server, kind, seconds, during=lambda: None, **options):
    """Run the load generator, and add what the server used while it was measuring."""
    watched = psutil.Process(server.process.pid)
    options |= {"kind": kind, "port": server.port, "seconds": seconds}
    command = ["timeout", str(seconds + 150), "node", PEERS / "load.mjs", json.dumps(options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as generator:
        if generator.stdout.readline() != "begin\n":
            raise RuntimeError(f"the load on {kind} did not start")
        before = sum(watched.cpu_times()[:2])
        ends = time.monotonic() + seconds
        during()
        time.sleep(max(0, ends - time.monotonic()))
        used, memory = sum(watched.cpu_times()[:2]) - before, watched.memory_info().rss
        figures = SimpleNamespace(**json.loads(generator.stdout.readline()), rss=memory)
    figures.cores = used / seconds
    figures.cpu_us = 1e6 * used / max(figures.messages, 1)
    return figures


def rss(server):
    return psutil.Process(server.process.pid).memory_info().rss


@contextmanager
def bystander(server):
    """A player who presses a key every 10 ms. Gives the list of their waits in ms."""
    client, waits, done = server.connect("2048"), [], threading.Event()

    def play():
        while not done.wait(0.01):
            waits.append(timed(lambda: client.press((37, 38, 39, 40, 13)[len(waits) % 5])))

    thread = threading.Thread(target=play)
    thread.start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def timed(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(values, digits=0):
    """The median, and the range in brackets."""
    low, middle, high = (f"{f(values):.{digits}f}" for f in (min, statistics.median, max))
    return f"{middle} ({low} to {high})"


def table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
