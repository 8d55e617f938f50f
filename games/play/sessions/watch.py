"""One socket's view of a room in which it has no seat."""

from games.play.protocol import outgoing
from games.play.protocol.outbox import Encoded, Outbox, encode
from games.play.rooms.room import Room


class Watcher:
    """A socket that watches a room. To the room it is a participant."""

    def __init__(self, outbox: Outbox, room: Room) -> None:
        self.room = room
        self.is_released = False
        self._outbox = outbox
        room.watch(self)

    def send(self, message: Encoded) -> None:
        self._outbox.post(message)

    def release(self, parting: outgoing.Left | outgoing.Moved) -> None:
        self.is_released = True
        self._outbox.discard(outgoing.Room)
        self.send(encode(parting))

    def stop(self) -> None:
        if not self.is_released:
            self.room.unwatch(self)
