"""Points by place, and the series in which they add up to a podium."""

from dataclasses import dataclass

from games.core.match import places_by
from games.play.rooms.member import Member

SMALLEST_FIELD = 8  # a smaller one has the same points
BONUSES = {1: 2, 2: 1}  # by place


@dataclass
class Series:
    """A set number of rounds whose points add up."""

    rounds: int
    played: int = 0

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds


def points_for(place: int, players: int) -> int:
    """The last place gets 1, and each is worth more than the next."""
    return max(players, SMALLEST_FIELD) - place + 1 + BONUSES.get(place, 0)


def by_points(members: list[Member]) -> list[tuple[int, Member]]:
    """Each member with their place, best first. Wins break a tie."""

    def merit(member: Member) -> tuple[int, int]:
        return member.points, member.series_wins

    ordered = sorted(members, key=merit, reverse=True)
    return [*zip(places_by([merit(each) for each in ordered]), ordered, strict=True)]
