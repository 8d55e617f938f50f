"""What the factory gives to every request."""

from dataclasses import dataclass, field

from flask import current_app

from games.play.hall import Hall
from games.web.site.addresses import Addresses
from games.web.site.password import Password
from games.web.transport.registry import SocketRegistry

HERE_MS = 25_000  # a page with no game calls every ten seconds


@dataclass(frozen=True)
class Site:
    """The objects that every request can reach."""

    hall: Hall
    registry: SocketRegistry
    addresses: Addresses
    name: str | None = None  # the hall's own
    password: Password | None = None
    former_address: str | None = None  # at which players can no longer reach it
    visits: dict[str, int] = field(default_factory=dict)  # by player, when a page last called
    complained_at: dict[str, int] = field(default_factory=dict)

    def invitation(self, url: str, fragment: str = "") -> str:
        """A link that lets a guest in. A browser sends no fragment, so no log gets the key."""
        key = f"key={self.password.guest_key()}" if self.password else ""
        return f"{url}#{'&'.join(filter(None, (fragment, key)))}".removesuffix("#")

    def note_visit(self, player: str) -> None:
        self.visits.pop(player, None)
        self.visits[player] = now = self.hall.clock.now()
        while now - self.visits[oldest := next(iter(self.visits))] > HERE_MS:
            del self.visits[oldest]

    def who_is_on(self) -> list[str]:
        """Those with a game or another page open. A big screen is nobody."""
        roster, now = self.hall.roster, self.hall.clock.now()
        playing = (k for k, v in roster.players.items() if any(e.tabs for e in roster.presences(v)))
        return [*{*playing, *(each for each, at in self.visits.items() if now - at <= HERE_MS)}]

    def cookie_name(self, purpose: str) -> str:
        """Servers on one host share cookies, and must not replace each other's."""
        return f"tilehall_{purpose}_{self.hall.services.secret_seed('cookies')[:8]}"


def site() -> Site:
    found: Site = current_app.extensions["tilehall"]
    return found
