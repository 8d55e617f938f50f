"""Who hears of a room, and its `room` message: encoded once, at most twenty times a second."""

from typing import TYPE_CHECKING

from games.core.game import View
from games.play.member import Member
from games.play.messages import Refusal
from games.play.names import told_apart
from games.play.outbox import Outbox, unclosed
from games.play.seat import Seat
from games.play.services import Services

if TYPE_CHECKING:
    from games.play.room import Room

BROADCAST_MS = 52
MAX_WATCHERS = 100


class Audience:
    def __init__(self, services: Services, room: "Room") -> None:
        self.watchers: list[Outbox] = []
        self._services = services
        self._room = room
        self._next_at = 0

    def check_space(self) -> None:
        if len(self.watchers) >= MAX_WATCHERS:
            raise Refusal("room_full", f"room {self._room.code} has {MAX_WATCHERS} watchers")

    def admit(self, outbox: Outbox) -> None:
        self.watchers.append(outbox)
        self.update_soon()

    def dismiss(self, outbox: Outbox) -> None:
        self.watchers.remove(outbox)
        self.see_off(outbox)

    def see_off(self, outbox: Outbox) -> None:
        outbox.discard("room")
        outbox.post("left", unclosed({"type": "left", "code": self._room.code}))

    def update_soon(self) -> None:
        self._services.alarms.set(self._broadcast, max(self._next_at, self._services.clock.now()))

    def stop_updates(self) -> None:
        self._services.alarms.cancel(self._broadcast)

    def brief(self, outbox: Outbox, seat: Seat | None) -> None:
        """Tell one socket at once, as the answer to its own message."""
        you = self._room.members.index(self._room.member(seat)) if seat else "null"
        outbox.post("room", f'{self._shared_part()},"you":{you}')

    def _broadcast(self) -> None:
        self._next_at = self._services.clock.now() + BROADCAST_MS
        shared = self._shared_part()
        for you, member in enumerate(self._room.members):
            if not member.gone:
                _post(member.seat.outboxes, f'{shared},"you":{you}')
        _post(self.watchers, f'{shared},"you":null')

    def _shared_part(self) -> str:
        room = self._room
        names = told_apart(member.seat.player.name for member in room.members)
        message = {
            "type": "room",
            "code": room.code,
            "game": room.title.name,
            "mode": room.title.contest.name,
            "phase": room.phase,
            "rounds": room.rounds,
            "host": next((n for n, member in enumerate(room.members) if not member.gone), None),
            "watchers": len(self.watchers),
            "players": [self._describe(*each) for each in zip(room.members, names, strict=True)],
        }
        if room.countdown.starts_at is not None:
            message["starts_in"] = max(0, room.countdown.starts_at - self._services.clock.now())
        if room.round:
            table = room.round.table
            message["ms"] = table.elapsed()
            message["goal_ms"] = table.mode.round_ms
            message["replay"] = table.replay_id if table.match.finished else None
        return unclosed(message)

    def _describe(self, member: Member, name: str) -> View:
        room = self._room
        player = {
            "name": name,
            "ready": member.ready,
            "away": member.away_since is not None,
            "left": member.gone,
            "attack": member.attack,
            "wins": room.wins[member.seat.player.id],
            "in_round": member.board is not None,
            "status": "ready",
            "score": 0,
            "board": [],
            "place": None,
        }
        if room.round and member.board is not None:
            match = room.round.table.match
            player |= match.standing(member.board) | match.games[member.board].glance()
        return player


def _post(outboxes: list[Outbox], message: str) -> None:
    for outbox in outboxes:
        outbox.post("room", message)
