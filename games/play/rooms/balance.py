"""Keeping rounds close: each member's edge, from their results so far, and what it costs them."""

from collections.abc import Sequence


def edges_after(edges: Sequence[float], places: Sequence[int]) -> list[float]:
    """How far ahead of the others each player of a round now seems. A newcomer's edge is 0."""
    middle = sum(places) / len(places)
    return [
        edge + (middle - place) / len(places) for edge, place in zip(edges, places, strict=True)
    ]


def handicap_for(edge: float) -> tuple[int, int]:
    """The attack and the shield, in percent."""
    return max(0, min(200, round(100 - 40 * edge))), 0
