"""Keeping rounds close: each member's edge, from their results so far, and what it costs them.

An edge goes up with every round won and down with every round lost, so it comes to rest where a
player wins as often as they lose, whatever their skill.
"""

from collections.abc import Sequence

# The attack and the shield, in percent, by edge. Winning a round outright is one step.
HANDICAPS = {
    -6: (200, 90),
    -5: (200, 70),
    -4: (200, 50),
    -3: (175, 30),
    -2: (150, 15),
    -1: (125, 0),
    0: (100, 0),
    1: (80, 0),
    2: (60, 0),
    3: (45, 0),
    4: (30, 0),
    5: (15, 0),
    6: (0, 0),
}
WIDEST_EDGE = max(HANDICAPS)


def edges_after(edges: Sequence[float], places: Sequence[int]) -> list[float]:
    """How far ahead of the others each player of a round now seems. A newcomer's edge is 0."""
    rivals = max(len(places) - 1, 1)
    return [
        _bounded(edge + sum((place < other) - (place > other) for other in places) / rivals)
        for edge, place in zip(edges, places, strict=True)
    ]


def handicap_for(edge: float) -> tuple[int, int]:
    """The attack and the shield, in percent."""
    return HANDICAPS[round(_bounded(edge))]


def _bounded(edge: float) -> float:
    """Or a long run at the last step would take as long to undo."""
    return max(-WIDEST_EDGE, min(WIDEST_EDGE, edge))
