"""A room: what its members can do, and what happens to them as time passes."""

from collections.abc import Callable
from functools import partial

import msgspec

from games.core.setup import MAX_SEATS
from games.play.protocol.outbox import Encoded, encode
from games.play.protocol.outgoing import Left, Parting, Snapshot
from games.play.protocol.refusal import Refusal
from games.play.rooms.bot import Bot
from games.play.rooms.broadcast import Broadcast
from games.play.rooms.member import Member, Participant, Person
from games.play.rooms.members import Members
from games.play.rooms.round import News
from games.play.rooms.rounds import Rounds
from games.play.rooms.settings import Settings
from games.play.services import Services
from games.play.table import Table
from games.store.records import Batch
from games.store.rooms import RoomRecord, Withdrawal

CHECK_BOTS_MS = 1000

Appointment = tuple[int, Callable[[], None]]


class Room:
    """`player` is always the id of a player who is present."""

    def __init__(
        self,
        services: Services,
        code: str,
        settings: Settings,
        members: Members,
        on_close: Callable[["Room"], None],
    ) -> None:
        self.code = code
        self.settings = settings
        self.members = members
        self.rounds = Rounds(services, self._take_in)
        self.broadcast = Broadcast(services, code, settings, members, self.rounds)
        self.opened_from = ""  # the first host's network address
        self._services = services
        self._on_close = on_close
        self._bots_checked_at = 0
        self._kept_until = 0  # even with nobody in it, for a big screen that reconnects

    @property
    def is_against_the_computer(self) -> bool:
        """One person has begun to play with bots, and so is not waiting for friends."""
        has_begun = self.rounds.played > 0 or self.rounds.phase != "waiting"
        return has_begun and len(self.members.people) == 1 and bool(self.members.bots)

    def check_space(self) -> None:
        if sum(not each.lapsed for each in self.members.present) >= MAX_SEATS:
            raise Refusal("room_full", f"room {self.code} has {MAX_SEATS} players already")

    def join(self, person: Person, participant: Participant) -> None:
        """Admit someone who is not present, after `check_space`."""
        self.members.admit(person)
        self._make_way()
        self.connect(person, participant)

    def connect(self, person: Person, participant: Participant) -> None:
        member = self._acting(person.id)
        member.participant, member.lapsed = participant, False
        self.rename(person)

    def disconnect(self, player: str) -> None:
        self._acting(player).participant = None
        self._changed()

    def leave(self, player: str) -> None:
        self._let_go(self.members[player], "asked")
        self._changed()

    def check_watching_space(self) -> None:
        if len(self.broadcast.watchers) >= (most := self._services.limits.watchers):
            raise Refusal("room_full", f"room {self.code} has {most} watchers")

    def watch(self, watcher: Participant) -> None:
        self.broadcast.watchers.append(watcher)
        self.broadcast.soon()

    def unwatch(self, watcher: Participant) -> None:
        self.broadcast.watchers.remove(watcher)
        watcher.release(Left(self.code, "asked"))
        self._keep_open_briefly()
        self._changed()

    def disband(self) -> None:
        while self.broadcast.watchers:
            self.broadcast.watchers.pop().release(Left(self.code, "closed"))
        for member in self.members.present:
            self._let_go(member, "closed")
        self._close()

    def rename(self, person: Person) -> None:
        self.members.rename(self.members[person.id], person.name)
        self._changed()

    def set_ready(self, player: str, ready: bool) -> None:
        member = self._acting(player)
        if member.seat is None or not self.rounds.live:
            member.ready = ready
        self._changed()

    def set_attack(self, player: str, target: Member, percent: int) -> None:
        self._check_host(player, "scale a player's attack")
        if not self.settings.rules.has_attack:
            raise Refusal("bad_message", f"a {self.settings.rules.mode} has no attack")
        if self.rounds.live:
            raise Refusal("in_round", "an attack can be scaled only between rounds")
        target.attack = percent
        self._changed()

    def add_bot(self, player: str, level: int, make_space: Callable[[], None]) -> None:
        """It plays from the next round on. `make_space` may refuse for the whole server."""
        self._check_host(player, "add a bot")
        if not self.settings.title.thinking:
            raise Refusal("bad_message", f"{self.settings.title.name} has no bots")
        self.check_space()
        make_space()
        self._bring_to_life(self.members.admit_bot(level))
        self._make_way()
        self._changed()

    def remove_bot(self, player: str, target: Member) -> None:
        self._check_host(player, "remove a bot")
        if not target.bot:
            raise Refusal("not_a_bot", "only a bot can be removed")
        self._let_go(target, "asked")
        self._changed()

    def dismiss_bots(self) -> None:
        for bot in self.members.bots:
            self._let_go(bot, "closed")
        self._changed()

    def press(self, player: str, key: int) -> None:
        member, shown = self._acting(player), self.rounds.shown
        if shown and member.seat is not None:
            self._take_in(shown.press(member.seat, key))
        elif member.participant:
            member.participant.show(self.snapshot(player))

    def snapshot(self, player: str) -> Encoded:
        seat, title = self.members[player].seat, self.settings.title
        if self.rounds.shown and seat is not None:
            return self.rounds.shown.snapshot(seat)
        return encode(Snapshot(title.name, self.settings.rules.mode)).plus(title.empty_view)

    def save(self, batch: Batch) -> None:
        batch.rooms[self.code] = RoomRecord(
            code=self.code,
            setup=msgspec.to_builtins(self.settings.setup),
            fixed_seed=self.settings.fixed_seed,
            members=[member.to_record() for member in self.members.all],
            rounds=self.rounds.played,
            match=self.rounds.shown.table.id if self.rounds.shown else None,
        )

    def restore(self, rounds_played: int, table: Table | None) -> None:
        """Carry on after a restart, with every member away."""
        self.rounds.played = rounds_played
        if table:
            self.rounds.restore(table, self.members.all)
        self._keep_open_briefly()
        for bot in self.members.bots:
            self._bring_to_life(bot)
        for member in self.members.people:
            if member.guest:  # without a cookie there is no way back
                self._let_go(member, "away")
        self._changed()

    @property
    def _is_empty(self) -> bool:
        return not (self.members.present or self.broadcast.watchers)

    def _acting(self, player: str) -> Member:
        member = self.members[player]
        member.seen_at = self._services.clock.now()
        return member

    def _check_host(self, player: str, deed: str) -> None:
        if self._acting(player) is not self.members.host:
            raise Refusal("not_host", f"only the host can {deed}")

    def _bring_to_life(self, bot: Member) -> None:
        bot.participant = Bot(self._services, self.settings.title, bot, self.rounds, self.press)

    def _make_way(self) -> None:
        """With one member too many, the one who has been away longest goes."""
        present = self.members.present
        if len(present) > MAX_SEATS:
            self._let_go(min(present, key=lambda each: (not each.lapsed, each.seen_at)), "away")

    def _let_go(self, member: Member, why: Parting) -> None:
        participant, member.participant = member.participant, None
        member.gone, member.ready = True, False
        if participant:
            participant.release(Left(self.code, why))
        self._withdraw(member, "left")
        if not (member.bot or self.members.people):
            for bot in self.members.bots:  # they keep no room open
                self._let_go(bot, why)

    def _stop_waiting_for(self, member: Member) -> None:
        member.lapsed, member.ready = True, False
        self._withdraw(member, "away")

    def _withdraw(self, member: Member, why: Withdrawal) -> None:
        if live := self.rounds.live:
            self._publish(live.withdraw(member, why))

    def _keep_open_briefly(self) -> None:
        self._kept_until = self._services.clock.now() + self._services.limits.grace_ms

    def _take_in(self, news: News) -> None:
        """News of a key or a timer, which changes the room only if it ends the round."""
        self._publish(news)
        if news.has_ended:
            self._changed()

    def _publish(self, news: News) -> None:
        """The one place at which a round's news comes up, whatever caused it."""
        for member in news.changed:
            if member.participant:
                member.participant.show(self.snapshot(member.player))
        self.broadcast.soon()
        if news.has_ended:
            self.rounds.finish()

    def _changed(self) -> None:
        """The last step of every change but a board's: work out what follows, save, and tell."""
        if self._is_empty and self._services.clock.now() >= self._kept_until:
            self._close()
            return
        self._publish(self.rounds.plan(self.members.present))
        self._services.saver.mark(self)
        if plan := self._next_appointment():
            self._services.alarms.set(self._keep_appointment, plan[0])

    def _next_appointment(self) -> Appointment | None:
        """What will next happen by itself. Some need only the `_changed` that follows."""
        plans = [plan for each in self.members.present if (plan := self._deadline_of(each))]
        starts_at, runs_from = self.rounds.countdown.starts_at, self.rounds.countdown.runs_from
        if starts_at is not None and runs_from is not None:
            is_running = self.rounds.phase == "countdown"
            plans.append((starts_at, self._start) if is_running else (runs_from, lambda: None))
        if self.rounds.phase == "playing" and self.members.bots:
            plans.append((self._bots_checked_at + CHECK_BOTS_MS, self._check_bots))
        if self._is_empty:
            plans.append((self._kept_until, lambda: None))
        return min(plans, key=lambda plan: plan[0], default=None)

    def _deadline_of(self, member: Member) -> Appointment | None:
        limits, since = self._services.limits, member.seen_at
        if member.lapsed:
            return since + limits.absence_ms, partial(self._let_go, member, "away")
        if not member.participant:
            return since + limits.grace_ms, partial(self._stop_waiting_for, member)
        if (live := self.rounds.live) and live.is_playing(member):
            return since + limits.idle_in_round_ms, partial(self._withdraw, member, "idle")
        if member.bot:
            return None
        return since + limits.idle_in_room_ms, partial(self._let_go, member, "idle")

    def _keep_appointment(self) -> None:
        if (plan := self._next_appointment()) and plan[0] <= self._services.clock.now():
            plan[1]()
        self._changed()

    def _check_bots(self) -> None:
        self._bots_checked_at = self._services.clock.now()
        if live := self.rounds.live:
            self._publish(live.cut_short_if_left_to_bots())

    def _start(self) -> None:
        self._publish(self.rounds.start(self.settings, self.members.present))

    def _close(self) -> None:
        self.rounds.clear()
        self._services.alarms.cancel(self._keep_appointment)
        self.broadcast.cancel()
        self._services.saver.unmark(self)
        self._services.saver.batch.rooms[self.code] = None
        self._on_close(self)
