"""Who hears of a room, and its `room` message, at most twenty times a second."""

from collections.abc import Callable

from msgspec.structs import asdict, replace

from games.core.game import View
from games.core.match import Contest
from games.core.round_events import Figures
from games.core.setup import SMALL_FIELD
from games.play.protocol import outgoing
from games.play.protocol.outbox import Encoded, encode
from games.play.protocol.outgoing import MemberRow, NoBoard, Removed, SeriesState, WithView, You
from games.play.rooms.countdown import starters
from games.play.rooms.member import Member, Participant
from games.play.rooms.members import Members
from games.play.rooms.neighbours import Neighbours
from games.play.rooms.rounds import Rounds
from games.play.rooms.series import by_points
from games.play.rooms.settings import Settings
from games.play.rooms.tally import line_of, verdict_of
from games.play.runtime.services import Services

BROADCAST_MS, LARGE_BROADCAST_MS = 52, 100
EVENTS_MS = 1500  # they are sent again for this long, since a slow reader skips messages


class Broadcast:
    """Builds a room's message, and sends it to the members and the watchers."""

    def __init__(
        self, services: Services, code: str, settings: Settings, members: Members, rounds: Rounds
    ) -> None:
        self.watchers: list[Participant] = []
        self._services = services
        self._code = code
        self._settings = settings
        self._members = members
        self._rounds = rounds
        self._next_at = 0
        self._neighbours: Neighbours | None = None

    def soon(self) -> None:
        self._services.alarms.set(self._send, max(self._next_at, self._services.clock.now()))

    def cancel(self) -> None:
        self._services.alarms.cancel(self._send)

    def message_for(self, player: str | None) -> Encoded:
        """For one player, or for a watcher, as the answer to a message of their own."""
        you = None if player is None else self._members.listed.index(self._members[player])
        return self._composer()(you)

    @property
    def _is_large(self) -> bool:
        shown = self._rounds.shown
        return len(shown.players if shown else self._members.seated) > SMALL_FIELD

    def _send(self) -> None:
        period = LARGE_BROADCAST_MS if self._is_large else BROADCAST_MS
        self._next_at = self._services.clock.now() + period
        compose = self._composer()
        for you, member in enumerate(self._members.listed):
            if member.participant and not member.bot:
                member.participant.send(compose(you))
        if self.watchers:
            watched = compose(None)
            for watcher in self.watchers:
                watcher.send(watched)

    def _composer(self) -> Callable[[int | None], Encoded]:
        """Gives the message for the member with an index, or for a watcher."""
        message = self._message()
        if not self._is_large:
            whole = encode(message)
            return lambda you: whole.plus(You(you))
        rows = message.players
        near, undrawn = self._neighbours, [WithView(e.row, _undrawn(e.view)) for e in rows]

        def compose(you: int | None) -> Encoded:
            if you is None:
                return encode(message).plus(You(None))
            drawn = near.drawn_by(rows[you].row.seat) if near else ()
            own = [a if a.row.seat in drawn else b for a, b in zip(rows, undrawn, strict=True)]
            return encode(replace(message, players=own)).plus(You(you))

        return compose

    def _follow_neighbours(self) -> list[int]:
        """Returns the leaders' seats, of which a small field has none."""
        if not ((shown := self._rounds.shown) and self._is_large):
            self._neighbours = None
            return []
        if not (self._neighbours and self._neighbours.match is shown.live.match):
            self._neighbours = Neighbours(shown.live.match)
        self._neighbours.catch_up()
        return self._neighbours.leaders

    def _message(self) -> outgoing.Room:
        listed, host = self._members.listed, self._members.host
        rounds, shown = self._rounds, self._rounds.shown
        rules, series = shown.live.rules if shown else self._settings.rules, rounds.series
        is_spent, ratings = rounds.mix_moves_at is not None, self._services.ratings
        leaders = self._follow_neighbours()
        message = outgoing.Room(
            code=self._code,
            game=rules.title,
            mode=rules.mode,
            next_mode=(self._settings.next_in_mix if is_spent else self._settings.rules).mode,
            phase=rounds.phase,
            rounds=rounds.played,
            host=listed.index(host) if host else None,
            watchers=len(self.watchers),
            players=_rows(listed, rounds, leaders, lambda e: ratings.of(e, rules.title).shown),
            series=SeriesState(series.rounds, series.played, series.is_over) if series else None,
            result=rounds.result,
            verdict=verdict_of(rounds.result.lines) if rounds.result else None,
            against_computer=rounds.is_against_the_computer,
            removed=[
                Removed(each.id, each.label)
                for each in self._members.all
                if each.removed and not each.guest
            ],
            **asdict(self._settings.switches),
        )
        if not rounds.current:
            counted = [
                each for each in listed if each.points or not (each.gone or each.sitting_out)
            ]
            message.table = [
                line_of(m, place, m.points, Figures()) for place, m in by_points(counted)
            ]
            if series and series.is_over:
                message.series_verdict = verdict_of(message.table)
            if host:
                would_play = {*starters(self._members.people), *self._members.bots}
                message.can_start = len(would_play if host.sitting_out else would_play | {host}) > 1
        if rounds.countdown.starts_at is not None:
            message.starts_in = max(0, rounds.countdown.starts_at - self._services.clock.now())
        if shown:
            match = shown.live.match
            message.ms, message.goal_ms = shown.live.elapsed(), rules.round_ms
            if rules.round_ms and isinstance(match, Contest):  # a dash brings its end forward
                message.goal_ms = match.deadline
            message.events = [each for each in match.events if each.ms > match.now - EVENTS_MS]
            message.replay = shown.live.replay_id if shown.is_over else None
        elif rounds.phase == "countdown":
            message.goal_ms = rules.round_ms
        return message


def _undrawn(view: View) -> View:
    return replace(view, **{name: None for name in ("board", "piece") if hasattr(view, name)})


def _rows(
    members: list[Member],
    rounds: Rounds,
    leaders: list[int],
    rating_of: Callable[[str], int | None],
) -> list[WithView[MemberRow]]:
    shown, starting = rounds.shown, starters(members)
    live_places = shown.live.match.live_places() if shown else []
    rows = []
    for member in members:
        view: View = NoBoard()
        row = MemberRow(
            name=member.label,
            status="ready",
            score=0,
            place=None,
            id=member.id,
            standing=None,
            ready=member.ready,
            away=not (member.participant or member.gone),
            left=member.gone,
            in_round=member.seat is not None,
            seat=member.seat,
            attack=member.attack,
            wins=member.wins,
            bot=member.bot,
            look=member.look or 0,
            team=member.team,
            points=member.points,
            shield=member.shield,
            sitting_out=member.sitting_out,
            figures=None,
            series_wins=member.series_wins,
            side=None,
            starting=member.seat is not None if rounds.current else member in starting,
            rating=member.fixed_rating or rating_of(member.player),
            leading=member.seat in leaders,
            leaving=member.removed and not member.gone,
            follows_host=member.follows_host,
            withdrawn=member.withdrawn,
        )
        if shown and member.seat is not None:
            match = shown.live.match
            game = match.games[member.seat]
            row.status, row.score, view = game.status, game.score, game.public_view()
            row.side = match.team_of(member.seat)
            row.figures = match.figures(member.seat)
            row.place, row.standing = match.places[member.seat], live_places[member.seat]
        rows.append(WithView(row, view))
    return rows
