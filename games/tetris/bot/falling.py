"""Where gravity may have taken a piece by the time that a key arrives, on time or late."""

from typing import NamedTuple, Self

from games.tetris.bot.bits import ROW
from games.tetris.modern.turn_state import Timing

LATE_MS = 12  # a plan allows for each key coming this much after its time
_NEVER = 10**9
_LONGEST_TURN_MS = 5000


class Gravity(NamedTuple):
    """One speed of falling."""

    step_ms: int = _NEVER
    rows: int = 1

    def steps_to(self, place: int, ground: int) -> int:
        return -((ground - place) // (self.rows * ROW))

    def pull(self, place: int, timer_from: int, ground: int, now: int) -> tuple[int, int]:
        """The place and the start of its timer, once it is `now`."""
        steps = min(max(now - timer_from, 0) // self.step_ms, self.steps_to(place, ground))
        return max(place - steps * self.rows * ROW, ground), timer_from + steps * self.step_ms


class Physics(NamedTuple):
    """The bounds of what the rules may do to a piece. By default they leave it hanging."""

    gentlest: Gravity = Gravity()
    harshest: Gravity = Gravity()
    lock_delay_ms: int = _NEVER
    may_drop_at: int = 0

    @classmethod
    def of(cls, timing: Timing | None) -> Self:
        if timing is None:
            return cls()
        may_level_up = timing.level_up_at is not None and timing.level_up_at < _LONGEST_TURN_MS
        harshest = timing.next_gravity if may_level_up else timing.gravity
        return cls(
            Gravity(*timing.gravity), Gravity(*harshest), timing.lock_delay_ms, timing.may_drop_at
        )

    def may_lock_at(self, place: int, timer_from: int, ground: int) -> int:
        falls_for = self.harshest.steps_to(place, ground) * self.harshest.step_ms
        return timer_from + falls_for + self.lock_delay_ms
