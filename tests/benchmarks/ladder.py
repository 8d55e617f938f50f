"""Bots at any rating, in versus and in the race. Rounds are seeded."""

from itertools import islice
from statistics import fmean, median

from tests.benchmarks.rig import table
from tests.support import ladder

STEP = 250
SETTLED_AFTER = 10
LATER_ROUNDS = 6


def share_won(results):
    return f"{100 * fmean((each[0] == 1) / each.count(1) for each in results):.0f}"


def steps(options):
    """The stronger's wins in percent, of ten rounds for each run; and the lowest bot."""
    lower, seeds = range(STEP, 3000, STEP), range(10 * options.runs)
    rows = [
        [game, *(share_won(ladder.places(game, (r + STEP, r), n) for n in seeds) for r in lower)]
        for game in ladder.FORMATS
    ]
    table(["against 250 less", *(each + STEP for each in lower)], rows)
    matches = [*map(ladder.slow_beginner_against_the_lowest, seeds)]
    figures = (median(m.now // 1000 for m in matches), median(m.games[0].lines for m in matches))
    row = [share_won(each.places for each in matches), *figures]
    table(["a slow beginner's wins against 250", "median round, s", "their lines"], [row])


def ratings(options):
    """Bots from 400 to 2800, eight for each run, play the computer at their own rating."""
    rows, players = [], 8 * options.runs
    strengths = [400 + 2400 * number // (players - 1) for number in range(players)]
    for game in ladder.FORMATS:
        careers = [
            [*islice(ladder.career(game, strength, seed), SETTLED_AFTER + LATER_ROUNDS)]
            for seed, strength in enumerate(strengths)
        ]
        errors = [e[SETTLED_AFTER - 1][0] - s for e, s in zip(careers, strengths, strict=True)]
        later = (places for each in careers for _, places in each[SETTLED_AFTER:])
        near = f"{100 * fmean(abs(each) <= STEP for each in errors):.0f}"
        rows.append([game, near, round(fmean(errors)), share_won(later)])
    table(["game", "within 250 after ten rounds, %", "mean bias", "later wins, %"], rows)


def room_ratings(options):
    """The mean error of ratings among 200 made-up players for each run, in rooms of each size."""
    rows = []
    for size in (2, 4, 8, 16, 48):
        rooms = [[*ladder.errors_in_a_room(size, 50, n)] for n in range(200 * options.runs // size)]
        rows.append([size, *(round(fmean(each[n - 1] for each in rooms)) for n in (10, 50))])
    table(["players", "after 10 rounds", "after 50"], rows)
