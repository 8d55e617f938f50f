"""What a finished round adds to a room: its result, wins, points and handicaps."""

from games.core.match import Contest
from games.core.round_events import Figures
from games.play.protocol.outgoing import Line, RoundResult, Verdict
from games.play.rooms import balance
from games.play.rooms.counting import Counted
from games.play.rooms.member import Member
from games.play.rooms.round import Round
from games.play.rooms.series import points_for


def line_of(member: Member, place: int, points: int, figures: Figures) -> Line:
    who = (member.id, member.label, member.look or 0, member.bot, member.team)
    return Line(*who, place, points, figures, member.seat)


def result_of_round(ended: Round, counted: Counted | None = None) -> RoundResult:
    live = ended.live
    lines = [
        line_of(member, place, points_for(place), live.match.figures(seat))
        for seat, (member, place) in enumerate(zip(ended.players, ended.places, strict=True))
    ]
    for member, line in zip(ended.players, lines, strict=True):
        line.team = ended.team_of(member)
        line.rating = counted.changes.get(member) if counted else None
    lines.sort(key=lambda line: line.place)
    decided_by = live.match.decided_by() if isinstance(live.match, Contest) else None
    result = RoundResult(live.rules.title, live.rules.mode, live.replay_id, lines, decided_by)
    result.unrated = counted.unrated if counted else None
    return result


def verdict_of(lines: list[Line]) -> Verdict:
    winners = [line for line in lines if line.place == 1]
    ids, teams = [line.id for line in winners], {line.team for line in winners}
    if len(winners) == 1:
        return Verdict("member", ids)
    is_one_team = len(teams) == 1 and None not in teams
    has_other_teams = any(line.team not in teams for line in lines)
    return Verdict("team", ids, *teams) if is_one_team and has_other_teams else Verdict("tie", ids)


def award(ended: Round) -> None:
    for member, place in zip(ended.players, ended.places, strict=True):
        member.points += points_for(place)
        member.wins += place == 1
        member.series_wins += place == 1


def keep_it_close(ended: Round) -> None:
    edges = balance.edges_after([each.edge for each in ended.players], ended.places)
    for member, edge in zip(ended.players, edges, strict=True):
        member.edge = edge
        if not member.attack_is_by_hand:
            member.attack, member.shield = balance.handicap_for(edge)
