"""What a finished round adds to a room: its result, wins, points and handicaps."""

from games.core.story import Figures
from games.play.protocol.outgoing import Line, Outcome
from games.play.rooms.member import Member
from games.play.rooms.round import Round
from games.play.rooms.scoring import balance
from games.play.rooms.scoring.series import points_for


def line_of(member: Member, place: int, points: int, figures: Figures) -> Line:
    look = member.look or 0
    return Line(member.id, member.label, look, member.bot, member.team, place, points, figures)


def outcome_of(ended: Round) -> Outcome:
    table = ended.table
    lines = [
        line_of(member, place, points_for(place), table.match.figures(seat))
        for seat, (member, place) in enumerate(zip(ended.players, ended.places, strict=True))
    ]
    teams = {line.team for line in lines}
    if not table.rules.has_attack or None in teams or len(teams) < 2:  # it was not played in teams
        for line in lines:
            line.team = None
    lines.sort(key=lambda line: line.place)
    return Outcome(table.rules.title, table.rules.mode, table.replay_id, lines)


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
