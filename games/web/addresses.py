"""The addresses at which players reach this server."""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

import ifaddr

_EVERY_INTERFACE = ("", "0.0.0.0", "::")
# Containers' and virtual machines' bridges, which no phone on the Wi-Fi can reach.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "podman", "cni", "tun", "utun")


def is_local_only(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def in_container() -> bool:
    return bool(os.environ.get("TILEHALL_CONTAINER"))


@dataclass(frozen=True)
class Addresses:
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
        found = [
            (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), each.ip)
            for adapter in ifaddr.get_adapters()
            for each in adapter.ips
            if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
        ]
        found.sort(key=lambda each: (each[0], not each[1].startswith("192.168.")))
        return [self._url(address) for _, address in found]

    def for_others(self, visitors_url: str = "") -> str | None:
        """The address to give to another device, if one is known. Never `localhost`."""
        for url in (self.public_url, visitors_url):
            if url and not is_local_only(urlsplit(url).hostname or "localhost"):
                return url.rstrip("/")
        return next(iter(self.lan()), None)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"
