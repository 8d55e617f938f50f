"""What one socket has yet to be told. Nobody ever waits for a reader."""

from collections.abc import Callable, Mapping
from typing import Protocol

import msgspec
from msgspec import UNSET, UnsetType

_encode = msgspec.json.Encoder().encode


def unclosed(message: Mapping[str, object]) -> str:
    """JSON without its closing brace: one encoding serves many sockets, each adding its `ack`."""
    return _encode(message)[:-1].decode()


class Link(Protocol):
    """The far end of an outbox."""

    address: str  # the client's, or its proxy's

    @property
    def congested(self) -> bool:
        """Whether earlier messages are still waiting for the network."""

    def send(self, text: str) -> None:
        """Send or queue a message. Never blocks."""

    def close(self, code: int) -> None: ...

    def is_open(self) -> bool: ...

    def run_aside(self, work: Callable[[], None]) -> None:
        """Run what may take long, and notice meanwhile if the client leaves.

        The client's later messages wait for it.
        """


class Outbox:
    """Sends at once when it can, and otherwise keeps only the newest message of each kind."""

    def __init__(self, link: Link) -> None:
        self.heartbeat_due: int | None = None  # set once the client has begun to send pings
        self.hidden = False  # as its last ping said
        self._link = link
        self._ending = "}"
        self._held = False
        self._unsent: dict[str, str] = {}

    def is_seen(self, now: int) -> bool:
        """A dropped network closes no socket, so a missed heartbeat is the only early sign."""
        return not (self.hidden or (self.heartbeat_due and self.heartbeat_due < now))

    def post(self, kind: str, opening: str) -> None:
        self._unsent.pop(kind, None)  # so that it goes out in the order in which it was true
        self._unsent[kind] = opening
        if not self._held:
            self.flush()

    def discard(self, kind: str) -> None:
        self._unsent.pop(kind, None)

    def hold(self) -> None:
        """Keep messages back while a client's message is dealt with, so that `ack` is true."""
        self._held = True

    def release(self, ack: int | UnsetType, error: str | None = None) -> None:
        """Send the answer. An error goes first, and no later message may replace it."""
        if ack is not UNSET:
            self._ending = f',"ack":{ack}}}'
        if error:
            self._link.send(error + self._ending)
        self._held = False
        self.flush()

    def flush(self) -> None:
        for kind in list(self._unsent):
            if self._held or self._link.congested:
                return
            self._link.send(self._unsent.pop(kind) + self._ending)
