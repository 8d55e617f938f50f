"""Points by place, and the series in which they add up to a podium."""

from dataclasses import dataclass

from games.play.rooms.member import Member

POINTS = (10, 8, 6, 5, 4, 3, 2)  # and 1 for everyone else who played


@dataclass
class Series:
    """A set number of rounds whose points add up."""

    rounds: int
    played: int = 0

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds


def points_for(place: int) -> int:
    return POINTS[place - 1] if place <= len(POINTS) else 1


def by_points(members: list[Member]) -> list[tuple[int, Member]]:
    """Each member with their place, best first. Wins break a tie."""

    def merit(member: Member) -> tuple[int, int]:
        return member.points, member.series_wins

    ordered = sorted(members, key=merit, reverse=True)
    return [(1 + sum(merit(other) > merit(each) for other in ordered), each) for each in ordered]
