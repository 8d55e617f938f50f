"""The recipe in docs/proxies.md, in a real Caddy: a private server over https."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOST
from tests.support.server import ROOT, Server, eventually, free_port


def has_certificate(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
        ssl._create_unverified_context().wrap_socket(plain, server_hostname=HOST).close()
        return True
    return False


@pytest.fixture
def public_url(tmp_path):
    if not shutil.which("caddy"):
        assert not os.environ.get("CI"), "CI must have Caddy"
        pytest.skip("Caddy is not installed")
    port = free_port()
    url = f"https://{HOST}:{port}"
    with Server(tmp_path, "--public-url", url, TILEHALL_PASSWORD="sesame") as server:
        manual = (ROOT / "docs/proxies.md").read_text("utf-8")
        site = re.search(r"```caddyfile\n(.*?)```", manual, re.S)[1]
        site = site.replace("games.example.org", url).replace(":2048", f":{server.port}")
        # It signs its own certificate, and keeps to this folder and this port.
        options = "admin off|local_certs|skip_install_trust|auto_https disable_redirects"
        options += "|default_bind 127.0.0.1|log {|level ERROR|}"
        (tmp_path / "Caddyfile").write_text(f"{{|{options}|}}|".replace("|", "\n") + site)
        home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        with subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | home) as caddy:
            try:
                eventually(lambda: has_certificate(port))
                yield url
            finally:
                caddy.kill()


def test_a_member_and_their_guest_play_behind_caddy(browser, public_url):
    with (
        browser.new_context(ignore_https_errors=True) as first,
        browser.new_context(ignore_https_errors=True) as second,
    ):
        host, guest = first.new_page(), second.new_page()
        host.goto(f"{public_url}/2048?host=1")
        host.fill("#password", "sesame")
        host.keyboard.press("Enter")
        link = host.locator("#invite-link")
        expect(link).to_have_attribute("href", re.compile(f"^{public_url}/r/"))
        guest.goto(link.get_attribute("href"))
        for page in (guest, host):
            page.click("#ready")
        expect(guest.locator("#play")).to_have_attribute("data-phase", "playing")
        assert [cookie["secure"] for cookie in second.cookies()] == [True, True]
