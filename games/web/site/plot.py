"""A plot of results, as SVG paths in a square of 100."""

from itertools import accumulate
from typing import NamedTuple


class Plot(NamedTuple):
    """The three paths of a plot."""

    results: str  # a dot for each
    records: str  # and for those that beat all before them
    best_so_far: str


def line(percents: list[float]) -> str:
    """A path through two or more percentages, oldest first."""
    step = 100 / (len(percents) - 1)
    return "M" + "L".join(f"{n * step:.1f} {100 - each:.1f}" for n, each in enumerate(percents))


def plot(figures: list[int], lower_is_better: bool) -> Plot:
    """Oldest first, with the highest figure at the top."""
    low, high, last = min(figures), max(figures), len(figures) - 1
    xs = [f"{100 * index / last if last else 50:.1f}" for index in range(last + 1)]
    ys = {
        each: f"{100 * (high - each) / (high - low) if high > low else 50:.1f}" for each in figures
    }
    bests = list(accumulate(figures, min if lower_is_better else max))
    records = [
        (xs[at], ys[best]) for at, best in enumerate(bests) if not at or best != bests[at - 1]
    ]
    return Plot(
        "".join(f"M{x} {ys[figure]}h0" for x, figure in zip(xs, figures, strict=True)),
        "".join(f"M{x} {y}h0" for x, y in records),
        "M{} {}".format(*records[0]) + "".join(f"H{x}V{y}" for x, y in records) + f"H{xs[-1]}",
    )
