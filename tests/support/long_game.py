"""Databases with more in them than a test could play over a socket."""

import hashlib
import random
import time
from contextlib import closing

from games.core.recording import Recorder
from games.replay_file import players_of
from games.store import database
from games.store.limits import StoreLimits
from games.store.records import Batch, Entry, PlayerRecord, Profile, ReplayRecord, Save
from games.store.writer import Writer
from tests.support.matches import start

TOKEN = "benchmark-player-with-a-long-game"


def play(size, moves):
    match, recorder = start("2048/classic", "scale", size=size), Recorder()
    chance = random.Random(0)
    while recorder.length < moves and not match.finished:
        match.advance(match.now + 100)
        if match.press(0, key := chance.choice([37, 37, 37, 40, 40, 40, 39, 39, 13] * 3 + [38])):
            recorder.add(match.now, 0, key)
    return match, recorder.take()


def add_game(batch, player, variant, match, log, profile):
    name, now = f"m{player[:12]}", time.time()
    batch.players.append(PlayerRecord(player, "Player", False, profile))
    batch.matches.append((name, match.setup))
    batch.progress += [(name, match.now, log[at : at + 300]) for at in range(0, len(log), 300)]
    batch.saves.append(Save(player, variant, name, not match.finished, match.games[0].score, 0))
    results = players_of(match, ["Player"])
    batch.replays.append(ReplayRecord(f"{name}-r", name, len(log) // 3, match.now, results))
    batch.replay_players.append((f"{name}-r", player, 0))
    score = int(player[:4], 16)
    batch.entries.append(
        Entry(variant, player, "Player", score, match.now, score, now, f"{name}-r", False)
    )
    return f"{name}-r"


def store(folder, batch):
    folder.mkdir(exist_ok=True)
    if not (folder / database.DATABASE_NAME).exists():
        database.prepare(folder)
    with closing(database.connect(folder)) as db:
        Writer(db, StoreLimits()).write(batch)


def store_long_game(folder, moves):
    """An 8 by 8 game for the player with `TOKEN`. Returns its replay's id and its length in ms."""
    match, log = play(8, moves)
    assert len(log) == 3 * moves
    batch, player = Batch(), hashlib.sha256(TOKEN.encode()).hexdigest()[:32]
    profile = Profile(current={"2048": ("classic", 8)})
    replay = add_game(batch, player, "2048/classic/8", match, log, profile)
    store(folder, batch)
    return replay, match.now
