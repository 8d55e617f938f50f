"""A room: what its members can do, and what happens to them as time passes."""

from collections.abc import Callable
from functools import partial

import msgspec

from games.core.result import Withdrawal
from games.core.rule_set import RuleSet
from games.core.setup import MAX_SEATS
from games.play.live_match import LiveMatch
from games.play.protocol.outbox import Encoded, encode
from games.play.protocol.outgoing import LeaveReason, Left, Moved, RoundResult, Snapshot
from games.play.protocol.refusal import Refusal
from games.play.rooms.bot import Bot
from games.play.rooms.broadcast import Broadcast
from games.play.rooms.member import Member, Participant, Person
from games.play.rooms.members import MOST_MEMBERS, Members
from games.play.rooms.rounds import Rounds
from games.play.rooms.series import Series
from games.play.rooms.settings import Settings
from games.play.runtime.services import Services
from games.store.records import Batch
from games.store.rooms import RoomRecord
from games.store.sql import ERASED_NAME

CHECK_BOTS_MS = 1000

Deadline = tuple[int, Callable[[], None]]


class Room:
    """Members who play rounds together. Every change to it ends with `changed`."""

    def __init__(
        self,
        services: Services,
        code: str,
        settings: Settings,
        members: Members,
        on_move: Callable[["Room"], None],
        on_close: Callable[["Room"], None],
    ) -> None:
        """`on_move` is called when it has changed its title."""
        self.code = code
        self.settings = settings
        self.members = members
        self.rounds = Rounds(services, settings, members, self._after_play)
        self.broadcast = Broadcast(services, code, settings, members, self.rounds)
        self.opened_from = ""  # the first host's network address
        self._services = services
        self._on_move = on_move
        self._on_close = on_close
        self._bots_checked_at = 0
        self._kept_until = 0  # even with nobody in it, for a big screen that reconnects

    def check_entry(self, player: str, is_invited: bool) -> None:
        """A lock does not keep out whoever the host seats at their own screen."""
        known = self.members.known(player)
        if known and known.removed:
            raise Refusal("removed", f"the host of room {self.code} has removed you")
        if self.settings.switches.locked and not (known or is_invited):
            raise Refusal("room_locked", f"room {self.code} is locked")
        self.check_space()

    def check_space(self) -> None:
        self._check_seat()
        if sum(not each.lapsed for each in self.members.present) >= MOST_MEMBERS:
            raise Refusal("room_full", f"room {self.code} has {MOST_MEMBERS} members already")

    def _check_seat(self) -> None:
        if sum(not each.lapsed for each in self.members.seated) >= MAX_SEATS:
            raise Refusal("room_full", f"room {self.code} has {MAX_SEATS} players already")

    def join(self, person: Person, participant: Participant) -> None:
        """Admit someone who is not present, after `check_entry`."""
        self._seat(self.members.admit(person))
        self.connect(person, participant)

    def connect(self, person: Person, participant: Participant) -> None:
        member = self.mark_active(person.id)
        member.participant, member.lapsed, member.moved_from = participant, False, None
        if (current := self.rounds.current) and current.is_playing(member):
            current.absent_since_restart.discard(member)
        self.rename(person)

    def disconnect(self, player: str) -> None:
        self.mark_active(player).participant = None
        self.changed()

    def set_beside(self, player: str, is_beside: bool) -> None:
        if self.members[player].is_beside != is_beside:
            self.members[player].is_beside = is_beside
            self.changed()

    def leave(self, player: str) -> None:
        self.dismiss(self.members[player], "asked")
        self.changed()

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
        self.changed()

    def disband(self) -> None:
        """A round that is under way counts for nothing, since nobody chose to leave it."""
        self.rounds.clear()
        while self.broadcast.watchers:
            self.broadcast.watchers.pop().release(Left(self.code, "closed"))
        for member in self.members.present:
            self.dismiss(member, "closed")
        self._close()

    def rename(self, person: Person) -> None:
        self.rename_member(self.members[person.id], person.name)

    def rename_member(self, member: Member, name: str) -> None:
        self.members.rename(member, name)
        self._name_lines()
        self.changed()

    def set_ready(self, player: str, ready: bool) -> None:
        member = self.mark_active(player)
        if ready:
            self._take_seat(member)
        if member.seat is None or not self.rounds.current:
            member.ready = ready
        self.changed()

    def sit_out(self, player: str, is_out: bool) -> None:
        """From the next round on, nobody waits for them, and their seat is free."""
        member = self.mark_active(player)
        if not is_out:
            self._take_seat(member)
        member.sitting_out = is_out
        if is_out and not (self.rounds.current and member.seat is not None):
            member.ready = False
        self.changed()

    def seat_bot(self, level: int | None, rating: int | None) -> None:
        """With neither, it plays each round at the host's own rating."""
        bot = self.members.admit_bot(level, rating)
        self._attach_bot(bot)
        self._seat(bot)

    def change_format(self, rules: RuleSet) -> None:
        """Between rounds. With another title, everyone is away until they come to its socket."""
        left, self.settings.rules = self.settings.rules.title, rules
        self.rounds.mix_moves_at = self.rounds.countdown.starts_at = None
        self.rounds.clear()
        if rules.title == left:
            self._publish(self.members.present)
            return
        moved = Moved(rules.title, self.code)
        while self.broadcast.watchers:
            self.broadcast.watchers.pop().release(moved)
        self._keep_open_briefly()
        for member in self.members.present:
            participant, member.participant = member.participant, None
            if participant:
                participant.release(moved)
                member.seen_at = self._services.clock.now()
            member.moved_from = left
        for bot in self.members.bots:
            self._attach_bot(bot)
        for member in self.members.people:
            if member.guest:  # without a cookie there is no way to follow
                self.dismiss(member, "away")
        self._on_move(self)

    def dismiss_bots(self) -> None:
        for bot in self.members.bots:
            self.dismiss(bot, "closed")
        self.changed()

    def press(self, player: str, key: int, is_repeat: bool = False) -> None:
        member, shown = self.mark_active(player), self.rounds.shown
        if shown and member.seat is not None:
            shown.press(member.seat, key, is_repeat)
            self._after_play()
        elif member.participant:
            member.participant.send(self.snapshot(player))

    def snapshot(self, player: str) -> Encoded:
        seat, title = self.members[player].seat, self.settings.title
        if self.rounds.shown and seat is not None:
            return self.rounds.shown.snapshot(seat)
        rules = self.settings.rules
        return encode(Snapshot(title.name, rules.mode, figures=rules.figures)).plus(
            title.empty_view
        )

    def save(self, batch: Batch) -> None:
        settings, rounds = self.settings, self.rounds
        result = msgspec.to_builtins(rounds.result)
        for line in result["lines"] if result else ():
            line["name"] = ""
        batch.rooms[self.code] = RoomRecord(
            code=self.code,
            setup=msgspec.to_builtins(settings.chosen),
            fixed_seed=settings.fixed_seed,
            members=[member.to_record() for member in self.members.all],
            rounds=rounds.played,
            match=rounds.shown.live.id if rounds.shown else None,
            format=(settings.rules.title, settings.rules.mode),
            switches=msgspec.structs.replace(settings.switches),
            series=(rounds.series.rounds, rounds.series.played) if rounds.series else None,
            result=result,
            format_is_spent=rounds.mix_moves_at is not None,
        )

    def restore(self, record: RoomRecord, live: LiveMatch | None) -> None:
        """Carry on after a restart, with every member away."""
        rounds = self.rounds
        rounds.played = record.rounds
        rounds.set_series(Series(*record.series) if record.series else None)
        rounds.result = msgspec.convert(record.result, RoundResult) if record.result else None
        self._name_lines()
        if record.format_is_spent:
            rounds.mix_moves_at = self._services.clock.now() + self._services.limits.results_ms
        if live:
            rounds.restore(live, live.match.finished and not record.awaits_result)
        self._keep_open_briefly()
        for bot in self.members.bots:
            self._attach_bot(bot)
        for member in self.members.people:
            if member.guest:  # without a cookie there is no way back
                self.dismiss(member, "away")
        self.changed()

    @property
    def _is_empty(self) -> bool:
        return not (self.members.present or self.broadcast.watchers or self.rounds.current)

    def mark_active(self, player: str) -> Member:
        member = self.members[player]
        member.seen_at = self._services.clock.now()
        return member

    def _name_lines(self) -> None:
        labels = {each.id: each.label for each in self.members.all}
        for line in self.rounds.result.lines if self.rounds.result else ():
            line.name = labels.get(line.id, ERASED_NAME)

    def _attach_bot(self, bot: Member) -> None:
        bot.participant = Bot(self._services, self.settings.title, bot, self.rounds, self.press)

    def _seat(self, newcomer: Member) -> None:
        """Put them into the smaller team."""
        newcomer.team = None
        if self.settings.switches.teams:
            teams = [each.team for each in self.members.seated]
            newcomer.team = int(teams.count(1) < teams.count(0))
        self._make_space()
        self.members.assign_look(newcomer)  # in a full room, one is free only now

    def _take_seat(self, member: Member) -> None:
        if member.sitting_out:
            self._check_seat()
            member.sitting_out = False
            self._make_space()

    def _make_space(self) -> None:
        """With one member too many, the longest away goes."""
        seated, present = self.members.seated, self.members.present
        if len(seated) > MAX_SEATS or len(present) > MOST_MEMBERS:
            among = seated if len(seated) > MAX_SEATS else present
            self.dismiss(min(among, key=lambda each: (not each.lapsed, each.seen_at)), "away")

    def dismiss(self, member: Member, why: LeaveReason) -> None:
        participant, member.participant = member.participant, None
        member.gone, member.ready, member.sitting_out = True, False, False
        if participant:
            participant.release(Left(self.code, why))
        self._withdraw(member, "left")

    def remove(self, member: Member) -> None:
        """It waits for the end of a round that they are in, so it can change no result."""
        member.removed = True
        if member.gone or member.seat is None or not self.rounds.current:
            member.removed = not member.guest
            member.removal_notice_pending = member.removed and not (
                member.participant or member.gone
            )
            self.dismiss(member, "removed")

    def _stop_waiting_for(self, member: Member) -> None:
        member.lapsed, member.ready = True, False
        self._withdraw(member, "away")

    def _withdraw(self, member: Member, why: Withdrawal) -> None:
        if current := self.rounds.current:
            current.withdraw(member, why)

    def _keep_open_briefly(self) -> None:
        self._kept_until = self._services.clock.now() + self._services.limits.grace_ms

    def _after_play(self) -> None:
        """After a key or a timer, which changes the room only if it decides the round."""
        if shown := self.rounds.shown:
            self._publish(shown.take_changed())
            if not shown.is_over and shown.is_decided:
                self.changed()

    def _publish(self, changed: list[Member]) -> None:
        for member in changed:
            if member.participant:
                member.participant.send(self.snapshot(member.player))
        self.broadcast.soon()

    def changed(self) -> None:
        """The last step of every change but a board's: work out what follows, save, and tell."""
        if current := self.rounds.current:
            self._publish(current.take_changed())
            if current.is_decided:
                self.rounds.finish()
        for member in self.members.present:
            if member.removed:
                self.remove(member)
        if not (self.rounds.current or self.members.people):
            for bot in self.members.bots:  # they play a round out, but keep no room open
                self.dismiss(bot, "closed")
        if self._is_empty and self._services.clock.now() >= self._kept_until:
            self._close()
            return
        self._publish(self.rounds.plan())
        self._services.saver.mark(self)
        if plan := self._next_deadline():
            self._services.alarms.set(self._meet_deadline, plan[0])

    def _next_deadline(self) -> Deadline | None:
        """What will next happen by itself. Some need only the `changed` that follows."""
        plans = [plan for each in self.members.present if (plan := self._deadline_of(each))]
        starts_at, runs_from = self.rounds.countdown.starts_at, self.rounds.countdown.runs_from
        if starts_at is not None and runs_from is not None:
            is_running = self.rounds.phase == "countdown"
            plans.append(
                (starts_at, self.rounds.start) if is_running else (runs_from, lambda: None)
            )
        if self.rounds.phase == "playing" and self.members.bots:
            plans.append((self._bots_checked_at + CHECK_BOTS_MS, self._check_bots))
        if self.rounds.mix_moves_at is not None:
            plans.append((self.rounds.mix_moves_at, self._move_on_in_mix))
        if self._is_empty:
            plans.append((self._kept_until, lambda: None))
        return min(plans, key=lambda plan: plan[0], default=None)

    def _deadline_of(self, member: Member) -> Deadline | None:
        limits, since = self._services.limits, member.seen_at
        if member.lapsed:
            return since + limits.absence_ms, partial(self.dismiss, member, "away")
        if not member.participant:
            return since + limits.grace_ms, partial(self._stop_waiting_for, member)
        if (current := self.rounds.current) and current.is_playing(member):
            return since + limits.idle_in_round_ms, partial(self._withdraw, member, "idle")
        if member.bot:
            return None
        return since + limits.idle_in_room_ms, partial(self.dismiss, member, "idle")

    def _meet_deadline(self) -> None:
        if (plan := self._next_deadline()) and plan[0] <= self._services.clock.now():
            plan[1]()
        self.changed()

    def _check_bots(self) -> None:
        self._bots_checked_at = self._services.clock.now()
        if current := self.rounds.current:
            current.cut_short_if_left_to_bots()

    def _move_on_in_mix(self) -> None:
        self.change_format(self.settings.next_in_mix)

    def _close(self) -> None:
        self.rounds.clear()
        self._services.alarms.cancel(self._meet_deadline)
        self.broadcast.cancel()
        self._services.saver.unmark(self)
        self._services.saver.batch.rooms[self.code] = None
        self._on_close(self)
