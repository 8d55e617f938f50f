"""The websocket routes."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, request
from flask_sock import Sock
from wsproto.utilities import RemoteProtocolError

from games import catalog
from games.play.sessions.game import GameSession
from games.play.sessions.replay import ReplaySession
from games.play.sessions.session import Session
from games.play.sessions.warm_up import WarmUpSession
from games.web.site import identity
from games.web.site.context import site
from games.web.transport.channel import Channel

sockets = Blueprint("sockets", __name__)


def play(ws: Any, game: str) -> None:
    player, hall = identity.visitor(may_be_guest=True), site().hall
    title, wants_outcomes = catalog.TITLES[game], request.args.get("outcomes") == "1"
    asked = (player, title, wants_outcomes, request.args.get("beside") == "1")
    _carry(ws, player.id, lambda link: GameSession(link, hall, *asked))


def warm_up(ws: Any, game: str) -> None:
    player, hall = identity.visitor(may_be_guest=True), site().hall
    _carry(ws, player.id, lambda link: WarmUpSession(link, hall, player, catalog.TITLES[game]))


def replay(ws: Any, replay_id: str) -> None:
    player, hall = identity.visitor(may_be_guest=True), site().hall
    _carry(ws, player.id, lambda link: ReplaySession(link, hall, replay_id, player.id))


def _carry(ws: Any, owner: str, make_session: Callable[[Channel], Session]) -> None:
    registry = site().registry
    channel = Channel(ws, site().hall.clock, owner, identity.client(), request.remote_addr or "")
    if registry.admit(channel):
        try:
            channel.run(make_session(channel))
        finally:
            registry.remove(channel)


@sockets.errorhandler(RemoteProtocolError)
@sockets.errorhandler(UnicodeError)
def bad_handshake(error: Exception) -> tuple[str, int, dict[str, str]]:
    # Not the library's words: they can quote a header, cookie and all.
    return "This is not a valid websocket handshake.\n", 400, {"Content-Type": "text/plain"}


_sock = Sock()
_sock.route("/ws/<title:game>", bp=sockets)(play)
_sock.route("/ws/warm-up/<title:game>", bp=sockets)(warm_up)
_sock.route("/ws/replay/<replay_id>", bp=sockets)(replay)
