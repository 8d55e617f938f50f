"""What one socket has yet to be told. Nobody ever waits for a reader."""

from collections.abc import Callable
from typing import Any, Protocol

import msgspec
from msgspec import UNSET, Struct, UnsetType

from games.core.game import Game
from games.play.protocol.outgoing import Error, Outgoing, WithView


def _flatten(both: WithView[Any]) -> msgspec.Raw:
    both.encoded = both.encoded or b"%b,%b" % (_json(both.row)[:-1], _json(both.view)[1:])
    return msgspec.Raw(both.encoded)


_json: Callable[[object], bytes] = msgspec.json.Encoder(enc_hook=_flatten).encode


class Encoded(Struct, gc=False):
    """A message, encoded once for many sockets."""

    kind: type[Outgoing]
    opening: bytes  # with no closing brace, so that each socket can add its own fields
    game: Game | None = None  # of a snapshot, while it takes keys
    outcomes: bytes = b""  # worked out for the first socket that gets to send them

    def plus(self, more: Struct) -> "Encoded":
        return Encoded(self.kind, b"%b,%b" % (self.opening, _json(more)[1:-1]))

    def with_outcomes(self) -> "Encoded":
        if self.game is None:
            return self
        self.outcomes = self.outcomes or _json(self.game.outcomes())
        return Encoded(self.kind, b'%b,"outcomes":%b' % (self.opening, self.outcomes))

    def text(self, ending: bytes = b"}") -> str:
        return (self.opening + ending).decode()


def encode(message: Outgoing) -> Encoded:
    return Encoded(type(message), _json(message)[:-1])


class Link(Protocol):
    """The far end of an outbox."""

    address: str  # the client's, or its proxy's
    client: str  # whose turn its work takes: the player's id, or for a guest the address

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
        self.wants_outcomes = False
        self._link = link
        self._ending = b"}"
        self._held = False
        self._unsent: dict[type[Outgoing], Encoded] = {}

    def post(self, message: Encoded) -> None:
        self._unsent.pop(message.kind, None)  # so that they go out in the order they were true
        self._unsent[message.kind] = message
        if not self._held:
            self.flush()

    def discard(self, kind: type[Outgoing]) -> None:
        self._unsent.pop(kind, None)

    def hold(self) -> None:
        """Keep messages back while a client's message is dealt with, so that `ack` is true."""
        self._held = True

    def release(self, ack: int | UnsetType, error: Error | None = None) -> None:
        """Send the answer. An error goes first, and no later message may replace it."""
        if ack is not UNSET:
            self._ending = b',"ack":%d}' % ack
        if error:
            self._link.send(encode(error).text(self._ending))
        self._held = False
        self.flush()

    def answer_late(self, ack: int | UnsetType, message: Encoded) -> None:
        """Send an answer that had to be thought about."""
        if ack is not UNSET:
            self._ending = b',"ack":%d}' % ack
        self.post(message)

    def flush(self) -> None:
        for kind in list(self._unsent):
            if self._held or self._link.congested:
                return
            message = self._unsent.pop(kind)
            if self.wants_outcomes:  # only now, since a snapshot may be replaced while it waits
                message = message.with_outcomes()
            self._link.send(message.text(self._ending))
