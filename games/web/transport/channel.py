"""A flask-sock websocket, run in its request's own greenlet and kept within its limits.

This is the one file that leans on simple-websocket's internals. Left alone, that library reads in
a thread of its own into an unbounded list. `OPTIONS` gives it a thread that waits to be run by the
request, and an event that hands each message over as it arrives.
"""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from wsproto.events import Ping
from wsproto.utilities import LocalProtocolError

from games.play.protocol.bucket import Bucket
from games.play.protocol.outbox import encode
from games.play.protocol.outgoing import Busy
from games.play.protocol.refusal import Refusal
from games.play.runtime.clock import Clock
from games.play.runtime.slots import AbandonedError
from games.play.sessions.session import POLICY_VIOLATION, Session
from games.web.transport.limits import ConnectionLimits
from games.web.transport.turns import yield_to_loop
from games.web.transport.wire import Wire

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 4096
TURN_MS = 2  # of work on one socket's messages, before the others get theirs
# Input that is no message: pings, pongs, and frames with nothing in them.
NOISE_BYTES_PER_SECOND = 4096
NOISE_BURST_BYTES = 64 * 1024
FRAME_HEADER_BYTES = 8
# Work that takes longer is left to run while the socket is read again, to see whether it closes.
ASIDE_AFTER_S = 0.1
BUSY_AFTER_MS = 500
MAX_WAITING_BYTES = 128 * 1024

GOING_AWAY = 1001
TOO_BIG = 1009
INTERNAL_ERROR = 1011
TRY_LATER = 1013


class _UnstartedThread:
    """Stands in for the library's reader thread, which the request runs itself."""

    name = ""

    def __init__(self, target: Callable[[], None]) -> None:
        self.run = target

    def start(self) -> None:
        pass


class _Handover:
    """Stands in for the library's event, to hand each message over as it comes."""

    def __init__(self) -> None:
        self.set: Callable[[], None] = lambda: None


OPTIONS = {
    "thread_class": _UnstartedThread,
    "event_class": _Handover,
    "max_message_size": MAX_MESSAGE_BYTES,
    "receive_bytes": 512,  # bounds the work that one socket gets done in its turn
}


class Channel:
    """One websocket, which carries one session."""

    def __init__(self, ws: Any, clock: Clock, owner: str, client: str, address: str) -> None:
        self.address = address
        self.owner = owner
        self.client = client
        self.session: Session | None = None
        self._ws = ws
        self._wire: Wire = ws.sock
        self._clock = clock
        self._heard_at = self._pinged_at = self._caught_up_at = clock.now()
        self._noise = Bucket(NOISE_BYTES_PER_SECOND, NOISE_BURST_BYTES, clock.now())
        self._delivered = False  # any message, from the last read
        self._open = True
        self._job: gevent.Greenlet[..., None] | None = None
        self._job_began = 0
        self._waiting: deque[str | bytes] = deque()  # messages that came during the job
        self._waiting_bytes = 0

    @property
    def congested(self) -> bool:
        return bool(self._wire.backlog)

    def send(self, text: str) -> None:
        if self.is_open():
            try:
                self._ws.send(text)
            except LocalProtocolError:  # the library has just sent a close frame of its own
                self._open = False

    def close(self, code: int) -> None:
        if self.is_open():
            with suppress(LocalProtocolError):
                self._ws.close(code)
        self._open = False
        self._wire.close()

    def refuse(self, refusal: Refusal, code: int) -> None:
        """Close, saying why first: browsers do not reliably pass on close codes."""
        self.send(encode(refusal.answer).text())
        self.close(code)

    def run(self, session: Session) -> None:
        """Carry the conversation until either side closes."""
        self.session = session
        self._wire.on_read = self._meter
        self._wire.on_drain = self._drained
        self._ws.event.set = self._deliver
        try:
            self.run_aside(session.begin)
            self._run_guarded(self._ws.thread.run)
        finally:
            self._open = False
            if self._job is not None:
                self._job.join()
            session.end()

    def run_aside(self, work: Callable[[], None]) -> None:
        if self._job is not None:  # the job itself, on a message that waited
            work()
            return
        self._job_began = self._clock.now()
        self._job = gevent.spawn(self._run_guarded, lambda: self._work_off(work))
        self._job.join(ASIDE_AFTER_S)

    def check(self, now: int, limits: ConnectionLimits) -> None:
        """Keep the socket alive, or drop a peer that is gone or does not read."""
        if not self.congested:
            self._caught_up_at = now
        heartbeat_due = self.session.visibility.heartbeat_due if self.session else None
        silence_limit = limits.heartbeat_silence_ms if heartbeat_due else limits.silence_ms
        is_late = heartbeat_due is not None and now > heartbeat_due
        if now - self._heard_at > silence_limit or now - self._caught_up_at > limits.behind_ms:
            self.close(POLICY_VIOLATION)
        elif (is_late or now - self._pinged_at >= limits.ping_every_ms) and self.is_open():
            self._pinged_at = now
            self._wire.sendall(self._ws.ws.send(Ping()))

    def is_open(self) -> bool:
        return self._open and bool(self._ws.connected)

    def _meter(self, size: int) -> None:
        self._delivered = False
        self._heard_at = self._clock.now()
        if not self._noise.take(self._heard_at, size):
            self.refuse(Refusal("too_fast", "too many frames with no message"), POLICY_VIOLATION)

    def _deliver(self) -> None:
        inbox = self._ws.input_buffer
        while inbox and self.session:
            message = inbox.pop()
            if self._delivered and self._clock.now() - self._heard_at > TURN_MS:
                yield_to_loop()
                self._heard_at = self._clock.now()
            self._delivered = True
            size = len(message.encode() if isinstance(message, str) else message)
            self._noise.give_back(size + FRAME_HEADER_BYTES)
            if size > MAX_MESSAGE_BYTES:  # the library counts characters, not bytes
                self.close(TOO_BIG)
            elif self._job is not None:
                self._put_off(message)
            elif self._open:
                self.session.receive(message)

    def _put_off(self, message: str | bytes) -> None:
        self._waiting.append(message)
        self._waiting_bytes += len(message) + FRAME_HEADER_BYTES
        if self._waiting_bytes > MAX_WAITING_BYTES:
            self.refuse(Refusal("too_fast", "too many messages wait for one"), POLICY_VIOLATION)
        elif self._clock.now() - self._job_began > BUSY_AFTER_MS and not self.congested:
            self.send(encode(Busy()).text())

    def _work_off(self, work: Callable[[], None]) -> None:
        try:
            work()
            while self._waiting and self.session and self.is_open():
                self.session.receive(self._waiting.popleft())
                yield_to_loop()
        finally:
            self._job, self._waiting_bytes = None, 0

    def _run_guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except AbandonedError:
            self.close(GOING_AWAY)
        except Refusal as refusal:
            self.refuse(refusal, POLICY_VIOLATION)
        except Exception:
            log.exception("a socket's handler failed")
            self.close(INTERNAL_ERROR)

    def _drained(self) -> None:
        self._caught_up_at = self._clock.now()
        if self.session:
            self.session.outbox.flush()
