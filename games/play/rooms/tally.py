"""What a finished round adds to a room: its result, wins, points and handicaps."""

from games.core.result import Result
from games.core.round_events import Figures
from games.play.protocol.outgoing import Line, RatingChange, RoundResult, Verdict
from games.play.rooms import balance
from games.play.rooms.member import Member
from games.play.rooms.round import Round
from games.play.rooms.series import points_for


def line_of(member: Member, place: int, points: int, figures: Figures) -> Line:
    who = (member.id, member.label, member.look or 0, member.bot, member.team)
    return Line(*who, place, points, figures, member.seat)


def round_result(ended: Round, result: Result, changes: dict[int, RatingChange]) -> RoundResult:
    live, lines = ended.live, []
    for seat, (member, own) in enumerate(zip(ended.players, result.seats, strict=True)):
        points = points_for(own.place, len(result.seats))
        line = line_of(member, own.place, points, live.match.figures(seat))
        line.team, line.rating, line.withdrawn = own.team, changes.get(seat), own.who.withdrawn
        lines.append(line)
    lines.sort(key=lambda line: line.place)
    rules = live.rules
    return RoundResult(
        rules.title, rules.mode, live.replay_id, lines, result.decided_by, unrated=result.unrated
    )


def verdict_of(lines: list[Line]) -> Verdict:
    winners = [line for line in lines if line.place == 1 and not line.withdrawn]
    ids, teams = [line.id for line in winners], {line.team for line in winners}
    if len(winners) == 1:
        return Verdict("member", ids)
    is_one_team = len(teams) == 1 and None not in teams
    has_other_teams = any(line.team not in teams for line in lines)
    return Verdict("team", ids, *teams) if is_one_team and has_other_teams else Verdict("tie", ids)


def award(players: list[Member], result: Result) -> None:
    for member, own in zip(players, result.seats, strict=True):
        member.points += points_for(own.place, len(players))
        member.wins += own.performance.won
        member.series_wins += own.performance.won


def keep_it_close(players: list[Member], result: Result) -> None:
    edges = balance.edges_after([each.edge for each in players], [e.place for e in result.seats])
    for member, edge in zip(players, edges, strict=True):
        member.edge = edge
        if not member.attack_is_by_hand:
            member.attack, member.shield = balance.handicap_for(edge)
