"""How the work grows with the data."""

import hashlib
import random
import tempfile
import time
from contextlib import closing
from pathlib import Path

from games import catalog
from games.core.game import Setup
from games.core.recording import Recorder
from games.replay_file import results_of
from games.store import database
from games.store.records import Batch, Entry, PlayerRecord, Profile, ReplayRecord
from games.store.writer import Writer
from tests.benchmarks.rig import bystander, spread, table, tilehall, timed

TOKEN = "benchmark-player-with-a-long-game"


def play(size, moves):
    match, recorder = catalog.start(Setup("2048/classic@1", "scale", size=size)), Recorder()
    chance = random.Random(0)
    while recorder.length < moves and not match.finished:
        match.advance(match.now + 100)
        if match.press(0, key := chance.choice([37, 37, 37, 40, 40, 40, 39, 39, 13] * 3 + [38])):
            recorder.add(match.now, 0, key)
    return match, recorder.take()


def add_game(batch, player, variant, match, log, profile):
    name, now = f"m{player[:12]}", time.time()
    batch.players.append(PlayerRecord(player, "Player", False, int(now), profile))
    batch.matches.append((name, match.setup))
    batch.progress += [(name, match.now, log[at : at + 300]) for at in range(0, len(log), 300)]
    batch.saves.append((player, variant, name))
    results = results_of(match, ["Player"])
    batch.replays.append(ReplayRecord(f"{name}-r", player, name, len(log) // 3, match.now, results))
    score = int(player[:4], 16)
    batch.entries.append(
        Entry(variant, player, "Player", score, match.now, score, now, f"{name}-r")
    )
    return f"{name}-r"


def fill(folder, count):
    """`count` players with a finished game and an entry each, and one game of `count` moves."""
    folder.mkdir()
    database.prepare(folder)
    short, long = play(4, count), play(8, count)
    assert len(long[1]) == 3 * count
    with closing(database.connect(folder)) as db:
        writer = Writer(db)
        for start in range(0, count, 1000):
            batch = Batch()
            for number in range(start, start + 1000):
                player = hashlib.sha256(str(number).encode()).hexdigest()[:32]
                add_game(batch, player, "2048/classic/4", *short, Profile())
            writer.write(batch)
        batch, player = Batch(), hashlib.sha256(TOKEN.encode()).hexdigest()[:32]
        profile = Profile(current={"2048": ("classic", 8)})
        replay = add_game(batch, player, "2048/classic/8", *long, profile)
        writer.write(batch)
    return replay, long[0].now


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
