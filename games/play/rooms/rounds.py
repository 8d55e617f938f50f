"""A room's rounds, one after another: its phase, its countdown and its tally."""

from collections.abc import Callable

from games.core.setup import Entrant
from games.play.protocol.outgoing import Phase
from games.play.results import Finisher, record_result
from games.play.rooms.countdown import Countdown, starters
from games.play.rooms.member import Member
from games.play.rooms.round import News, Round
from games.play.rooms.settings import Settings
from games.play.services import Services
from games.play.table import Table


class Rounds:
    def __init__(self, services: Services, on_tick: Callable[[News], None]) -> None:
        """`on_tick` gets what the round's own timers have done."""
        self.played = 0
        self.shown: Round | None = None  # kept when over, until the next countdown
        self.phase: Phase = "waiting"
        self.countdown = Countdown(services.limits)
        self._services = services
        self._on_tick = on_tick

    @property
    def live(self) -> Round | None:
        return self.shown if self.shown and not self.shown.is_over else None

    def restore(self, table: Table, members: list[Member]) -> None:
        """Take up a stored round. An unfinished one waits for its players."""
        seated = {each.seat: each for each in members}
        players = [seated[seat] for seat in range(len(table.match.games))]
        self._show(Round(table, players, table.match.finished))
        self.phase = "countdown" if self.live else "finished"

    def plan(self, present: list[Member]) -> News:
        """Settle the next start, and the phase, by who is here and ready."""
        now = self._services.clock.now()
        if self.live:
            if self.phase == "countdown":
                self.countdown.plan_resumption(now, present)
            return News([])
        anyone_is_ready = any(not each.bot for each in starters(present))
        for bot in (each for each in present if each.bot):
            bot.ready = anyone_is_ready
        self.countdown.plan_new_round(now, present)
        if (runs_from := self.countdown.runs_from) is not None and runs_from <= now:
            self.phase = "countdown"
            return self.clear()
        self.phase = "finished" if self.shown else "waiting"
        return News([])

    def start(self, settings: Settings, present: list[Member]) -> News:
        self.phase, self.countdown.starts_at = "playing", None
        return (self.live or self._deal(settings, starters(present))).start()

    def finish(self) -> None:
        """Count the round that has just ended."""
        assert self.shown
        finishers = [
            Finisher(None if each.bot else each.player, each.label) for each in self.shown.players
        ]
        record_result(self._services, self.shown.table, finishers)
        self.played += 1
        self.countdown.starts_at = None
        for member in self.shown.winners:
            member.wins += 1
        for member in self.shown.players:
            member.ready = False

    def clear(self) -> News:
        cleared, self.shown = self.shown, None
        if not cleared:
            return News([])
        cleared.table.clear_away()
        for member in cleared.players:
            member.seat = member.withdrawn = None
        return News(cleared.players)

    def _deal(self, settings: Settings, players: list[Member]) -> Round:
        for seat, member in enumerate(players):
            member.seat, member.seen_at = seat, self._services.clock.now()
        setup = settings.next_round(
            self._services.fresh_seed(), [Entrant(each.attack) for each in players]
        )
        return self._show(Round(Table(self._services, setup), players))

    def _show(self, dealt: Round) -> Round:
        self.shown = dealt
        dealt.table.on_tick = lambda: self._on_tick(dealt.take_news())
        return dealt
