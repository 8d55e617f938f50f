"""What a finished round adds to a room: its result, wins, points and handicaps."""

from games.core.round_events import Figures
from games.play.protocol.outgoing import Line, RoundResult
from games.play.rooms import balance
from games.play.rooms.member import Member
from games.play.rooms.round import Round
from games.play.rooms.series import points_for


def line_of(member: Member, place: int, points: int, figures: Figures) -> Line:
    look = member.look or 0
    return Line(member.id, member.label, look, member.bot, member.team, place, points, figures)


def result_of_round(ended: Round) -> RoundResult:
    live = ended.live
    lines = [
        line_of(member, place, points_for(place), live.match.figures(seat))
        for seat, (member, place) in enumerate(zip(ended.players, ended.places, strict=True))
    ]
    teams = {line.team for line in lines}
    if not live.rules.has_attack or None in teams or len(teams) < 2:  # it was not played in teams
        for line in lines:
            line.team = None
    lines.sort(key=lambda line: line.place)
    return RoundResult(live.rules.title, live.rules.mode, live.replay_id, lines)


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
