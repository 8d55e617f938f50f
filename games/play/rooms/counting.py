"""What a finished round counts for beyond its room: ratings, rivals and the month."""

from typing import NamedTuple

from games.core.engine import RATING_PER_LEVEL
from games.core.rating import Rating, after_round
from games.play.protocol.outgoing import RatingChange, Unrated
from games.play.results.finish import AHEAD_OF_ALL
from games.play.rooms.member import Member
from games.play.rooms.round import Round
from games.play.runtime.services import Services
from games.store.months import points_for
from games.store.records import RoundsRecord


class Counted(NamedTuple):
    """What became of one round."""

    standings: dict[Member, int]  # of those for whom it counts; the lower, the better
    changes: dict[Member, RatingChange]
    unrated: Unrated | None


def count_round(services: Services, ended: Round) -> Counted:
    if ended.absent_since_restart:
        return Counted({}, {}, "restart")
    standings, setup = _standings(ended), ended.live.match.setup
    people = {each: standing for each, standing in standings.items() if not each.bot}
    for member, standing in people.items() if len(people) > 1 and not setup.practice else ():
        others = [theirs for other, theirs in people.items() if other is not member]
        points = points_for(standing, others)
        services.saver.batch.round_points.append((services.today, member.player, points))
    sides = _sides(ended, standings)
    if unrated := _why_unrated(ended, sides):
        return Counted(standings, {}, unrated)
    return Counted(standings, _rate(services, ended.live.rules.title, sides, standings), None)


def _standings(ended: Round) -> dict[Member, int]:
    """Whoever left is last. A host cannot win by removing someone: a bot that was removed is
    first, or last if it was in the host's team. A person who was removed is left out, as is one
    with no cookie to be known by.
    """
    standings = {}
    for member, place in zip(ended.players, ended.places, strict=True):
        if not member.bot and (member.guest or member.withdrawn_by is not None):
            continue
        if not member.withdrawn:
            standings[member] = place
        elif member.bot and not _was_removed_by_team_mate(ended, member):
            standings[member] = AHEAD_OF_ALL
        else:
            standings[member] = len(ended.players) + 1
    return standings


def _was_removed_by_team_mate(ended: Round, member: Member) -> bool:
    team = ended.team_of(member)
    mates = (each for each in ended.players if team is not None and ended.team_of(each) == team)
    return any(each.id == member.withdrawn_by for each in mates)


def _sides(ended: Round, standings: dict[Member, int]) -> list[list[Member]]:
    """The teams, or else each player alone."""
    sides: dict[tuple[int | None, int], list[Member]] = {}
    for member in standings:
        team = ended.team_of(member)
        sides.setdefault((team, member.id if team is None else 0), []).append(member)
    return [*sides.values()]


def _why_unrated(ended: Round, sides: list[list[Member]]) -> Unrated | None:
    setup = ended.live.match.setup
    if setup.practice:
        return "chosen_board"
    if setup.has_handicap and ended.live.rules.has_attack:
        return "handicap"
    if len(sides) < 2:
        return "no_opponent"
    return "uneven_teams" if len({len(side) for side in sides}) > 1 else None


def _rate(
    services: Services, title: str, sides: list[list[Member]], standings: dict[Member, int]
) -> dict[Member, RatingChange]:
    records = {each: _record_of(services, each, title) for each in standings}
    before = [[records[each].rating for each in side] for side in sides]
    places = [min(standings[each] for each in side) for side in sides]
    changes = {}
    for member in (each for each in standings if not each.bot):
        index = next(n for n, side in enumerate(sides) if member in side)
        own_places = [*places[:index], standings[member], *places[index + 1 :]]  # a leaver loses
        rating = after_round(before, own_places)[index][sides[index].index(member)]
        record = RoundsRecord(rating, records[member].rounds + 1)
        services.ratings.put(member.player, title, record)
        step = rating.shown - records[member].rating.shown
        changes[member] = RatingChange(rating.shown, step, record.is_uncertain)
    return changes


def _record_of(services: Services, member: Member, title: str) -> RoundsRecord:
    """Bots are the fixed points of the scale."""
    if member.bot:
        return RoundsRecord(Rating(member.bot_rating or member.bot * RATING_PER_LEVEL, 0))
    return services.ratings.of(member.player, title) or RoundsRecord()


def shown_rating(services: Services, member: Member, title: str) -> int | None:
    record = _record_of(services, member, title)
    return record.rating.shown if member.bot or record.rounds else None
