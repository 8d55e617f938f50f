"""How soon a tactics rating settles, and how long an exercise takes to open."""

import time
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from games import catalog
from tests.benchmarks.rig import spread, table
from tests.support.chance import new_token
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
        began = time.perf_counter()
        client.ask("exercise")
        times.append(1000 * (time.perf_counter() - began))
        client.press(37, 38, 39)
        time.sleep(0.02)
    return f"{times[0]:.0f}", spread(times[1:])
