"""What "keep it close" does for the weaker of two bots, in the real rules, on an injected clock."""

import statistics
from itertools import islice, pairwise

from games.core.engine import LEVELS
from tests.benchmarks.rig import table
from tests.tetris.duels import duels, weaker_wins

SETTLING_ROUNDS = 5
LAST_ROUND = 30


def counted_rounds(mode, pair, seed, is_balanced):
    """Without the balance nothing settles, so those rounds need not be played."""
    skipped = SETTLING_ROUNDS if is_balanced else 0
    rounds = duels(mode, pair, seed, is_balanced)
    return list(islice(rounds, skipped, skipped + LAST_ROUND - SETTLING_ROUNDS))


def median_terms(rounds):
    weaker, stronger = zip(*(match.setup.attack for match in rounds), strict=True)
    shields = [match.setup.shield[0] if match.setup.shield else 0 for match in rounds]
    return [statistics.median_low(each) for each in (weaker, shields, stronger)]


def median_seconds(rounds):
    return round(statistics.median(match.now for match in rounds) / 1000)


def measure(mode, pair, runs):
    off = counted_rounds(mode, pair, 0, is_balanced=False)
    evenings = [counted_rounds(mode, pair, 1 + run, is_balanced=True) for run in range(runs)]
    on = [match for evening in evenings for match in evening]
    return [
        f"{pair[0]} v {pair[1]}",
        f"{weaker_wins(off):.0%}",
        " ".join(f"{weaker_wins(evening):.0%}" for evening in evenings),
        *median_terms(on),
        f"{median_seconds(off)}, {median_seconds(on)}",
    ]


def balance(options):
    """The weaker bot's share of rounds 6 to 30: once without, then for each run with the balance.

    A shared first place is half a win. The handicaps and the rounds' lengths are medians.
    """
    terms = ["weaker's attack", "weaker's shield", "stronger's attack", "seconds off, on"]
    for mode in ("versus", "battle"):
        rows = [measure(mode, pair, options.runs) for pair in pairwise(LEVELS)]
        table([mode, "off", "on", *terms], rows)
