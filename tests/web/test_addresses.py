"""Which address friends are given, and what happens when a request's is not the expected one."""

from types import SimpleNamespace

import pytest
from websocket import WebSocketBadStatusException

from games.web.site import addresses
from games.web.site.addresses import Addresses
from tests.support.chance import new_token

WINDOWS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Hyper-V Virtual Ethernet Adapter": "172.22.0.1",
    "Intel(R) Wi-Fi 6 AX201 160MHz": "10.0.0.23",
}


@pytest.mark.parametrize(
    ("adapters", "default_route"),
    [
        (WINDOWS, "10.0.0.23"),
        (WINDOWS, None),
        ({"Ethernet 2": "192.168.56.1", "Wi-Fi": "10.0.0.23"}, "10.0.0.23"),
        ({"tun0": "10.8.0.2", "wlan0": "10.0.0.23"}, "10.8.0.2"),
        ({"eth1": "192.168.9.1", "vEthernet (External)": "10.0.0.23"}, "10.0.0.23"),
    ],
)
def test_the_address_that_phones_can_reach_comes_first(monkeypatch, adapters, default_route):
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in adapters.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(addresses, "default_route_address", lambda: default_route)
    offered = Addresses("", 2048).for_others("http://localhost:2048/")
    assert (offered[0], len(offered)) == ("http://10.0.0.23:2048", len(adapters))


def test_a_host_name_with_an_underscore_plays_and_invites(server):
    client = server.connect("2048", host="my_pc:2048", origin="http://my_pc:2048")
    assert client.press(37)["type"] == "snapshot"
    assert b'"invites":["http://my_pc:2048"]' in server.request("/2048", Host="my_pc:2048").body


def test_a_qr_code_is_made_only_for_the_servers_own_addresses(server):
    path = f"/r/{server.connect('2048', new_token()).ask('host')['code']}/qr.svg?at=http://"
    assert server.request(f"{path}hall.test", Host="hall.test").status == 200
    assert server.request(f"{path}other.test", Host="hall.test").status == 404


def test_behind_a_proxy_that_ends_tls_the_links_are_https(server):
    proxied = {"Host": "hall.test", "Origin": "https://hall.test"}
    offer = server.request("/api/me/pair", "POST", new_token(), **proxied).json()
    assert offer["url"] == f"https://hall.test/me#{offer['code']}"
    path = f"/r/{server.connect('2048', new_token()).ask('host')['code']}/qr.svg?at="
    plain, secure = (
        server.request(f"{path}{e}://hall.test", Host="hall.test") for e in ("http", "https")
    )
    assert (secure.status, secure.body != plain.body) == (200, True)


def test_the_log_says_once_what_is_wrong_with_a_proxy(own_server):
    for _ in range(3):
        with pytest.raises(WebSocketBadStatusException, match="403"):
            own_server.connect("2048", host="hall.test", origin="http://hall.test:8080")
        assert own_server.request("/ws/2048").status == 400
    host, upgrade = (line for line in own_server.log.splitlines() if "WARNING" in line)
    assert all(part in host for part in ("'http://hall.test:8080'", "'hall.test'", "--public-url"))
    assert "Upgrade" in upgrade
