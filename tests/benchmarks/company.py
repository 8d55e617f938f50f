"""The real server and its workers: what thinking costs the people who play beside it."""

import itertools
import os
import tempfile
import time

from msgspec.structs import replace

from games import catalog, replay_file
from games.core.engine import BotParams
from games.core.keys import ENTER
from games.core.recording import Recorder
from games.twenty48.board import DIRECTIONS
from tests.benchmarks.rig import CORES, percentile, spread, table, timed
from tests.support import reviews
from tests.support.bots import read_data
from tests.support.chance import new_token
from tests.support.matches import start
from tests.support.server import Server, eventually
from tests.tetris import players as tetris

SECONDS = 20


def replay_of(moves, seed):
    """A 2048 replay of about that many moves: the best bot's, until it gives up."""
    engine = catalog.TITLES["2048"].engine
    planner, recorder = engine.make_planner(read_data), Recorder()
    match = start("2048/standard", seed, size=4)
    game, circle = match.games[0], itertools.cycle(sorted(DIRECTIONS))
    while not match.finished:
        if game.status == "won":
            key = ENTER
        elif game.turns < moves - 40:
            key = planner.plan(engine.observer.observe(game, 0), BotParams(6, game.turns))[0].key
        else:
            key = next(circle)
        if match.press(0, key):
            recorder.add(0, 0, key)
    return replay_file.build(match.setup, replay_file.players_of(match, [""]), 0, recorder.take())


def review_path(server, replay):
    """Under a new name it is a new file, and so is reviewed afresh."""
    players = [replace(replay.players[0], name=new_token())]
    file = replay_file.encode(replay_file.build(replay.setup, players, 0, replay.inputs))
    return f"/api/replays/{server.request('/api/replays', 'POST', body=file).json()['id']}/review"


def waits_for_answers(server, replays):
    times = {}
    for game, new in (("2048", {"mode": "standard"}), ("tetris", {"mode": "marathon"})):
        client = server.connect(game, new_token())
        client.ask("new", **new)
        first, hints, waits = timed(lambda client=client: client.ask("hint")), [], []
        for _ in range(40):
            waits.append(timed(lambda client=client, hints=hints: hints.append(client.ask("hint"))))
            client.press(*hints[-1]["keys"])
        times[f"the first {game} hint"], times[f"a later {game} hint"] = [first], waits
    for replay in replays:
        path = review_path(server, replay)
        ms = timed(lambda path=path: eventually(lambda: server.request(path).status == 200, 120))
        moves = len(server.request(path).json()["moves"])
        times.setdefault("a review, for each 1,000 moves", []).append(ms * 1000 / moves)
    for seed in range(len(replays)):
        file = replay_file.encode(reviews.replay_of(ended_marathon(seed)))
        path = (
            f"/api/replays/{server.request('/api/replays', 'POST', body=file).json()['id']}/review"
        )
        client, waits, began = server.connect("2048"), [], time.monotonic()
        while server.request(path).status != 200:
            for key in (37, 38, 39, 85):
                waits.append(timed(lambda client=client, key=key: client.press(key)))
                time.sleep(0.02)
        ms = 1000 * (time.monotonic() - began) * 300 / len(server.request(path).json()["moves"])
        times.setdefault("a review, for each 300 pieces", []).append(ms)
        times.setdefault("another's key meanwhile, p99", []).append(percentile(waits, 0.99))
    return times


def ended_marathon(seed):
    match = tetris.play_as_level(2, seed=seed, pieces=290)
    while not match.finished:
        match.press(0, 32)
    return match


def among_bots(server, replay):
    """A round in which nobody attacks, so that the person and all the bots stay in."""
    person = server.connect("tetris", new_token())
    person.ask("host")
    for _ in range(15):
        room = person.ask("bot", level=6)
    for member in room["players"]:
        person.ask("handicap", id=member["id"], attack=0)
    person.ask("ready")
    person.until("room", phase="playing")
    path, waits, reviewed = review_path(server, replay), [], 0
    ends = time.monotonic() + SECONDS
    while time.monotonic() < ends:
        waits.append(timed(lambda: person.press((37, 39)[len(waits) % 2])))
        if len(waits) % 3 == 0 and server.request(path).status == 200:
            path, reviewed = review_path(server, replay), reviewed + 1
        time.sleep(0.02)
    person.send("pause")
    lines = [each["lines"] for each in person.until("room", ack=person.seq)["players"][1:]]
    person.ask("leave")
    return percentile(waits, 0.5), percentile(waits, 0.99), sum(lines) / 15 / SECONDS, reviewed


def company(options):
    """Over real sockets: hints and reviews, and a person among 15 level-6 bots during reviews."""
    os.sched_setaffinity(0, CORES)  # the workers need the second core
    runs = min(options.runs, 3)
    replays = [replay_of(1000, f"company {number}") for number in range(runs)]
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        times = waits_for_answers(server, replays)
        rounds = [among_bots(server, replay) for replay in replays]
    os.sched_setaffinity(0, CORES[1:] or CORES)
    table(["wait", "ms"], [[name, spread(values)] for name, values in times.items()])
    header = ["key to snapshot, median ms", "p99", "lines a second, each bot", "reviews done"]
    table(header, [[spread(values, 1) for values in zip(*rounds, strict=True)]])
