"""The Tetris bot as it ships, in the real rules, on an injected clock. Times are CPU times."""

import statistics
import time
from collections import Counter, defaultdict
from itertools import count, pairwise

from games.core.engine import LEVELS, BotParams
from games.tetris import TITLE
from games.tetris.bot import ENGINE
from games.tetris.modern.rules import VERSUS
from tests.benchmarks.rig import percentile, table
from tests.support.bots import play_out
from tests.support.matches import Played, start
from tests.tetris.stacking import PLANNER, Witness, attacks_of, endless, sight_of

PIECES = 5000
HINTS = 100  # in each mode
ROUNDS = 50
PATHS = 100  # for each level of bot, at each level of gravity
STRAYS = 0.05
# Pieces a second, and attack a minute.
AIMS = {1: (0.4, 3), 2: (0.8, 10), 3: (1.15, 22), 4: (1.8, 55), 5: (2.8, 115), 6: (4, 170)}


def cpu_ms(work, *arguments):
    """The result, and how long it took."""
    began = time.process_time()
    result = work(*arguments)
    return result, (time.process_time() - began) * 1000


def follow_hints(match, pieces):
    """Gives the time that each took."""
    times = []
    while len(times) < pieces and not match.finished:
        hint, ms = cpu_ms(PLANNER.hint, sight_of(match))
        times.append(ms)
        for key in hint.keys:
            match.press(0, key)
    return times


def summary(times):
    return [f"{ms:.1f}" for ms in (statistics.mean(times), percentile(times, 0.99), max(times))]


def stacker(options):
    """Full strength, which is a hint for every piece; then what thinking costs. Times in ms."""
    match = endless("stacker")
    game = match.games[0]
    attacks = attacks_of(game)
    times = follow_hints(match, PIECES)
    table(
        ["pieces", "attack a piece", "topped out", "mean", "p99", "longest"],
        [[game.pieces, f"{sum(attacks) / game.pieces:.3f}", game.finished, *summary(times)]],
    )
    table(
        ["hint in", "mean", "p99", "longest"],
        [
            [mode, *summary(follow_hints(Played(f"tetris/{mode}").match, HINTS))]
            for mode in TITLE.modes
        ],
    )
    sights, match = [], endless("effort")
    for _ in range(HINTS):
        sights.append(sight_of(match))
        follow_hints(match, 1)
    rows = []
    for effort in (1, 0.5, 0.25, 0.1, 0):
        params = BotParams(LEVELS[-1], 0, effort)
        rows.append(
            [
                effort,
                *summary([cpu_ms(PLANNER.plan, observation, params)[1] for observation in sights]),
            ]
        )
    table(["level 6 plan at effort", "mean", "p99", "longest"], rows)


def duel(pair, number, totals):
    """Play one round, and add it to each level's totals. Gives the winner, and the seconds."""
    seated = pair[::-1] if number % 2 else pair
    match = start("tetris/versus", f"duel {pair} {number}", seats=2)
    attacks = [attacks_of(game) for game in match.games]
    play_out(match, ENGINE, PLANNER, seated, luck=number)
    for level, game, made in zip(seated, match.games, attacks, strict=True):
        totals[level].update(pieces=game.pieces, attack=sum(made), ms=match.now)
    winner = seated[match.places.index(1)] if match.places.count(1) == 1 else None
    return winner, match.now / 1000


def levels(options):
    """Each level against the one below. Pace and attack are over all of a level's rounds."""
    totals, outcomes = defaultdict(Counter), {LEVELS[0]: ["", ""]}
    for below, level in pairwise(LEVELS):
        rounds = [duel((below, level), number, totals) for number in range(ROUNDS)]
        winners, seconds = zip(*rounds, strict=True)
        outcomes[level] = [winners.count(level), round(statistics.median(seconds))]
    rows = []
    for level, (pace, attack) in AIMS.items():
        total = totals[level]
        rows.append(
            [
                level,
                *outcomes[level],
                f"{total['pieces'] / total['ms'] * 1000:.2f} ({pace})",
                f"{total['attack'] / total['ms'] * 60_000:.1f} ({attack})",
            ]
        )
    header = ["level", f"wins of {ROUNDS}", "median round, s"]
    table([*header, "pieces a second (aim)", "attack a minute (aim)"], rows)


def witnessed(gravity_level, pieces, strays):
    """Every level of bot plays that many pieces, starting again whenever it tops out."""
    witness, games = Witness(), count()
    for level in LEVELS:
        enough = witness.pieces + pieces
        while witness.pieces < enough:
            luck = 1000 * gravity_level + next(games)
            match = endless(f"paths {luck}", gravity_level)
            witness.watch(match, level, enough - witness.pieces, luck, strays)
    return witness


def paths(options):
    """All six levels under garbage, each key up to 10 ms late; then with stray shifts as well."""
    rows = []
    for gravity_level in range(1, VERSUS.top_level + 1):
        calm = witnessed(gravity_level, PATHS, 0)
        jolted = witnessed(gravity_level, PATHS // 5, STRAYS)
        figures = [calm.pieces, calm.as_first_planned]
        figures += [jolted.pieces, jolted.retries, jolted.as_last_planned]
        rows.append([gravity_level, *figures])
    rows.append(["all", *map(sum, list(zip(*rows, strict=True))[1:])])
    header = ["gravity", "pieces", "ended as planned"]
    table([*header, "pieces with strays", "plans made again", "ended as last planned"], rows)
