"""The sizes and waits of connections, as one value, so that a test can hand in its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ConnectionLimits:
    """The sizes and waits of connections."""

    sockets: int = 4000
    sockets_per_player: int = 32
    http_connections: int = 1024
    check_every_ms: int = 1000
    ping_every_ms: int = 25_000  # nginx cuts a socket that is silent for 60 s
    silence_ms: int = 60_000
    # For a client that keeps a heartbeat. A hidden tab's timers sleep, but it still answers pings.
    heartbeat_silence_ms: int = 8000
    behind_ms: int = 30_000
