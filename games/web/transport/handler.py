"""gevent's HTTP handler, taught to give a connection up to a websocket and to stand abuse."""

import re
import socket
from contextlib import suppress
from typing import Any, ClassVar

from gevent.pywsgi import WSGIHandler

from games.web.transport.limits import ConnectionLimits
from games.web.transport.turns import TurnQueue
from games.web.transport.wire import Wire

HTTP_IDLE_S = 20
MAX_BODY_BYTES = 4096
# These routes take less. This much is let through, so that they can say why.
LARGER_BODIES = {
    re.compile(r"/api/replays/*$"): 64 * 1024 * 1024,
    re.compile(r"/api/(positions|tasks)/\w+$"): 64 * 1024,
}
MAX_HEADER_BYTES = 64 * 1024
IS_CONNECTED = "tilehall.is_connected"  # in the WSGI environment


class _HeaderBudget:
    """A request's input that ends early, so that endless headers cannot fill the memory."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self._left = MAX_HEADER_BYTES

    def readline(self, size: int) -> bytes:
        line: bytes = self._file.readline(min(size, self._left))
        self._left -= len(line)
        if not self._left:
            raise ValueError("the headers are too large")
        return line


class Handler(WSGIHandler):
    """Serves one HTTP connection."""

    # Connections that are not websockets, the one heard from longest ago first.
    _plain: ClassVar[dict["Handler", None]] = {}
    _turn_queue = TurnQueue()
    most_connections = ConnectionLimits.http_connections
    rfile: Any

    @classmethod
    def within(cls, limits: ConnectionLimits) -> type["Handler"]:
        """gevent takes a class, and passes it no arguments of ours."""
        return type(cls.__name__, (cls,), {"most_connections": limits.http_connections})

    def handle(self) -> None:
        try:
            with suppress(OSError):
                self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.socket.settimeout(HTTP_IDLE_S)
                super().handle()
        finally:
            self._plain.pop(self, None)

    def read_requestline(self) -> str:
        self._plain.pop(self, None)
        self._plain[self] = None
        if len(self._plain) > self.most_connections:
            oldest = next(iter(self._plain))
            del self._plain[oldest]
            with suppress(OSError):
                oldest.socket.shutdown(socket.SHUT_RDWR)
        return super().read_requestline()

    def read_request(self, raw_requestline: str) -> Any:
        self._turn_queue.wait_for_turn()  # a class's browsers send hundreds of these at once
        file, self.rfile = self.rfile, _HeaderBudget(self.rfile)
        try:
            super().read_request(raw_requestline)
        except OSError:
            return False
        finally:
            self.rfile = file
        has_stream = self.headers.get("Transfer-Encoding") is not None
        path = (self.path or "").partition("?")[0]
        most = next((v for k, v in LARGER_BODIES.items() if k.search(path)), MAX_BODY_BYTES)
        return not has_stream and (self.content_length or 0) <= most

    def run_application(self) -> None:
        self._turn_queue.wait_for_turn()
        environ = self.environ
        assert environ
        environ[IS_CONNECTED] = self._is_connected
        if environ.get("HTTP_UPGRADE", "").lower() != "websocket":
            super().run_application()
            return
        # Compression would cost a quarter more CPU and over 100 KB for each socket.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self._wire = environ["werkzeug.socket"] = Wire(self.socket)
        self.close_connection = True
        self._plain.pop(self, None)
        try:
            super().run_application()
        finally:
            self._wire.finish()

    def _is_connected(self) -> bool:
        self.socket.settimeout(0)
        try:
            return bool(self.socket.recv(1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)
        finally:
            self.socket.settimeout(HTTP_IDLE_S)

    def _sendall(self, data: bytes) -> None:
        """After a websocket's handshake, no HTTP response may follow on the connection."""
        if not (hasattr(self, "_wire") and self._wire.used):
            super()._sendall(data)  # type: ignore[misc]

    def log_request(self) -> None:
        """Requests are not logged."""

    def log_error(self, msg: str, *args: object) -> None:
        """Nor are malformed ones: they get a 400, and their text could hold a cookie."""
