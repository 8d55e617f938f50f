"""When a room's round starts."""

from games.play.member import Member

COUNTDOWN_MS = 3000
PATIENCE_MS = 30_000  # once two are ready, before the countdown begins without the rest
REUNION_MS = 10_000  # after a restart, for the players of a round to come back


class Countdown:
    """A start can be brought forward or called off, but never put back."""

    def __init__(self) -> None:
        self.starts_at: int | None = None

    def plan_new_round(self, now: int, members: list[Member]) -> None:
        ready = sum(member.ready for member in members)
        if ready < 2:
            self.starts_at = None
        else:
            self._start_by(now + COUNTDOWN_MS + (PATIENCE_MS if ready < len(members) else 0))

    def plan_resumption(self, now: int, members: list[Member]) -> None:
        are_back = all(each.away_since is None for each in members if each.board is not None)
        self._start_by(now + (COUNTDOWN_MS if are_back else REUNION_MS))

    def is_running(self, now: int) -> bool:
        return self.starts_at is not None and self.starts_at <= now + COUNTDOWN_MS

    def _start_by(self, latest: int) -> None:
        self.starts_at = min(self.starts_at or latest, latest)
