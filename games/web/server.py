"""Serving a hall with gevent until a signal says to stop."""

import errno
import gc
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIServer

from games.play.clock import SteadyClock
from games.play.hall import Hall
from games.play.limits import Limits
from games.web.addresses import Addresses
from games.web.factory import create_app
from games.web.handler import MAX_HTTP_CONNECTIONS, Handler
from games.web.registry import MAX_SOCKETS, SocketRegistry
from games.web.runner import Runner
from games.web.turns import Turnstile, offload

LISTEN_BACKLOG = 1024
SPARE_DESCRIPTORS = MAX_HTTP_CONNECTIONS + 256
GOODBYE_S = 0.3
LAST_ATTEMPT_S = 8.3  # it can take a second, and Docker kills ten after its signal


class ServerError(Exception):
    """The text is one line for the host."""


def serve(
    host: str,
    port: int,
    folder: Path,
    public_url: str | None,
    announce: Callable[[Addresses], None],
) -> None:
    with closing(_listen(host, port)) as listener:
        addresses = Addresses(host, listener.getsockname()[1], public_url)
        with closing(Hall(folder, SteadyClock(), Limits(), offload, Turnstile().queue_up)) as hall:
            registry = SocketRegistry(_socket_capacity())
            app = create_app(hall, registry, addresses)
            server = WSGIServer(listener, app, handler_class=Handler, log=None)
            stop = Event()
            for number in (signal.SIGINT, signal.SIGTERM):
                gevent.signal_handler(number, stop.set)
            runner = Runner(hall, registry)
            gc.freeze()  # what is loaded by now stays, so collections need not look at it
            server.start()
            announce(addresses)
            stop.wait()

            deadline = time.monotonic() + LAST_ATTEMPT_S
            server.close()
            registry.close_all()
            runner.stop()
            _save_by(deadline, hall)


def _save_by(deadline: float, hall: Hall) -> None:
    gevent.sleep(GOODBYE_S)
    while not hall.save():
        gevent.sleep(0.1)
        if time.monotonic() > deadline:
            raise ServerError("stopped, but the last changes could not be saved")


def _listen(host: str, port: int) -> socket.socket:
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=LISTEN_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise ServerError(f"port {port} is already in use: pick another with --port") from None
        # The error's own words: `os.strerror` does not know Winsock's codes.
        words = getattr(error, "strerror", "") if number > 0 else "no such host"
        cause = words.partition(" (while")[0]
        raise ServerError(f"cannot listen on {host or 'port'} {port}: {cause}") from None


def _socket_capacity() -> int:
    """Raise the limit on open files, and stay within whatever it ends up being."""
    if sys.platform == "win32":
        return MAX_SOCKETS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * MAX_SOCKETS
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        return min(MAX_SOCKETS, max(soft - SPARE_DESCRIPTORS, soft // 4))
    return MAX_SOCKETS
