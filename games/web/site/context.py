"""What the factory gives to every request."""

from dataclasses import dataclass, field

from flask import current_app

from games.play.hall import Hall
from games.web.site.addresses import Addresses
from games.web.site.password import Password
from games.web.transport.registry import SocketRegistry


@dataclass(frozen=True)
class Site:
    """The objects that every request can reach."""

    hall: Hall
    registry: SocketRegistry
    addresses: Addresses
    name: str | None = None  # the hall's own
    password: Password | None = None
    complained_at: dict[str, int] = field(default_factory=dict)

    def invitation(self, url: str, fragment: str = "") -> str:
        """A link that lets a guest in. A browser sends no fragment, so no log gets the key."""
        key = f"key={self.password.guest_key()}" if self.password else ""
        return f"{url}#{'&'.join(filter(None, (fragment, key)))}".removesuffix("#")

    def cookie_name(self, purpose: str) -> str:
        """Servers on one host share cookies, and must not replace each other's."""
        return f"tilehall_{purpose}_{self.hall.services.secret_seed('cookies')[:8]}"


def site() -> Site:
    found: Site = current_app.extensions["tilehall"]
    return found
