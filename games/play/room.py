"""A room: who is in it, and its rounds."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from games import catalog
from games.core.game import Setup, View
from games.play.audience import Audience
from games.play.countdown import COUNTDOWN_MS, Countdown
from games.play.member import IDLE_IN_ROUND_MS, Member
from games.play.messages import Refusal
from games.play.outbox import Outbox
from games.play.round import Round
from games.play.seat import Seat
from games.play.services import Services
from games.play.setups import fresh_seed
from games.play.table import Table, blank_snapshot
from games.store.records import Batch, RoomRecord

Phase = Literal["waiting", "countdown", "playing", "finished"]
Appointment = tuple[int, Callable[[], None]]


class Room:
    def __init__(
        self,
        services: Services,
        code: str,
        setup: Setup,
        fixed_seed: bool,
        on_empty: Callable[["Room"], None],
    ) -> None:
        self.code = code
        self.opened_from = ""  # the host's network address
        self.title = catalog.TITLES[catalog.mode_of(setup).game]
        self.members: list[Member] = []  # the first who is not gone is the host
        self.wins: Counter[str] = Counter()  # by player id, so that they outlast a lost seat
        self.rounds = 0
        self.round: Round | None = None  # kept when over, until the next countdown
        self.phase: Phase = "waiting"
        self.countdown = Countdown()
        self.audience = Audience(services, self)
        self._services = services
        self._setup = setup
        self._fixed_seed = fixed_seed
        self._on_empty = on_empty

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.gone]

    def member(self, seat: Seat) -> Member:
        return next(member for member in self.members if member.seat is seat and not member.gone)

    def check_space(self) -> None:
        if len(self.present) >= catalog.MAX_SEATS:
            raise Refusal("room_full", f"room {self.code} has {catalog.MAX_SEATS} players already")

    def join(self, seat: Seat) -> None:
        member = next((m for m in self.members if m.seat.player.id == seat.player.id), None)
        if member:
            self.members.remove(member)  # back among the last, so as not to take the host's role
        member = member or Member(seat)
        member.seat, member.gone, member.away_since = seat, False, None
        member.active_at = self._services.clock.now()
        self.members.append(member)
        seat.room = self
        self._changed()

    def leave(self, seat: Seat) -> None:
        member = self.member(seat)
        member.gone, member.ready = True, False
        seat.room = None
        for outbox in seat.outboxes:
            self.audience.see_off(outbox)
        seat.show()
        if (live := self._live_round) and member.board is not None:
            live.withdraw(member)
        else:
            self.members.remove(member)
        self._changed()

    def disband(self) -> None:
        for member in self.present:
            self.leave(member.seat)
        for outbox in self.audience.watchers:
            self.audience.see_off(outbox)
        self._close()

    def unwatch(self, outbox: Outbox) -> None:
        self.audience.dismiss(outbox)
        self._changed()

    def note_presence(self, seat: Seat) -> None:
        """A socket of this seat has opened or closed."""
        if seat.player.guest and not seat.player.visits:
            self.leave(seat)  # without a cookie there is no way back
            return
        self.member(seat).away_since = None if seat.outboxes else self._services.clock.now()
        self._changed()

    def set_ready(self, seat: Seat, ready: bool) -> None:
        member = self.member(seat)
        member.active_at = self._services.clock.now()
        if member.board is None or not self._live_round:
            member.ready = ready
        self._changed()

    def set_attack(self, seat: Seat, player: int, percent: int) -> None:
        if self.present[0].seat is not seat:
            raise Refusal("not_host", "only the host can scale a player's attack")
        if not self.title.contest.has_attack:
            raise Refusal("bad_message", f"a {self.title.contest.name} has no attack")
        if not 0 <= player < len(self.members):
            raise Refusal("bad_message", f"player must be between 0 and {len(self.members) - 1}")
        if self._live_round:
            raise Refusal("in_round", "an attack can be scaled only between rounds")
        self.members[player].attack = percent
        self._changed()

    def press(self, seat: Seat, key: int) -> None:
        member = self.member(seat)
        member.active_at = self._services.clock.now()
        if self.round and member.board is not None:
            self.round.press(member.board, key)
        else:
            seat.show()

    def snapshot(self, seat: Seat) -> View:
        board = self.member(seat).board
        if self.round and board is not None:
            return self.round.table.snapshot(board)
        return blank_snapshot(self.title.contest, self.title.empty_view)

    def save(self, batch: Batch) -> None:
        members = [member.to_record() for member in self.members]
        match = self.round.table.id if self.round else None
        batch.rooms[self.code] = RoomRecord(
            self.code, self._setup, self._fixed_seed, members, dict(self.wins), self.rounds, match
        )

    def restore(self, record: RoomRecord, seats: list[Seat], table: Table | None) -> None:
        """Take up a stored room. Everyone is away, and an unfinished round waits for them."""
        now = self._services.clock.now()
        self.wins, self.rounds = Counter(record.wins), record.rounds
        self.members = [
            Member(seat, now, now, each.ready, each.attack, each.board, each.gone)
            for seat, each in zip(seats, record.members, strict=True)
        ]
        if table:
            self._set_round(table)
        for member in self.present:
            member.seat.room = self
        if self._live_round:
            self.phase = "countdown"
        self._changed()

    @property
    def _live_round(self) -> Round | None:
        return self.round if self.round and not self.round.over else None

    def _changed(self) -> None:
        """Something other than a board is different: work out what follows, save, and tell."""
        if not self.present and not self.audience.watchers:
            self._close()
            return
        self._plan_start()
        self._services.saver.mark(self)
        self.audience.update_soon()
        if plans := self._appointments():
            self._services.alarms.set(self._keep_appointment, plans[0][0])

    def _plan_start(self) -> None:
        now = self._services.clock.now()
        if self._live_round:
            if self.phase == "countdown":
                self.countdown.plan_resumption(now, self.present)
            return
        self.countdown.plan_new_round(now, self.present)
        if self.countdown.is_running(now):
            self.phase = "countdown"
            self._clear_round()
        else:
            self.phase = "finished" if self.round else "waiting"

    def _appointments(self) -> list[Appointment]:
        """Everything that will happen by itself, soonest first."""
        plans: list[Appointment] = []
        for member in self.present:
            plans.append((member.leaves_at, partial(self.leave, member.seat)))
            if (live := self._live_round) and live.is_playing(member):
                plans.append((member.active_at + IDLE_IN_ROUND_MS, partial(live.withdraw, member)))
        if (starts_at := self.countdown.starts_at) is not None:
            is_running = self.phase == "countdown"
            plans.append(
                (starts_at, self._start)
                if is_running
                else (starts_at - COUNTDOWN_MS, self._plan_start)
            )
        return sorted(plans, key=lambda plan: plan[0])

    def _keep_appointment(self) -> None:
        for time, action in self._appointments()[:1]:
            if time <= self._services.clock.now():
                action()
        self._changed()

    def _start(self) -> None:
        self.phase, self.countdown.starts_at = "playing", None
        (self._live_round or self._deal()).start()

    def _deal(self) -> Round:
        players = [member for member in self.members if member.ready]
        for board, member in enumerate(players):
            member.board, member.active_at = board, self._services.clock.now()
        setup = replace(
            self._setup,
            seed=self._setup.seed if self._fixed_seed else fresh_seed(),
            seats=len(players),
            attack=tuple(member.attack for member in players if self.title.contest.has_attack),
        )
        return self._set_round(Table(self._services, setup))

    def _set_round(self, table: Table) -> Round:
        on_news = self.audience.update_soon
        self.round = Round(table, self.members, on_news, self._round_ended)
        return self.round

    def _round_ended(self, winners: list[Member]) -> None:
        self.rounds += 1
        self.wins.update(member.seat.player.id for member in winners)
        self.countdown.starts_at = None
        for member in self.members:
            if member.board is not None:
                member.ready = False
        self._changed()

    def _clear_round(self) -> None:
        if self.round:
            self.round.table.clear_away()
            self.round = None
            self.members = self.present
            for member in self.members:
                member.board = None
                member.seat.show()

    def _close(self) -> None:
        self._clear_round()
        self._services.alarms.cancel(self._keep_appointment)
        self.audience.stop_updates()
        self._services.saver.unmark(self)
        self._services.saver.batch.rooms[self.code] = None
        self._on_empty(self)
