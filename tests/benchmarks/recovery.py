"""What stopping, crashing and coming back cost."""

import random
import signal
import time

from tests.benchmarks.feel import browser
from tests.benchmarks.rig import running, spread, table, timed
from tests.support.chance import new_token


def lost_in_a_crash(server):
    token = new_token()
    client, made_at = server.connect("2048", token), {}
    client.ask("new", mode="cascade", size=8)
    ends = time.monotonic() + random.uniform(1, 1.2)
    while time.monotonic() < ends:
        moves = client.press(random.choice([37, 38, 39, 40]))["moves"]
        made_at.setdefault(moves, time.monotonic())
        time.sleep(0.006)
    killed_at = time.monotonic()
    server.restart(signal.SIGKILL)
    first_lost = server.connect("2048", token).first["moves"] + 1
    return (killed_at - made_at.get(first_lost, killed_at)) * 1000


def recovery(options):
    """Times in ms. The page waits out 10 s without its server before that returns."""
    stops, returns = [], []
    with running("2048") as server, browser() as visit:
        losses = [lost_in_a_crash(server) for _ in range(4 * options.runs)]
        page = visit(server.port, "/2048")
        for _ in range(options.runs):
            for _ in range(300):
                server.connect("tetris", new_token()).ask("new")
            stops.append(timed(server.stop))
            page.wait_for_timeout(10_000)
            server.start()
            returns.append(timed(lambda: page.wait_for_selector("#offline", state="hidden")))
    table(
        ["exit on SIGTERM, 300 games open", "play lost to SIGKILL", "page back after its server"],
        [[spread(stops), spread(losses), spread(returns)]],
    )
