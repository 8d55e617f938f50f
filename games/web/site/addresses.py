"""The addresses at which players reach this server."""

import ipaddress
import os
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

_EVERY_INTERFACE = ("", "0.0.0.0", "::")
_NOWHERE = ("192.0.2.1", 9)  # reserved for examples
# No phone on the Wi-Fi can reach these. Windows gives a description in place of a name.
_TUNNEL = re.compile(r"^(u?tun|wg|ppp|tailscale)|vpn|tunnel|tap-windows", re.I)
_BRIDGE = re.compile(r"^(docker|br-|veth|virbr|vmnet|vboxnet|podman|cni)|virtual|vmware|wsl", re.I)


def is_local_only(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only asks the system which way it would go."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def in_container() -> bool:
    return bool(os.environ.get("TILEHALL_CONTAINER"))


@dataclass(frozen=True)
class Addresses:
    """Where the server listens, and what it tells others to open."""

    host: str
    port: int
    public_url: str | None = None  # with no slash at the end

    @property
    def local(self) -> str:
        return self._url("localhost" if self.host in _EVERY_INTERFACE else self.host)

    def lan(self) -> list[str]:
        """Likeliest first. A container sees only its bridge address, which is of no use outside."""
        if self.host not in _EVERY_INTERFACE:
            return [] if is_local_only(self.host) else [self.local]
        if in_container():
            return []
        usual = default_route_address()
        found = [
            (adapter.nice_name, each.ip)
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
            if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
        ]

        def unlikeliness(adapter: tuple[str, str]) -> tuple[bool, ...]:
            name, address = adapter
            is_tunnel, is_bridge = bool(_TUNNEL.search(name)), bool(_BRIDGE.search(name))
            return is_tunnel, address != usual, is_bridge, not address.startswith("192.168.")

        return [self._url(address) for _, address in sorted(found, key=unlikeliness)]

    def for_others(self, visitors_url: str = "") -> list[str]:
        """The addresses to give to another device, the likeliest first. Never `localhost`."""
        for url in (self.public_url, visitors_url):
            if url and not is_local_only(urlsplit(url).hostname or "localhost"):
                return [url.rstrip("/")]
        return self.lan()

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
