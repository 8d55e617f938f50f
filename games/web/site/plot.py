"""Where results go in a plot, in percent of its width and height."""

from typing import NamedTuple


class Dot(NamedTuple):
    x: float
    y: float
    best_y: float  # of the best so far
    is_record: bool


def dots(figures: list[int], lower_is_better: bool) -> list[Dot]:
    """Oldest first, with the highest figure at the top."""
    low, high = min(figures), max(figures)
    found: list[Dot] = []
    for index, figure in enumerate(figures):
        x = 100 * index / (len(figures) - 1) if len(figures) > 1 else 50
        y = round(100 * (high - figure) / (high - low) if high > low else 50, 2)
        best_y = (max if lower_is_better else min)(y, found[-1].best_y) if found else y
        found.append(Dot(round(x, 2), y, best_y, not found or best_y != found[-1].best_y))
    return found
