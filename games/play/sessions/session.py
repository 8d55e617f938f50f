"""One socket's side of the protocol: limits, parsing, errors and `ack`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

import msgspec
from msgspec import UNSET

from games.core.names import BadNameError
from games.core.setup import SetupError
from games.play.protocol import incoming
from games.play.protocol.bucket import Bucket
from games.play.protocol.incoming import Key, Message, Ping
from games.play.protocol.outbox import Link, Outbox, encode
from games.play.protocol.outgoing import Error, Outgoing, Pong
from games.play.protocol.refusal import Refusal
from games.play.protocol.visibility import Visibility
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester

MESSAGES_PER_SECOND = 200
MESSAGE_BURST = 1000
# A client that keeps sending past the limit uses these up, and is closed.
WARNINGS_PER_SECOND = 20
WARNING_BURST = 1000
POLICY_VIOLATION = 1008

_NEVER_SLOW = (Key, Ping)
_PONG = encode(Pong())


class Session(ABC):
    """Takes one socket's messages, and answers each."""

    decoder: ClassVar["msgspec.json.Decoder[Any]"]

    def __init__(self, link: Link, services: Services) -> None:
        clock = services.clock
        self.requester = Requester(link.client, link.is_open)
        self.outbox = Outbox(link)
        self.visibility = Visibility()
        self.has_played = False
        self._unanswered: Message | None = None  # the newest, if its answer is to come later
        self._link = link
        self._clock = clock
        self._heartbeat_ms = services.limits.heartbeat_ms
        self._allowance = Bucket(MESSAGES_PER_SECOND, MESSAGE_BURST, clock.now())
        self._warnings = Bucket(WARNINGS_PER_SECOND, WARNING_BURST, clock.now())

    def receive(self, text: str | bytes) -> None:
        now = self._clock.now()
        try:
            if not self._allowance.take(now):
                raise Refusal("too_fast", f"more than {MESSAGES_PER_SECOND} messages a second")
            message = incoming.parse(text, self.decoder)
        except Refusal as refusal:
            self._unanswered = None
            self.outbox.release(incoming.seq_of(text), refusal.answer)
            if refusal.code == "too_fast" and not self._warnings.take(now):
                self._link.close(POLICY_VIOLATION)
            return
        if self.visibility.heartbeat_due or isinstance(message, Ping):
            self.visibility.heartbeat_due = now + self._heartbeat_ms
        if isinstance(message, _NEVER_SLOW):
            self._reply(message)
        else:
            self._link.run_aside(lambda: self._reply(message))

    def _reply(self, message: Message) -> None:
        outbox, self._unanswered = self.outbox, None
        outbox.hold()
        try:
            if isinstance(message, Ping):
                self.visibility.hidden = message.hidden
                self.note_visibility()
                outbox.post(_PONG)
            else:
                self.handle(message)
                self.has_played = True
        except SetupError as error:
            outbox.release(message.seq, Error(error.code, str(error)))
        except BadNameError as error:
            outbox.release(message.seq, Error("bad_name", str(error)))
        except Refusal as refusal:
            outbox.release(message.seq, refusal.answer)
        else:
            outbox.release(UNSET if self._unanswered else message.seq)

    def answer_later(self, message: Message) -> Callable[[Outgoing], None]:
        """Withhold a message's `ack` until the returned function is called, or another comes."""
        self._unanswered = message

        def answer(reply: Outgoing) -> None:
            is_newest = self._unanswered is message
            self.outbox.answer_late(message.seq if is_newest else UNSET, encode(reply))

        return answer

    @abstractmethod
    def note_visibility(self) -> None:
        """The client has said whether anyone can see it."""

    @abstractmethod
    def begin(self) -> None:
        """Send the first message. May take a while, and may raise a Refusal."""

    @abstractmethod
    def handle(self, message: Message) -> None: ...

    @abstractmethod
    def end(self) -> None:
        """The socket has closed. Called once, even if `begin` failed."""
