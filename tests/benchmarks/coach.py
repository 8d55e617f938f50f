"""The reviews, by the server's own code and in CPU time. Games are seeded, so only times vary.

The scripts that judge the advice are not those on which it was tuned.
"""

import time
from collections import Counter
from functools import partial
from itertools import product
from random import Random
from statistics import correlation, fmean

from games.core.engine import LEVELS
from games.twenty48.rules import SIZES
from tests.benchmarks.rig import spread, table
from tests.support.reviews import faults_of, review_of
from tests.tetris import players as tetris
from tests.tetris import scripts
from tests.twenty48 import players as twenty48

GAMES_PER_RUN = 4
MISDROPS_PER_RUN = 10
PLAYOUTS = 300
SCRIPTS_2048 = (twenty48.like_a_person, twenty48.by_rules_of_thumb)


def percent(flags):
    return f"{100 * fmean(flags):.0f} %"


def timed_reviews(matches):
    """Also returns the seconds for each move."""
    began = time.process_time()
    found = [review_of(match) for match in matches]
    return found, (time.process_time() - began) / sum(len(each["moves"]) for each in found)


def seeds_of(options):
    return range(GAMES_PER_RUN * options.runs)


def coach_2048(options):
    """What the better slide of each turning point gains a script, played out to the end."""
    rows = []
    for script in SCRIPTS_2048:
        matches = [twenty48.play_match(script, seed=seed) for seed in seeds_of(options)]
        found, seconds = timed_reviews(matches)
        gains, reasons = [], []
        for seed, review in enumerate(found):
            seen = twenty48.observations(script, seed=seed)
            for index in review["moments"]:
                move = review["moves"][index]
                play_on = partial(twenty48.points_to_come, script, seen[index])
                own, better = (
                    sum(play_on(move[key], Random(run)) for run in range(PLAYOUTS))
                    for key in ("code", "best")
                )
                gains.append(better / max(own, 1))
                reasons.append(move["reason"])
        rows.append(
            [
                script.__name__,
                round(fmean(match.games[0].score for match in matches)),
                f"{len(gains) / len(found):.1f}",
                percent(map(bool, reasons)),
                percent([gain > 1.1 for gain in gains]),
                percent([gain < 1 for gain in gains]),
                f"{1000 * seconds:.1f}",
                dict(Counter(reasons)),
            ]
        )
    head = ["script", "mean score", "turning points a game", "with a reason", "gain over a tenth"]
    table([*head, "lose", "s for 1,000 slides", "reasons"], rows)


def coach_hints(options):
    """Games that follow every hint."""
    rows = []
    for mode in ("classic", "standard"):
        seeds = range(20 * options.runs)
        games = [twenty48.play(twenty48.hinted, mode, seed, most_moves=1100) for seed in seeds]
        rows.append([mode, len(games), percent([game.has_won for game in games])])
    table(["2048 on 4x4", "games", "make 2048"], rows)
    games = [*product(("classic", "standard", "cascade"), SIZES), ("daily", 4)]
    matches = [twenty48.play_match(twenty48.hinted, m, 0, n, 60 * options.runs) for m, n in games]
    modes = ("classic", "marathon", "sprint", "ultra", "dig", "zen", "daily")
    matches += [tetris.play(tetris.hinted, mode, 0, 40 * options.runs) for mode in modes]
    found = [review_of(match) for match in matches]
    moves, faults = sum(len(e["moves"]) for e in found), sum(len(faults_of(e)) for e in found)
    table(["games of every mode", "moves", "faults"], [[len(found), moves, faults]])


def coach_tetris(options):
    """Whether the summary names a planted weakness, and what mending it really gains."""
    rows = []
    for script, (weakness, modes) in product(scripts.SCRIPTS, scripts.MODES.items()):
        for mode in modes:
            weak, sound = (
                [scripts.play(script, mode, planted, seed) for seed in seeds_of(options)]
                for planted in (weakness, None)
            )
            found, seconds = timed_reviews(weak)
            named = [review["summary"][0]["kind"] for review in found]
            figures = [review["summary"][-2:][0]["figures"] for review in found]
            worths = [each["worth"] for each in figures if "worth" in each]
            gain = fmean(map(result_of, sound)) - fmean(map(result_of, weak))
            said = [percent([each == weakness for each in named]), round(fmean(worths or [0]))]
            others = dict(Counter(each for each in named if each != weakness))
            said += [round(gain), others, f"{300 * seconds:.1f}"]
            rows.append([script.__name__, weakness, mode, *said])
    head = ["script", "weakness", "mode", "named", "said to be worth", "worth"]
    table([*head, "named instead", "s for 300 pieces"], rows)
    games = map(tetris.play_with_a_misdrop, range(MISDROPS_PER_RUN * options.runs))
    found = [(review_of(match), index) for match, index in games]
    is_found = percent([index in review["moments"] for review, index in found])
    is_named = percent([review["moves"][index]["reason"] == "misdrop" for review, index in found])
    table(["misdrops", "among the turning points", "called so"], [[len(found), is_found, is_named]])


def result_of(match):
    """Points, or minus the seconds of a race."""
    return -match.now / 1000 if match.games[0].rules.is_race else match.games[0].score


def coach_accuracy(options):
    """Accuracy against score, over scripts and bots."""
    players = [twenty48.at_random, twenty48.attentive_beginner, twenty48.corner_mashing]
    named = {each.__name__: each for each in (*players, *SCRIPTS_2048, twenty48.hinted)}
    named |= {f"level {level}": twenty48.as_level(level) for level in LEVELS}
    play = partial(twenty48.play_match, most_moves=2000)
    ranking({name: partial(play, each, "standard") for name, each in named.items()}, options, 1000)

    pieces = scripts.MOST_PIECES["marathon"]
    named = {
        f"{script.__name__}, {weakness}": partial(scripts.play, script, "marathon", weakness)
        for script, weakness in product(scripts.SCRIPTS, (None, "quads", "hold", "holes"))
    }
    for each in (tetris.at_random, tetris.beginner, tetris.tidy):
        named[each.__name__] = partial(tetris.play, each, "marathon", pieces=pieces)
    for level in LEVELS:
        named[f"level {level}"] = partial(tetris.play_as_level, level, "marathon", pieces=pieces)
    ranking(named, options, 300)


def ranking(players, options, moves):
    rows, scores, marks = [], [], []
    for name, play in players.items():
        matches = [play(seed) for seed in range(2 * options.runs)]
        found, seconds = timed_reviews(matches)
        accuracies = [each["accuracy"] for each in found]
        scores.append(fmean(match.games[0].score for match in matches))
        marks.append(fmean(accuracies))
        rows.append([name, round(scores[-1]), spread(accuracies), f"{moves * seconds:.1f}"])
    table(["player", "mean score", "accuracy", f"s for {moves} moves"], rows)
    print(f"The rank correlation is {correlation(ranks(scores), ranks(marks)):.2f}.\n", flush=True)


def ranks(values):
    return [sum(other < each for other in values) + values.count(each) / 2 for each in values]
