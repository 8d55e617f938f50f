"""Serving a hall with gevent until a signal says to stop."""

import errno
import gc
import secrets
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import SystemRandom

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIServer

from games.play.hall import Hall
from games.play.runtime.clock import SteadyClock
from games.play.runtime.limits import Limits
from games.play.runtime.services import Environment
from games.store import database, owners
from games.web.background import BackgroundTasks
from games.web.factory import create_app
from games.web.site.addresses import Addresses
from games.web.site.context import Site
from games.web.site.password import Password
from games.web.transport.handler import Handler
from games.web.transport.limits import ConnectionLimits
from games.web.transport.registry import SocketRegistry
from games.web.transport.turns import TurnQueue, offload

LISTEN_BACKLOG = 1024
SPARE_DESCRIPTORS = 256  # beside sockets and HTTP connections
GOODBYE_S = 0.3
BRIEF_SLEEP_S = 0.02
LAST_ATTEMPT_S = 8.3  # it can take a second, and Docker kills ten after its signal


class ServerError(Exception):
    """The server cannot go on. The text is one line for the host."""


@dataclass(frozen=True, repr=False)
class ServerOptions:
    """What the host has chosen."""

    host: str
    port: int
    folder: Path
    public_url: str | None
    name: str | None
    password: str | None


def real_environment() -> Environment:
    return Environment(
        SteadyClock(),
        SystemRandom(),
        lambda: secrets.token_urlsafe(24),
        offload,
        TurnQueue().wait_for_turn,
        lambda: gevent.sleep(BRIEF_SLEEP_S),
    )


def serve(
    options: ServerOptions,
    announce: Callable[[Site], None],
    environment: Environment,
    limits: Limits,
    connection_limits: ConnectionLimits,
) -> None:
    with closing(_listen(options.host, options.port)) as listener:
        addresses = Addresses(options.host, listener.getsockname()[1], options.public_url)
        with closing(Hall(options.folder, environment, limits)) as hall:
            with database.existing(options.folder) as db:
                owners.note_address(db, addresses.public_url or addresses.local)
            registry = SocketRegistry(_within_open_files(connection_limits))
            site = Site(hall, registry, addresses, options.name, _password(options, hall))
            app = create_app(site)
            server = WSGIServer(
                listener, app, handler_class=Handler.within(connection_limits), log=None
            )
            stop = Event()
            for number in (signal.SIGINT, signal.SIGTERM):
                gevent.signal_handler(number, stop.set)
            background = BackgroundTasks(hall, registry)
            gc.freeze()  # what is loaded by now stays, so collections need not look at it
            server.start()
            announce(site)
            stop.wait()

            deadline = time.monotonic() + LAST_ATTEMPT_S
            server.close()
            registry.close_all()
            background.stop()
            _save_by(deadline, hall)


def _password(options: ServerOptions, hall: Hall) -> Password | None:
    if options.password is None:
        return None
    return Password(options.password, hall.services.secret, hall.clock, gevent.sleep)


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


def _within_open_files(limits: ConnectionLimits) -> ConnectionLimits:
    """Raise the limit on open files, and stay within whatever it ends up being."""
    if sys.platform == "win32":
        return limits
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * limits.sockets + limits.http_connections
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            raised = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard))
            soft = raised
        affordable = max(soft - limits.http_connections - SPARE_DESCRIPTORS, soft // 4)
        return replace(limits, sockets=min(limits.sockets, affordable))
    return limits
