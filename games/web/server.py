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
from urllib.parse import urlsplit

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIServer

from games.play.hall import Hall
from games.play.runtime.clock import SteadyClock
from games.play.runtime.limits import Limits
from games.play.runtime.services import Environment
from games.store import database
from games.store.last_run import LastRun, last_run, note_run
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
ACCEPTS_PER_TURN = 4  # of the event loop, which gevent would hold for a hundred
# The first is above what one save of 500 players allocates, or saving brings on full collections
# of 60 ms. The others are lowered to match, or what leavers leave behind doubles the memory.
GC_THRESHOLDS = (5000, 2, 3)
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
    is_opened: bool = False  # on purpose, though it last had a password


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
            registry = SocketRegistry(_within_open_files(connection_limits))
            site = open_site(hall, registry, addresses, options, gevent.sleep)
            app = create_app(site)
            server = WSGIServer(
                listener, app, handler_class=Handler.within(connection_limits), log=None
            )
            server.max_accept = ACCEPTS_PER_TURN
            stop = Event()
            for number in (signal.SIGINT, signal.SIGTERM):
                gevent.signal_handler(number, stop.set)
            background = BackgroundTasks(hall, registry)
            gc.freeze()  # what is loaded by now stays, so collections need not look at it
            gc.set_threshold(*GC_THRESHOLDS)
            server.start()
            announce(site)
            stop.wait()

            deadline = time.monotonic() + LAST_ATTEMPT_S
            server.close()
            registry.close_all()
            background.stop()
            _save_by(deadline, hall)


def open_site(
    hall: Hall,
    registry: SocketRegistry,
    addresses: Addresses,
    options: ServerOptions,
    sleep: Callable[[float], object],
) -> Site:
    """Compare this start with the last one, and note it for the next."""
    with database.existing(hall.folder) as db:
        last, password = last_run(db), None
        if options.password is not None:
            password = Password(options.password, hall.services.secret, last, hall.clock, sleep)
        elif last.password_hash and not options.is_opened:
            raise ServerError(
                "this hall last ran with a password, and none is given: set TILEHALL_PASSWORD or "
                "TILEHALL_PASSWORD_FILE to keep it private, or open it to everyone with "
                "--no-password or TILEHALL_NO_PASSWORD=1"
            )
        reachable = addresses.for_others()
        hosts = {urlsplit(each).hostname for each in reachable}
        is_kept = not reachable or urlsplit(last.players_address or "").hostname in hosts
        note_run(
            db,
            LastRun(
                addresses.public_url or addresses.local,
                next(iter(reachable), last.players_address),
                password.hash if password else last.password_hash and "",
                password.key_salt if password else last.key_salt,
            ),
        )
    former = None if is_kept else last.players_address
    return Site(hall, registry, addresses, options.name, password, former)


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
