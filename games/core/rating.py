"""Ratings, on a scale where 400 points more is about ten times as likely to win."""

from collections.abc import Sequence
from math import log, sqrt

from msgspec import Struct
from openskill.models import PlackettLuce

LOWEST = 100
FIRST_OPPONENT = 500  # the bot for someone with no rating, who may well be a beginner
_MODEL = PlackettLuce(mu=1000, sigma=700, beta=120, tau=15)


class Rating(Struct, frozen=True, array_like=True):
    """An estimate of strength, and how far off it may be."""

    mean: float = _MODEL.mu
    deviation: float = _MODEL.sigma

    @property
    def shown(self) -> int:
        return max(round(self.mean), LOWEST)

    def beaten_with(self, chance: float, deviation: float) -> float:
        """The strength of an opponent, known that well, whom this one beats so often."""
        spread = sqrt(self.deviation**2 + deviation**2 + 2 * _MODEL.beta**2)
        return self.mean - spread * log(chance / (1 - chance))

    def after_beating(self, loser: "Rating") -> tuple["Rating", "Rating"]:
        """The new ratings of both, the winner's first."""
        (winner,), (beaten,) = after_round([[self], [loser]], [1, 2])
        return winner, beaten


def after_round(sides: Sequence[Sequence[Rating]], places: Sequence[int]) -> list[list[Rating]]:
    """The new ratings of each side, which is one player or a team."""
    teams = [[_MODEL.rating(each.mean, each.deviation) for each in side] for side in sides]
    rated = _MODEL.rate(teams, ranks=[*places])
    return [[Rating(each.mu, each.sigma) for each in side] for side in rated]
