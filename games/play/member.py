"""A player as one room knows them."""

from dataclasses import dataclass

from games.play.seat import Seat
from games.store.records import MemberRecord

GRACE_MS = 30_000  # for a player who reloads or drops
IDLE_IN_ROUND_MS = 4 * 60_000  # only a round without gravity can last this long
IDLE_IN_ROOM_MS = 30 * 60_000


@dataclass(eq=False)
class Member:
    seat: Seat
    active_at: int = 0
    away_since: int | None = None
    ready: bool = False
    attack: int = 100
    board: int | None = None  # which of the current or last round's games is theirs
    gone: bool = False  # left, but still shown in that round's results

    @property
    def leaves_at(self) -> int:
        if self.away_since is not None:
            return self.away_since + GRACE_MS
        return self.active_at + IDLE_IN_ROOM_MS

    def to_record(self) -> MemberRecord:
        player = self.seat.player
        return MemberRecord(
            player.id, player.name, player.guest, self.ready, self.attack, self.board, self.gone
        )
