"""Glicko ratings, on a scale where 400 points more is ten times as likely to win."""

from collections.abc import Hashable, Sequence
from math import exp, hypot, log, pi
from statistics import fmean

from msgspec import Struct

LOWEST = 100
FIRST_OPPONENT = 500  # the bot for someone with no rating, who may well be a beginner
DRIFT = 15  # by which a strength may have changed since the last round
LEAST_DOUBT_KEPT = 0.85  # in one round, or a rating would settle before it has arrived
_SCALE = 400 / log(10)


class Rating(Struct, frozen=True):
    """An estimate of strength, and how far off it may be."""

    mean: float = 1000
    deviation: float = 600

    @property
    def shown(self) -> int:
        return max(round(self.mean), LOWEST)

    def beaten_with(self, chance: float) -> float:
        """The strength of an opponent whom this one beats so often. In doubt, it is lower."""
        return self.mean - hypot(self.deviation, _SCALE) * log(chance / (1 - chance))


def after_round(
    ratings: Sequence[Rating], places: Sequence[int], sides: Sequence[Hashable] | None = None
) -> list[Rating]:
    """Each player wins, ties or loses against each other one, and all of that weighs as one game.

    Team-mates have the same side, and each is expected to do as well as their mean.
    """
    seats = range(len(ratings))
    sides = sides or seats
    means = {side: fmean(ratings[n].mean for n in seats if sides[n] == side) for side in sides}

    def after(own: int) -> Rating:
        information = surprise = 0.0
        for other in (each for each in seats if each != own):
            slope = 1 / hypot(_SCALE, ratings[other].deviation * 3**0.5 / pi)
            expected = 1 / (1 + exp(slope * (means[sides[other]] - means[sides[own]])))
            score = 0.5 if places[own] == places[other] else places[own] < places[other]
            information += slope**2 * expected * (1 - expected) / (len(seats) - 1)
            surprise += slope * (score - expected) / (len(seats) - 1)
        doubt = hypot(ratings[own].deviation, DRIFT)
        deviation = max((doubt**-2 + information) ** -0.5, LEAST_DOUBT_KEPT * doubt)
        # The formula overshoots after a great surprise, so no step is longer than the doubt.
        step = min(max(deviation**2 * surprise, -doubt), doubt)
        return Rating(ratings[own].mean + step, deviation)

    return [after(each) for each in seats]
