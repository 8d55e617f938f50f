"""How soon a tactics rating settles, and how long an exercise takes to open."""

import time
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from games import catalog
from games.learning.practice import MIRRORED, drills
from tests.benchmarks.rig import spread, table
from tests.support.chance import new_token
from tests.support.exercises import drawn
from tests.support.server import Server
from tests.support.solvers import SKILLS, careers, share_in_order
from tests.support.world import World


def tactics(options):
    """Made-up players after 20 tactics; then a real socket that misses one after another."""
    rows = []
    for game in catalog.TITLES:
        with TemporaryDirectory() as folder, World(Path(folder)) as world:
            found = [*careers(world, game, 60 * options.runs)]
        ratings = ([each.rating for each in found if each.skill == skill] for skill in SKILLS)
        solved = fmean(result for each in found for result in each.later)
        shares = [f"{100 * share:.0f} %" for share in (share_in_order(found), solved)]
        rows.append([game, *(f"{fmean(e):.0f} ± {stdev(e):.0f}" for e in ratings), *shares])
    table(["game", *(f"skill {each}" for each in SKILLS), "pairs in order", "then solved"], rows)
    with TemporaryDirectory() as folder, Server(folder) as server:
        rows = [[game, *opening_times(server, game, 20 * options.runs)] for game in catalog.TITLES]
    table(["game", "ms for the server's first", "ms for the later ones"], rows)


def opening_times(server, game, count):
    client, times = server.connect(game, new_token()), []
    for _ in range(count):
        times.append(timed(client, "exercise")[0])
        client.press(37, 38, 39)
        time.sleep(0.02)
    return f"{times[0]:.0f}", spread(times[1:])


def learning(options):
    """Over a real socket: opening each drill and its hints, and a fumen that cannot be built."""
    rows = []
    with TemporaryDirectory() as folder, Server(folder) as server:
        client = server.connect("tetris", new_token())
        first, _ = timed(client, "exercise", drill="tki")
        for name in (each for each in drills("tetris") if not each.endswith(MIRRORED)):
            openings, hints = [], []
            for _ in range(4 * options.runs):
                ms, now = timed(client, "exercise", drill=name)
                openings.append(ms)
                while not now["exercise"]["verdict"]:
                    ms, hint = timed(client, "hint")
                    hints.append(ms)
                    now = client.press(*hint["keys"])
                    time.sleep(0.03)  # to stay under the limit of messages
            rows.append([name, spread(openings), spread(hints)])
        # Its last piece floats, which only shows when the twenty before it have been tried.
        hopeless = drawn("IIII......", "." * 10, *["OOOOOOOO.."] * 10)
        refusal, answer = timed(client, "exercise", fumen=hopeless)
    table(["drill", "ms to open", "ms for a hint"], rows)
    head = ["ms for the server's first drill", f"ms to say {answer['code']}"]
    table(head, [[f"{first:.0f}", f"{refusal:.0f}"]])


def timed(client, kind, **fields):
    began, answer = time.perf_counter(), client.ask(kind, **fields)
    return 1000 * (time.perf_counter() - began), answer
