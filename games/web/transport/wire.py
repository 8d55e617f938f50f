"""The socket that simple-websocket is handed in place of the real one.

Reading yields to other greenlets every time, so a flood starves nobody. Writing never blocks:
what the network will not take waits in a bounded backlog.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.hub import Waiter

KERNEL_BUFFER_BYTES = 32 * 1024  # small, so that a slow reader gets new snapshots, not old ones
MAX_BACKLOG_BYTES = 256 * 1024
LINGER_S = 1.0
LINGER_READS = 64
_READ, _WRITE = 1, 2


class Wire:
    """A socket whose reads yield and whose writes never block."""

    def __init__(self, connection: Any) -> None:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES)
        self.used = False  # the handshake has been answered, so HTTP is over
        self.backlog = b""
        self.on_read: Callable[[int], None] = lambda size: None
        self.on_drain: Callable[[], None] = lambda: None
        self._connection = connection
        self._raw: socket.socket = connection._sock  # the non-blocking socket under gevent's
        loop = gevent.get_hub().loop
        self._readable: Any = loop.io(connection.fileno(), _READ)
        self._writable = loop.io(connection.fileno(), _WRITE)
        self._waiter: Waiter[None] = Waiter()
        self._reading = True

    def recv(self, size: int) -> bytes:
        while self._reading:
            if self._readable.callback is None:
                self._readable.start(self._wake_reader)
            self._waiter.get()
            try:
                data = self._raw.recv(size)
            except BlockingIOError:
                continue
            self.on_read(len(data))
            return data if self._reading else b""
        return b""

    def sendall(self, data: bytes) -> None:
        self.used = True
        if not self.backlog:
            self.backlog = data[self._send(data) :]
            if self.backlog:
                self._writable.start(self._drain)
        elif len(self.backlog) < MAX_BACKLOG_BYTES:
            self.backlog += data
        else:
            self.close()

    def close(self) -> None:
        """Stop reading, from any greenlet. The socket's own greenlet then winds up."""
        if self._reading:
            self._reading = False
            gevent.get_hub().loop.run_callback(self._wake_reader)

    def finish(self) -> None:
        """Let the last words arrive: closing with unread input would reset the connection."""
        self.on_drain = lambda: None
        self._readable.stop()
        try:
            if self.used:
                with suppress(OSError), gevent.Timeout(LINGER_S, TimeoutError):
                    self._linger()
        finally:
            for watcher in (self._readable, self._writable):
                watcher.stop()
                watcher.close()

    def _linger(self) -> None:
        while self.backlog:
            gevent.sleep(0.02)
        self._connection.shutdown(socket.SHUT_WR)
        for _ in range(LINGER_READS):
            if not self._connection.recv(65536):
                return

    def _wake_reader(self) -> None:
        if self._waiter.greenlet is not None:
            self._waiter.switch(None)
        else:
            self._readable.stop()  # its greenlet is at work, and will ask again

    def _send(self, data: bytes) -> int:
        try:
            return self._raw.send(data)
        except BlockingIOError:
            return 0
        except OSError:
            self.close()
            return len(data)

    def _drain(self) -> None:
        self.backlog = self.backlog[self._send(self.backlog) :]
        if not self.backlog:
            self._writable.stop()
            self.on_drain()
