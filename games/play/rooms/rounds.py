"""A room's rounds, one after another: its phase, its countdown, and its series."""

from collections.abc import Callable

from games.core.engine import BOT_RATINGS
from games.core.rating import FIRST_OPPONENT
from games.core.setup import Entrant
from games.play.live_match import LiveMatch
from games.play.protocol.outgoing import Phase, RoundResult
from games.play.results.finish import finish
from games.play.rooms import tally
from games.play.rooms.countdown import Countdown, starters
from games.play.rooms.member import Member
from games.play.rooms.members import BOT_NAME, Members
from games.play.rooms.round import Round
from games.play.rooms.series import Series, by_points
from games.play.rooms.settings import Settings
from games.play.runtime.services import Services
from games.store.records import PastSeries, SeriesLine


class Rounds:
    """Starts a room's rounds, and counts each one as it ends."""

    def __init__(
        self,
        services: Services,
        settings: Settings,
        members: Members,
        on_tick: Callable[[], None],
    ) -> None:
        """`on_tick` is called when the round's own timers have changed it."""
        self.played = 0
        self.series: Series | None = None
        self.shown: Round | None = None  # kept when over, until a countdown or another format
        self.result: RoundResult | None = None  # kept until a countdown
        self.mix_moves_at: int | None = None  # when the next format is due
        self.phase: Phase = "waiting"
        self.countdown = Countdown(services.limits)
        self._services = services
        self._settings = settings
        self._members = members
        self._on_tick = on_tick

    @property
    def current(self) -> Round | None:
        return self.shown if self.shown and not self.shown.is_over else None

    @property
    def is_against_the_computer(self) -> bool:
        """One person has begun to play with bots, and so is not waiting for friends."""
        people, has_begun = self._members.people, self.played > 0 or self.phase != "waiting"
        is_alone = len(people) == 1 and not people[0].sitting_out
        return has_begun and is_alone and bool(self._members.bots)

    def restore(self, live: LiveMatch, is_counted: bool) -> None:
        """Take up a stored round. An unfinished one waits for its players."""
        seated = {each.seat: each for each in self._members.all}
        players = [seated[seat] for seat in range(len(live.match.games))]
        shown = self._show(Round(live, players, self._services.sealed, is_counted))
        self.phase = "finished" if shown.is_over else "countdown"
        shown.absent_since_restart = {e for e in players if shown.is_playing(e) and not e.bot}
        if shown.is_over and not self.result:
            self.result = tally.round_result(shown, shown.result(), {})

    def set_series(self, series: Series | None) -> None:
        self.series = series
        self._members.keeps_scorers = series is not None

    def begin_series(self, rounds: int) -> None:
        """From no points. With 0 rounds, it is open play."""
        self.set_series(Series(rounds) if rounds else None)
        if self.result:
            self.result.superseded = True
        for member in self._members.all:
            member.points = member.series_wins = 0

    def plan(self) -> list[Member]:
        """Settle the next start, and the phase. Returns those whose boards are cleared away."""
        now, present = self._services.clock.now(), self._members.present
        if self.current:
            if self.phase == "countdown":
                self.countdown.plan_resumption(now, present)
            return []
        self._match_bots_to_host()
        self.countdown.plan_new_round(now, present, self._settings.switches.manual)
        if self.mix_moves_at is not None:  # the results have their time, whoever is ready
            self.countdown.starts_at = None
        runs_from = self.countdown.runs_from
        if runs_from is None or runs_from > now:
            self.phase = "finished" if self.shown else "waiting"
            return []
        self.phase, self.result = "countdown", None
        if self.series and self.series.is_over:
            self.begin_series(self.series.rounds)
        return self.clear()

    def start(self) -> None:
        self.phase = "playing"
        self.countdown.call_off()
        (self.current or self._deal()).start()

    def finish(self) -> None:
        """Count the round that has just ended."""
        ended, switches, series = self.shown, self._settings.switches, self.series
        assert ended
        result, ended.is_over = ended.result(), True
        number = (series.played + 1, series.rounds) if series else None
        changes = finish(self._services, ended.live, result, series=number)
        self.played += 1
        self.result = tally.round_result(ended, result, changes)
        self.countdown.call_off()
        tally.award(ended.players, result)
        if switches.balance and ended.live.rules.has_attack:
            tally.keep_it_close(ended.players, result)
        for member in ended.players:
            member.ready = False
        if self.series:
            self.series.played += 1
        if self.series and self.series.is_over:
            self._record(self.series)
        elif switches.mix:
            self.mix_moves_at = self._services.clock.now() + self._services.limits.results_ms

    def clear(self) -> list[Member]:
        cleared, self.shown = self.shown, None
        if not cleared:
            return []
        cleared.live.clear_away()
        for member in cleared.players:
            member.seat = member.withdrawn = None
        return cleared.players

    def _match_bots_to_host(self) -> None:
        host, title = self._members.host, self._settings.rules.title
        for bot in self._members.bots:
            if bot.follows_host and host:
                rating = self._services.ratings.of(host.player, title).shown or FIRST_OPPONENT
                bot.play_at(min(max(round(rating, -1), BOT_RATINGS[0]), BOT_RATINGS[-1]))
                self._members.rename(bot, BOT_NAME)

    def _deal(self) -> Round:
        now, players = self._services.clock.now(), starters(self._members.present)
        for seat, member in enumerate(players):
            member.seat = seat
        for member in self._members.connected:
            if member.ready or member.sitting_out:  # a host who only watches is not idle
                member.seen_at = now
        for bot in self._members.bots:
            bot.seen_at = now
        entrants = [Entrant(each.attack, each.shield, each.team) for each in players]
        setup = self._settings.next_round(self._services.fresh_seed(), entrants)
        return self._show(Round(LiveMatch(self._services, setup), players, self._services.sealed))

    def _show(self, dealt: Round) -> Round:
        self.shown = dealt
        dealt.live.on_tick = self._on_tick
        return dealt

    def _record(self, series: Series) -> None:
        scorers: list[Member] = [each for each in self._members.listed if each.points]
        lines = [
            SeriesLine(place, None if each.bot else each.player, each.label, each.points)
            for place, each in by_points(scorers)
        ]
        record = PastSeries(self._services.today, series.rounds, lines)
        self._services.saver.batch.series.append(record)
