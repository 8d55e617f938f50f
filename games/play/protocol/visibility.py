"""Whether anyone is looking at a socket, as far as its pings tell."""

from dataclasses import dataclass


@dataclass
class Visibility:
    """What one socket's pings have said."""

    hidden: bool = False
    heartbeat_due: int | None = None  # set once the client has begun to send pings

    def is_visible(self, now: int) -> bool:
        """A dropped network closes no socket, so a missed heartbeat is the only early sign."""
        return not (self.hidden or (self.heartbeat_due and self.heartbeat_due < now))
