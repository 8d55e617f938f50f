"""When a room's round starts."""

from games.core.setup import SMALL_FIELD
from games.play.rooms.member import Member
from games.play.runtime.limits import Limits


class Countdown:
    """The time of the next start, which can come forward or be called off, but never put back."""

    def __init__(self, limits: Limits) -> None:
        self.starts_at: int | None = None
        self.is_forced = False  # by the host
        self._limits = limits

    @property
    def runs_from(self) -> int | None:
        """When the last seconds begin, which the players see counted down."""
        return None if self.starts_at is None else self.starts_at - self._limits.countdown_ms

    def plan_new_round(self, now: int, present: list[Member], is_manual: bool) -> None:
        awaited = [each for each in present if not (each.lapsed or each.sitting_out)]
        people = [each for each in awaited if not each.bot]
        bots_are_ready = self.is_forced or bool(starters(people))
        for bot in (each for each in present if each.bot):
            bot.ready = bots_are_ready
        if self.is_forced and sum(each.ready for each in awaited) < 2:
            self.call_off()
            self.plan_new_round(now, present, is_manual)
        elif (ready := len(starters(present))) < 2:
            self.starts_at = None
        elif self.is_forced:  # it waits only for whoever is ready, and on the way to another page
            is_patient = any(each.ready and each.moved_from for each in people)
            self._start_by(now + is_patient * self._limits.reunion_ms + self._limits.countdown_ms)
        elif is_manual or (len(awaited) > SMALL_FIELD and 2 * ready < len(awaited)):
            self.starts_at = None  # two quick ones must not leave a crowd behind
        else:
            is_patient = ready < len(awaited)
            self._start_by(now + is_patient * self._limits.patience_ms + self._limits.countdown_ms)

    def call_off(self) -> None:
        self.starts_at, self.is_forced = None, False

    def plan_resumption(self, now: int, present: list[Member]) -> None:
        are_back = all(each.participant for each in present if each.seat is not None)
        self._start_by(now + (self._limits.countdown_ms if are_back else self._limits.reunion_ms))

    def _start_by(self, latest: int) -> None:
        self.starts_at = min(self.starts_at or latest, latest)


def starters(members: list[Member]) -> list[Member]:
    """Who would play if a round began now."""
    return [each for each in members if each.ready and each.participant]
