"""The 2048 solver, by the real rules and in CPU time. Games are seeded, so only the times vary."""

import time
from itertools import pairwise, product
from statistics import fmean, stdev

from games.core.engine import LEVELS
from games.twenty48.rules import SIZES
from games.twenty48.solver import ENGINE
from tests.benchmarks.rig import spread, table
from tests.twenty48 import players

GAMES_PER_RUN = 10
HINTS_PER_RUN = 20
TILES = (2048, 4096, 8192, 16384)


def cpu_ms(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def percent(flags):
    return f"{100 * fmean(flags):.0f} %"


def solver(options):
    """Whole games at standard odds on the 4x4 board. A mean score has its standard error."""
    rows = []
    players.planner()
    for name, player in (("1-ply", players.one_ply), ("2-ply", players.two_ply)):
        began = time.process_time()
        games = [players.play(player, seed=seed) for seed in range(GAMES_PER_RUN * options.runs)]
        move_ms = (time.process_time() - began) * 1000 / sum(game.moves for game in games)
        scores = [game.score for game in games]
        mean = f"{fmean(scores):,.0f} ± {stdev(scores) / len(scores) ** 0.5:,.0f}"
        reached = [percent([2 ** max(game.cells) >= tile for game in games]) for tile in TILES]
        rows.append([name, len(games), mean, *reached, f"{move_ms:.2f}"])
    table(["search", "games", "mean score", *(f"reaches {t}" for t in TILES), "ms a move"], rows)


def races(options):
    """Each level in races against the one below, on an injected clock. Level 1 races itself."""
    rows = []
    for below, level in pairwise([LEVELS[0], *LEVELS]):
        began = time.process_time()
        rounds = [players.race([level, below], n) for n in range(GAMES_PER_RUN * options.runs)]
        all_moves = sum(game.moves for match in rounds for game in match.games)
        move_ms = (time.process_time() - began) * 1000 / all_moves
        unstuck = [match for match in rounds if not players.is_stuck(match.games[0])]
        pace = sum(each.games[0].moves for each in unstuck) / sum(each.now for each in unstuck)
        rows.append(
            [
                level,
                percent([match.places == [1, 2] for match in rounds]) if level != below else "",
                f"{1000 * pace:.2f}",
                spread([match.games[0].score for match in rounds]),
                percent([2 ** max(match.games[0].cells) >= 2048 for match in rounds]),
                f"{100 - 100 * len(unstuck) / len(rounds):.0f} %",
                f"{move_ms:.2f}",
            ]
        )
    header = ["level", "beats the one below", "moves a second", "score", "makes 2048"]
    table([*header, "gets stuck", "ms a move, both seats"], rows)
    wins = [players.beginner_beats_level_1(seed) for seed in range(GAMES_PER_RUN * options.runs)]
    table(["a beginner who only keeps room, at a move a second, beats level 1"], [[percent(wins)]])


def hints(options):
    """What a hint costs on each board."""
    rows = []
    for mode, size in product(("standard", "cascade"), SIZES):
        moves = range(10, 10 * HINTS_PER_RUN * options.runs, 10)
        games = [players.play(players.attentive_beginner, mode, n, size, n) for n in moves]
        asked = [ENGINE.observer.observe(game, 0) for game in games if not game.finished]
        rows.append([mode, size, spread([cpu_ms(players.planner().hint, each) for each in asked])])
    table(["mode", "size", "hint, ms"], rows)
