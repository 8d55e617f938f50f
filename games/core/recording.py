"""The input log: with a setup it is the saved game, the replay and the proof of a score.

A log is a flat list of numbers, three for each input: the milliseconds since the input before,
the seat, and the key.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

from games.core.match import AnyMatch

INPUTS_PER_CHECKPOINT = 64
MS_PER_CHECKPOINT = 2000  # of timers running with no input

# Called now and then during long work, so that the caller can let others run.
Checkpoint = Callable[[], None]


class LogError(ValueError):
    """A log does not fit its match. The text names the input."""


class Moment(NamedTuple):
    """A place in a log. It takes both fields, since inputs can share a millisecond."""

    inputs: int  # how many have been played
    ms: int


class Recorder:
    """Writes a log, and holds only the part that nobody has taken yet."""

    def __init__(self, length: int = 0, last_ms: int = 0) -> None:
        self.length = length
        self._last_ms = last_ms
        self._fresh: list[int] = []

    def add(self, ms: int, seat: int, key: int) -> None:
        self._fresh += (ms - self._last_ms, seat, key)
        self._last_ms = ms
        self.length += 1

    def put_back(self, log: list[int]) -> None:
        """Have the start of the log taken again, for a match that is stored under a new id."""
        self._fresh = log + self._fresh

    def take(self) -> list[int]:
        fresh, self._fresh = self._fresh, []
        return fresh


class Cursor:
    """A match part of the way through its log."""

    def __init__(self, match: AnyMatch) -> None:
        self.match = match
        self.played = 0
        self.last_ms = 0

    @property
    def moment(self) -> Moment:
        return Moment(self.played, self.match.now)

    def step(self, log: list[int], end_ms: int, stop: int | None = None) -> bool:
        """Play one timer or one input, since either can end a turn. False at the end.

        With a `stop`, the log ends before that input.
        """
        key_at, timer_at = self.next_ms(log), self.match.wake_at
        if self.played == stop and key_at is not None:
            end_ms, key_at = min(end_ms, key_at), None
        if timer_at is not None and timer_at <= (end_ms if key_at is None else key_at):
            self.match.advance(timer_at)
        elif key_at is not None:
            self.run(log, key_at, lambda: None, stop=self.played + 1)
        else:
            return False
        return True

    def steps(self, log: list[int], end_ms: int, checkpoint: Checkpoint) -> Iterator[None]:
        """Every `step` to the end, with a yield after each."""
        for number in count(1):
            if not self.step(log, end_ms):
                return
            if number % INPUTS_PER_CHECKPOINT == 0:
                checkpoint()
            yield

    def next_ms(self, log: list[int]) -> int | None:
        """When the next input is due, if there is one."""
        return self.last_ms + log[self.played * 3] if self.played * 3 < len(log) else None

    def run(
        self, log: list[int], until: int, checkpoint: Checkpoint, stop: int | None = None
    ) -> None:
        """Play on to the time `until`, or to just before input `stop` if that comes first."""
        while (due := self.next_ms(log)) is not None and due <= until:
            if self.played == stop:
                until = due
                break
            delay, seat, key = log[self.played * 3 : self.played * 3 + 3]
            self._apply(delay, seat, key, checkpoint)
            if self.played % INPUTS_PER_CHECKPOINT == 0:
                checkpoint()
        self._advance(until, checkpoint)

    def _advance(self, until: int, checkpoint: Checkpoint) -> None:
        while (due := self.match.wake_at) is not None and due + MS_PER_CHECKPOINT < until:
            self.match.advance(due + MS_PER_CHECKPOINT)
            checkpoint()
        self.match.advance(until)

    def _apply(self, delay: int, seat: int, key: int, checkpoint: Checkpoint) -> None:
        self.played += 1
        if delay < 0 or not 0 <= seat < len(self.match.games):
            raise LogError(f"input {self.played} has an impossible time or seat")
        self.last_ms += delay
        self._advance(self.last_ms, checkpoint)
        if self.match.now != self.last_ms or not self.match.press(seat, key):
            raise LogError(f"input {self.played} (key {key}) is not a possible move")


def play_through(match: AnyMatch, log: list[int], ms: int, checkpoint: Checkpoint) -> Recorder:
    """Bring a new match to where it was at `ms`. Returns the recorder that carries on from it."""
    if len(log) % 3:
        raise LogError("the last input is incomplete")
    cursor = Cursor(match)
    cursor.run(log, ms, checkpoint)
    if cursor.played * 3 < len(log):
        raise LogError(f"input {cursor.played + 1} comes after the end of the game")
    return Recorder(cursor.played, cursor.last_ms)
