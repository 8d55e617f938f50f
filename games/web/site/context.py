"""What the factory gives to every request."""

from dataclasses import dataclass, field

from flask import current_app

from games.play.hall import Hall
from games.web.site.addresses import Addresses
from games.web.transport.registry import SocketRegistry


@dataclass(frozen=True)
class Site:
    """The objects that every request can reach."""

    hall: Hall
    registry: SocketRegistry
    addresses: Addresses
    complained_at: dict[str, int] = field(default_factory=dict)


def site() -> Site:
    found: Site = current_app.extensions["tilehall"]
    return found
