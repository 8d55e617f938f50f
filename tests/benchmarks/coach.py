"""The reviews, by the server's own code and in CPU time. Games are seeded, so only times vary."""

import time
from collections import Counter
from itertools import product
from statistics import fmean

from games.core.engine import LEVELS
from games.twenty48.rules import SIZES
from tests.benchmarks.rig import spread, table
from tests.support.reviews import faults_of, review_of
from tests.tetris import players as tetris
from tests.twenty48 import players as twenty48

GAMES_PER_RUN = 4
MISDROPS_PER_RUN = 10
SERIOUS = ("mistake", "blunder")


def percent(flags):
    return f"{100 * fmean(flags):.1f} %"


def timed_reviews(matches):
    """Also returns the seconds for each move."""
    matches = list(matches)
    began = time.process_time()
    found = [review_of(match) for match in matches]
    return found, (time.process_time() - began) / sum(len(each["moves"]) for each in found)


def marks(matches, moves):
    found, seconds = timed_reviews(matches)
    grades = [move["grade"] for each in found for move in each["moves"]]
    accuracy = spread([each["accuracy"] for each in found])
    return [accuracy, percent([grade in SERIOUS for grade in grades]), f"{moves * seconds:.1f}"]


def coach_2048(options):
    """Turning points, reasons, accuracy and agreement with the hint, in 2048."""
    seeds = range(GAMES_PER_RUN * options.runs)
    found, seconds = timed_reviews(
        twenty48.play_match(twenty48.like_a_person, seed=seed) for seed in seeds
    )
    points = [(each, index) for each in found for index in each["moments"]]
    reasons = [each["moves"][index]["reason"] for each, index in points]
    late = [index >= len(each["moves"]) - 10 for each, index in points]
    table(
        ["turning points", "among the last ten", "with a reason", "s for 1,000 slides", "reasons"],
        [
            [
                len(points),
                percent(late),
                percent(map(bool, reasons)),
                f"{1000 * seconds:.1f}",
                dict(Counter(reasons)),
            ]
        ],
    )
    players = {"random": twenty48.at_random, "like a person": twenty48.like_a_person}
    players |= {f"level {level}": twenty48.as_level(level) for level in LEVELS}
    table(
        ["player, up to 500 moves", "accuracy", "mistakes or worse", "s for 1,000 slides"],
        [
            [name, *marks((twenty48.play_match(each, seed=n, most_moves=500) for n in seeds), 1000)]
            for name, each in players.items()
        ],
    )
    games = [(mode, size) for mode in ("classic", "standard", "cascade") for size in SIZES]
    followed = [
        review_of(twenty48.play_match(twenty48.hinted, mode, 0, size, 60 * options.runs))
        for mode, size in [*games, ("daily", 4)]
    ]
    hint_table(followed)


def coach_tetris(options):
    """Accuracy, misdrops, clean stacking and agreement with the hint, in games of 100 pieces."""
    seeds = range(GAMES_PER_RUN * options.runs)
    rows = [["random drops", *marks((tetris.play(tetris.at_random, seed=n) for n in seeds), 300)]]
    for mode, level in product(("marathon", "sprint"), LEVELS):
        games = (tetris.play_as_level(level, mode, n) for n in seeds)
        rows.append([f"level {level}, {mode}", *marks(games, 300)])
    for player in (tetris.tidy, tetris.beginner):
        for mode in ("sprint", "marathon", "classic"):
            games = (tetris.play(player, mode, n) for n in range(options.runs))
            rows.append([f"{player.__name__}, {mode}", *marks(games, 300)])
    table(["player", "accuracy", "mistakes or worse", "s for 300 pieces"], rows)
    games = map(tetris.play_with_a_misdrop, range(MISDROPS_PER_RUN * options.runs))
    is_found = [index in review_of(match)["moments"] for match, index in games]
    table(["misdrops", "among the turning points"], [[len(is_found), percent(is_found)]])
    modes = ("classic", "marathon", "sprint", "ultra", "dig", "zen", "daily")
    hint_table([review_of(tetris.play(tetris.hinted, m, 0, 40 * options.runs)) for m in modes])


def hint_table(found):
    moves, faults = (
        sum(map(len, each)) for each in ([r["moves"] for r in found], map(faults_of, found))
    )
    table(
        ["games that follow every hint", "moves", "inaccuracies or worse", "accuracy"],
        [[len(found), moves, faults, spread([each["accuracy"] for each in found])]],
    )
