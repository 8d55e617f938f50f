"""One socket's side of the protocol: limits, parsing, errors and `ack`."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec

from games.core.game import SetupError
from games.play import messages
from games.play.bucket import Bucket
from games.play.clock import Clock
from games.play.messages import Key, Message, Ping, Refusal
from games.play.outbox import Link, Outbox, unclosed

MESSAGES_PER_SECOND = 200
MESSAGE_BURST = 1000
# A client that keeps sending past the limit uses these up, and is closed.
WARNINGS_PER_SECOND = 20
WARNING_BURST = 1000
# A client that pings and then goes this long without a word is taken to be cut off.
HEARTBEAT_MS = 3000
POLICY_VIOLATION = 1008

_NEVER_SLOW = (Key, Ping)
_PONG = unclosed({"type": "pong"})


class Conversation(ABC):
    decoder: ClassVar["msgspec.json.Decoder[Any]"]

    def __init__(self, link: Link, clock: Clock) -> None:
        self.outbox = Outbox(link)
        self.has_played = False
        self._link = link
        self._clock = clock
        self._allowance = Bucket(MESSAGES_PER_SECOND, MESSAGE_BURST, clock.now())
        self._warnings = Bucket(WARNINGS_PER_SECOND, WARNING_BURST, clock.now())

    def receive(self, text: str | bytes) -> None:
        now = self._clock.now()
        try:
            if not self._allowance.take(now):
                raise Refusal("too_fast", f"more than {MESSAGES_PER_SECOND} messages a second")
            message = messages.parse(text, self.decoder)
        except Refusal as refusal:
            self.outbox.release(messages.seq_of(text), unclosed(refusal.answer))
            if refusal.code == "too_fast" and not self._warnings.take(now):
                self._link.close(POLICY_VIOLATION)
            return
        if self.outbox.heartbeat_due or isinstance(message, Ping):
            self.outbox.heartbeat_due = now + HEARTBEAT_MS
        if isinstance(message, _NEVER_SLOW):
            self._reply(message)
        else:
            self._link.run_aside(lambda: self._reply(message))

    def _reply(self, message: Message) -> None:
        outbox = self.outbox
        outbox.hold()
        try:
            if isinstance(message, Ping):
                outbox.hidden = message.hidden
                self.note_attention()
                outbox.post("pong", _PONG)
            else:
                self.handle(message)
                self.has_played = True
        except SetupError as error:
            outbox.release(message.seq, unclosed(Refusal("bad_message", str(error)).answer))
        except Refusal as refusal:
            outbox.release(message.seq, unclosed(refusal.answer))
        else:
            outbox.release(message.seq)

    @abstractmethod
    def note_attention(self) -> None:
        """The client has said whether anyone can see it."""

    @abstractmethod
    def begin(self) -> None:
        """Send the first message. May take a while, and may raise a Refusal."""

    @abstractmethod
    def handle(self, message: Message) -> None: ...

    @abstractmethod
    def end(self) -> None:
        """The socket has closed. Called once, even if `begin` failed."""
