"""A player's own pages, on a server with a long past."""

import hashlib
import random
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace

from games.core.progress_curve import ProgressCurve
from games.store.records import (
    Attempt,
    Batch,
    DuelAttempt,
    Entry,
    NewDuel,
    Played,
    PlayerRecord,
    Profile,
    day_of,
)
from tests.benchmarks.rig import bystander, percentile, table, tilehall, timed
from tests.support.long_game import TOKEN, store

OWN_RESULTS, OTHERS, RESULTS_EACH, AT_THE_DAILY = 10_000, 9000, 10, 2000
DUELS = 10_000
MODES = [("2048", "classic", 4), ("tetris", "marathon", None), ("tetris", "versus", None)]
PATHS = ["/me", "/api/me", "/", "/scores", "/scores?game=tetris&mode=daily"]
PATHS += ["/month", "/api/month", "/duels", "/learn"]


def add_player(batch, player, results, chance, own_rounds=()):
    """Their rounds are taken from the asker's, for as long as those last."""
    now = time.time()
    batch.players.append(PlayerRecord(player, f"Player {player[:6]}", False, Profile()))
    for number in range(results):
        game, mode, size = MODES[number % 3]
        score, seats = chance.randrange(30_000), 2 if mode == "versus" else 1
        match = f"{player[:6]}{number:06}"
        if seats > 1 and own_rounds:
            match = own_rounds.pop()
        where = (int(now), game, mode, size, match, f"{match}-1", seats == 1, False)
        how = (score, 60_000, 300, 2 ** chance.randrange(7, 12), 0, seats, 1, (seats - 1) * 8, 0)
        place = chance.randint(1, 2) if seats > 1 else None
        batch.history.append(Played(player, 0, *where, *how, rival_place=place))
        if place:
            batch.round_points.append((day_of(now - number % 28 * 86_400), player, place))
        if number < 2:
            board = f"{game}/{mode}" + f"/{size}" * bool(size)
            entry = Entry(board, player, "Player", score, 60_000, score, now, match, False)
            batch.entries.append(entry)


def add_attempt(batch, player, days_ago, chance, has_curve=True):
    began, score = time.time() - days_ago * 86_400, chance.randrange(1, 200) * 120
    curve = None
    if has_curve:
        curve = ProgressCurve([*range(0, 120_000, 1000)], [*range(0, score, score // 120)])
    who = ("tetris", day_of(began), player, "Player", player[:12], began)
    batch.attempts.append(Attempt(*who, True, score, 120_000, 200, score, False, "r", curve))


def add_duel(batch, own, other, is_open):
    """The asker has lost it, and seen that, or it is their turn."""
    duel_id, due = f"duel{len(batch.duels)}", int(time.time()) + 86_400
    batch.duels.append(NewDuel(duel_id, "tetris/daily@1", "tetris", due, (other, own)))
    for seat, player in enumerate([other] if is_open else [other, own]):
        played = replace(batch.history[0], player=player, at=due - 86_400, score=2 - seat)
        batch.duel_attempts.append(DuelAttempt(duel_id, seat, played, ProgressCurve(), True))


def fill(folder):
    chance, own = random.Random(0), hashlib.sha256(TOKEN.encode()).hexdigest()[:32]
    batch = Batch()
    add_player(batch, own, OWN_RESULTS, chance)
    own_rounds = [each.match for each in batch.history if each.seats > 1]
    for days_ago in range(1, 366):
        add_attempt(batch, own, days_ago, chance)
    for number in range(OTHERS):
        player = hashlib.sha256(str(number).encode()).hexdigest()[:32]
        add_player(batch, player, RESULTS_EACH, chance, own_rounds)
        if number < AT_THE_DAILY:
            add_attempt(batch, player, 0, chance)
        for days_ago in range(1, 29):
            add_attempt(batch, player, days_ago, chance, has_curve=False)
        for _ in range(DUELS // OTHERS + (number < DUELS % OTHERS)):
            add_duel(batch, own, player, is_open=number == OTHERS - 1)
    store(folder, batch)


def records(options):
    """Times in ms with 100,000 results and 250,000 dailies. The asker has 10,000 duels."""
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder) / "data")
        with tilehall(folder) as server:
            clients = {game: server.connect(game, TOKEN) for game in ("2048", "tetris")}
            server.request("/", token=TOKEN)
            time.sleep(15)  # for the first sweep, and for the day's puzzle

            def page(path):
                assert server.request(path, token=TOKEN, Accept_Encoding="gzip").status == 200

            def open_daily(game):
                assert "daily" in clients[game].ask("open", mode="daily")
                clients[game].ask("open", mode="classic")

            jobs = {"nothing": lambda: time.sleep(0.02)}
            jobs |= {f"`{path}`": lambda path=path: page(path) for path in PATHS}
            jobs |= {
                f"open the {game} daily": lambda game=game: open_daily(game) for game in clients
            }
            rows = []
            for name, job in jobs.items():
                with bystander(server) as waits:
                    times = [timed(job) for _ in range(20 * options.runs)]
                    time.sleep(0.05)
                figures = (percentile(times, 0.5), max(times), max(waits))
                rows.append([name, *(f"{each:.1f}" for each in figures)])
    table(["asked for", "median", "longest", "a bystander's longest wait"], rows)
