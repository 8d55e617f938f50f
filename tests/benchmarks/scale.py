"""How the work grows with the data."""

import hashlib
import tempfile
from pathlib import Path

from games.store.records import Batch, Profile
from tests.benchmarks.rig import bystander, spread, table, tilehall, timed
from tests.support.long_game import TOKEN, add_game, play, store, store_long_game


def fill(folder, count):
    """`count` players with a finished game and an entry each, and one game of `count` moves."""
    short = play(4, count)
    for start in range(0, count, 1000):
        batch = Batch()
        for number in range(start, start + 1000):
            player = hashlib.sha256(str(number).encode()).hexdigest()[:32]
            add_game(batch, player, "2048/classic/4", *short, Profile())
        store(folder, batch)
    return store_long_game(folder, count)


def measure(folder, replay, ms):
    times, servers, clients = {}, [], []
    times["start"] = timed(lambda: servers.append(tilehall(folder)))
    with servers[0] as server, bystander(server) as waits:
        times["resume"] = timed(lambda: clients.append(server.connect("2048", TOKEN)))
        assert clients[0].first["size"] == 8
        times["undo"] = timed(lambda: clients[0].press(*[85] * 100)) / 100
        server.request("/api/scores/2048/classic?size=3")
        times["leaderboard"] = timed(lambda: server.request("/api/scores/2048/classic").json())
        times["open a replay"] = timed(lambda: clients.append(server.connect(f"replay/{replay}")))
        times["first seek to its end"] = timed(lambda: clients[1].ask("seek", ms=ms))
        times["seek back"] = timed(lambda: clients[1].ask("seek", ms=ms * 49 // 100))
        times["download"] = timed(lambda: server.request(f"/api/replays/{replay}"))
    return times | {"a bystander's longest wait": max(waits)}


def scale(options):
    """Times in ms with as many stored games as there are moves in the longest."""
    runs = {}
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            replay, ms = fill(Path(folder) / "data", count)
            runs[count] = [measure(folder, replay, ms) for _ in range(options.runs)]
    table(
        ["job", *(f"{count:,}" for count in runs)],
        [
            [job, *(spread([run[job] for run in each], 1) for each in runs.values())]
            for job in runs[10_000][0]
        ],
    )
