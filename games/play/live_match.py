"""A match in progress: its clock, its log, and its place in the database."""

import math
import secrets
from collections import Counter
from collections.abc import Callable

from games import catalog
from games.core import keys
from games.core.progress_curve import ProgressCurve
from games.core.recording import Recorder, play_through
from games.core.setup import Setup
from games.play.protocol.outbox import Encoded, encode
from games.play.protocol.outgoing import Snapshot
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.store.records import Batch, MatchRecord

# Gravity may act every millisecond, but timers cause a snapshot only this often.
FRAME_MS = 17
# Where no clock is running, a longer wait between two moves counts as this much.
LONGEST_THOUGHT_MS = 3000
BURST_TURNS = 10  # a person can make this many at any pace


class LiveMatch:
    """A match that is being played, by one player alone or by a whole room."""

    def __init__(self, services: Services, setup: Setup) -> None:
        self.id = new_match_id()
        self.variant = catalog.variant_of(setup)
        self.rules = self.variant.rules
        self.match = catalog.start(setup)
        # Only rivals and splits need a curve, and each key pays for it.
        is_traced = self.rules.is_daily or self.rules.splits
        self.curve = self.rules.trace(self.match) if is_traced else ProgressCurve()
        self.has_clock = self.rules.real_time and not setup.exercise  # so it can be paused
        self.running = False
        self.stored = False
        self.on_tick: Callable[[], None] = lambda: None  # a timer has changed something
        self._services = services
        self._recorder = Recorder()
        self.speed = 1  # milliseconds on the match's clock for each real one
        self._read_at = services.clock.now()
        self._next_frame_at = 0
        self._has_replay = False
        self._inputs: Counter[int] = Counter()  # by seat
        self._inputs_each = services.limits.inputs_per_game // setup.seats

    @classmethod
    def load(cls, services: Services, record: MatchRecord, requester: Requester) -> "LiveMatch":
        live = cls(services, record.setup)
        live.id = record.id
        live.stored = True
        with services.long_work.job(requester) as checkpoint:
            live._recorder = play_through(live.match, record.log, record.ms, checkpoint)
        live._inputs.update(record.log[1::3])
        live.match.changed.clear()
        return live

    @classmethod
    def branch(
        cls, services: Services, setup: Setup, log: list[int], ms: int, requester: Requester
    ) -> "LiveMatch":
        """A new match that begins as another did."""
        live = cls.load(services, MatchRecord(new_match_id(), setup, ms, log), requester)
        live.stored = False
        live._recorder.put_back(log)
        return live

    @property
    def log_length(self) -> int:
        return self._recorder.length

    @property
    def replay_id(self) -> str:
        return f"{self.id}-{self.log_length}"

    @property
    def is_open(self) -> bool:
        """Whether a solo game has begun and is not finished. An exercise is never worth keeping."""
        game = self.match.games[0]
        return game.holds_progress and not (game.finished or self.match.setup.exercise)

    @property
    def has_ended(self) -> bool:
        """For the first seat: for good, or at a win from which the player may go on."""
        return self.match.games[0].status in ("won", "over")

    @property
    def is_inhuman(self) -> bool:
        most_turns = BURST_TURNS + self.rules.human_pace * self.match.now / 1000
        return bool(self.match.games[0].turns > most_turns)

    def elapsed(self) -> int:
        """The time on the match's clock, short of any timer that has yet to run."""
        if not self.running:
            return self.match.now
        ms = self.match.now + (self._services.clock.now() - self._read_at) * self.speed
        due = self.match.wake_at
        return ms if due is None else max(self.match.now, min(ms, due - 1))

    def start_clock(self) -> None:
        self._read_at = self._services.clock.now()
        self.running = self.has_clock and not self.match.finished
        self._services.saver.mark(self)
        self._set_alarm()

    def hurry(self, speed: int) -> None:
        self.catch_up()
        self.speed = speed
        self._set_alarm()

    def real_ms_until(self, ms: int) -> int:
        return math.ceil((ms - self.match.now) / self.speed)

    def stop_clock(self) -> None:
        if self.running:
            self.catch_up()
            self.running = False
            self._services.alarms.cancel(self._tick)

    def catch_up(self) -> None:
        """Run the timers that are due."""
        if self.running:
            now = self._services.clock.now()
            self.match.advance(self.match.now + (now - self._read_at) * self.speed)
            self._read_at = now
            self.running = not self.match.finished

    def press(self, seat: int, key: int, is_repeat: bool = False) -> bool:
        match = self.match
        if self._inputs[seat] >= self._inputs_each and key not in keys.MARKS:
            raise Refusal("game_too_long", f"a game takes at most {self._inputs_each} keys")
        if self.has_clock:
            self.catch_up()
        else:
            now = self._services.clock.now()
            match.advance(match.now + min(now - self._read_at, LONGEST_THOUGHT_MS))
            self._read_at = now
        if self.rules.stats and key not in keys.MARKS:
            key += keys.REPEATED if is_repeat else keys.TAPPED
        if not match.press(seat, key):
            return False
        self._recorder.add(match.now, seat, key)
        self._inputs[seat] += 1
        self._services.saver.mark(self)
        self._set_alarm()
        return True

    def snapshot(self, seat: int) -> Snapshot:
        """What goes with the seat's view."""
        match, rules = self.match, self.rules
        game = match.games[seat]
        snapshot = Snapshot(
            rules.title, rules.mode, game.status, game.finished, match.ranked, game.score
        )
        snapshot.figures = rules.figures
        if self.has_clock or game.finished:
            snapshot.ms = match.now
        if rules.stats and game.finished:
            snapshot.stats = rules.stats(game, match.ended_at.get(seat, match.now))
        if match.finished:
            snapshot.replay = self.replay_id
            if match.setup.is_dealt_by_seed and not match.setup.day:
                snapshot.seed = match.setup.seed
        return snapshot

    def with_view(self, snapshot: Snapshot, seat: int) -> Encoded:
        game = self.match.games[seat]
        message = encode(snapshot).plus(game.view())
        if game.status == "playing" and (self.running or not self.has_clock):
            message.game = game
        return message

    def keep_for_replay(self) -> None:
        """Have the match stored as far as it has come, even if it is replaced at once."""
        self._services.saver.mark(self)
        self._has_replay = True

    def clear_away(self) -> None:
        """The match has been replaced. It stays in the database only if a replay needs it."""
        self.running = False
        self._services.alarms.cancel(self._tick)
        if self.stored or self._has_replay:
            self._services.saver.batch.released.append(self.id)
        else:
            self._services.saver.unmark(self)

    def save(self, batch: Batch) -> None:
        if not self.stored:
            batch.matches.append((self.id, self.match.setup))
            self.stored = True
        if self.running:
            self._services.saver.mark(self)  # the next save must note how far its clock has run
        batch.progress.append((self.id, self.elapsed(), self._recorder.take()))

    def _set_alarm(self) -> None:
        if self.running and (due := self.match.wake_at) is not None:
            when = self._read_at + self.real_ms_until(due)
            self._services.alarms.set(self._tick, max(when, self._next_frame_at))

    def _tick(self) -> None:
        self.catch_up()
        if self.match.changed:
            self._next_frame_at = self._read_at + FRAME_MS
            self.on_tick()
        self._set_alarm()


def new_match_id() -> str:
    return secrets.token_hex(6)
