"""The one result of a finished match. Verdicts, history, ratings and the month all read it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from games.core.match import AnyMatch, places_by
from games.core.performance import Performance, performance_of
from games.core.ranking import Ranking

Withdrawal = Literal["left", "away", "idle"]
Unrated = Literal["handicap", "chosen_board", "uneven_teams", "no_opponent", "restart"]


class Contestant(Struct, frozen=True):
    """Whoever played one seat."""

    player: str | None  # None for a bot
    name: str
    is_guest: bool = False  # with no cookie to be known by, and so with no rating and no rival
    bot_rating: int | None = None
    withdrawn: Withdrawal | None = None


class SeatResult(Struct, frozen=True):
    """How a match ended for one seat."""

    who: Contestant
    performance: Performance
    place: int  # 0 in a solo game
    team: int | None
    counts: bool  # toward ratings, and between rivals
    month_points: int = 0


class Result(Struct, frozen=True):
    """How a match ended."""

    seats: tuple[SeatResult, ...]
    decided_by: str | None
    unrated: Unrated | None


def month_points(is_first: bool, has_beaten_anyone: bool) -> int:
    """For a daily and a round alike."""
    return 3 if is_first else 2 if has_beaten_anyone else 1


def result_of(
    match: AnyMatch, contestants: Sequence[Contestant], is_interrupted: bool = False
) -> Result:
    """A round `is_interrupted` if someone never came back to it after a restart."""
    places = [place or 0 for place in match.places]
    people = sum(bool(each.player) and not each.is_guest for each in contestants)
    is_for_month = people > 1 and not (is_interrupted or match.setup.practice)

    def of_seat(seat: int, who: Contestant) -> SeatResult:
        place, stayed = places[seat], not who.withdrawn
        counts = bool(place) and not (who.is_guest or is_interrupted)
        points = month_points(stayed and place == 1, stayed and place < max(places))
        earned = points if is_for_month and counts and who.player else 0
        return SeatResult(
            who, performance_of(match, seat), place, match.team_of(seat), counts, earned
        )

    seats = tuple(of_seat(*each) for each in enumerate(contestants))
    unrated = "restart" if is_interrupted else _why_unrated(match, seats)
    return Result(seats, match.decided_by(), unrated)


def duel_result(
    contestants: Sequence[Contestant], performances: Sequence[Performance], ranking: Ranking
) -> tuple[SeatResult, ...]:
    """As of a round between those people, who have each played its deal alone."""
    places = places_by([ranking.merit(each) for each in performances])
    return tuple(
        SeatResult(who, own, place, None, True, month_points(place == 1, place < max(places)))
        for who, own, place in zip(contestants, performances, places, strict=True)
    )


def sides_of(seats: Sequence[SeatResult]) -> list[int]:
    """A number for each seat, which team-mates share."""
    return [number if each.team is None else each.team for number, each in enumerate(seats)]


def _why_unrated(match: AnyMatch, seats: Sequence[SeatResult]) -> Unrated | None:
    sizes = Counter(sides_of([each for each in seats if each.counts])).values()
    if match.setup.practice:
        return "chosen_board"
    if match.has_handicap:
        return "handicap"
    if len(sizes) < 2:
        return "no_opponent"
    return "uneven_teams" if len(set(sizes)) > 1 else None
