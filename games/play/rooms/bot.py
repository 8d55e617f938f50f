"""A computer player: a participant who presses keys, by the same path as anyone."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from games.core.autopilot import Autopilot, PlanRequest
from games.core.engine import Observer, Step, level_for_round
from games.core.game import Game
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import Left, Moved, Snapshot
from games.play.protocol.refusal import Refusal
from games.play.rooms.member import Member
from games.play.rooms.rounds import Rounds
from games.play.runtime.services import Services
from games.workers.job_queue import Lane, Task
from games.workers.jobs import Job, PlanJob, packed

REST_AFTER_FAILURE_MS = 1000


class Bot:
    """A computer player. It presses keys only from alarms, never while its room is changing."""

    def __init__(
        self,
        services: Services,
        title: Title,
        member: Member,
        rounds: Rounds,
        press: Callable[[str, int], None],
    ) -> None:
        assert title.engine
        self._services = services
        self._title = title.name
        self._observer: Observer = title.engine.observer
        self._member = member
        self._rounds = rounds
        self._press = press
        self._pilot: Autopilot | None = None  # while it has a game to play
        self._asked: tuple[Autopilot, PlanRequest] | None = None
        self._is_thinking = False
        services.job_queue.warm_up(title.name)

    def send(self, message: Encoded) -> None:
        if message.kind is Snapshot and not (self._pilot and self._pilot.game is self._game()):
            self._wake_in(0)

    def release(self, parting: Left | Moved) -> None:
        self._services.alarms.cancel(self._act)

    def _live(self) -> LiveMatch | None:
        """The match in which it can play just now."""
        current = self._rounds.current
        return (
            current.live
            if current and current.live.running and current.is_playing(self._member)
            else None
        )

    def _game(self) -> Game | None:
        live, seat = self._live(), self._member.seat
        return live.match.games[seat] if live and seat is not None else None

    def _wake_in(self, ms: int) -> None:
        self._services.alarms.set(self._act, self._services.clock.now() + ms)

    def _act(self) -> None:
        live, game = self._caught_up_match(), self._game()
        if not (live and game):
            self._pilot = None
            return
        if not (self._pilot and self._pilot.game is game):
            luck = self._services.chance.getrandbits(32)
            rating = self._member.bot_rating
            level = level_for_round(rating, Random(luck)) if rating else self._member.bot
            assert level
            self._pilot = Autopilot(self._observer, game, level, luck)
        pilot = self._pilot
        is_due = pilot.due_at is not None and pilot.due_at <= live.match.now
        if is_due and (key := pilot.take_key()) is not None:
            with suppress(Refusal):  # it has used up its keys, and gravity does the rest
                self._press(self._member.player, key)
        if pilot.due_at is not None:
            self._wake_in(live.real_ms_until(pilot.due_at))
        elif not self._is_thinking:
            self._is_thinking = True
            self._services.job_queue.add(Task(Lane.BOTS, self._prepare, list[Step], self._follow))

    def _caught_up_match(self) -> LiveMatch | None:
        """What the timers do here is published by the match's own alarm, which is due."""
        if live := self._live():
            live.catch_up()
        return self._live()

    def _prepare(self, effort: float) -> Job | None:
        live = self._caught_up_match()
        if not (live and self._pilot and self._pilot.game is self._game()):
            self._is_thinking = False
            self._wake_in(0)
            return None
        question = self._pilot.ask(live.match.now)
        self._asked = (self._pilot, question)
        return PlanJob(
            self._title, packed(question.observation), replace(question.params, effort=effort)
        )

    def _follow(self, steps: list[Step] | None) -> None:
        self._is_thinking = False
        if steps and self._asked and (live := self._live()):
            asker, question = self._asked  # by now the bot may be in another round
            asker.follow(question, steps, live.elapsed())
        self._wake_in(0 if steps else REST_AFTER_FAILURE_MS)
