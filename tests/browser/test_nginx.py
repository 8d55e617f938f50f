"""The configuration in docs/proxies.md, in a real nginx: https, under a path prefix."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.chromium import HOST
from tests.support.pages import press_until
from tests.support.server import ROOT, Server, eventually, free_port, is_listening

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@contextmanager
def proxied(tmp_path, is_told=True, mistake=("", "")):
    """Gives the public address and the server. `mistake` is a replacement in the manual's text."""
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both installed")
    port = free_port()
    url = f"https://{HOST}:{port}" + "/tilehall" * is_told
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout games.key -out games.crt"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    with Server(tmp_path, *["--public-url", url] * is_told) as server:
        site = re.search(
            r"```nginx\n(.*?)```", (ROOT / "docs/proxies.md").read_text("utf-8"), re.S
        )[1]
        site = site.replace("443", f"127.0.0.1:{port}").replace(":2048;", f":{server.port};")
        site = site.replace(*mistake).replace("/tilehall/", "/tilehall/" if is_told else "/")
        scratch = "".join(
            f"{kind}_temp_path tmp;"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} "
            f"http {{ access_log off; {scratch} {site.replace('/etc/ssl', str(tmp_path))} }}"
        )
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
            try:
                eventually(lambda: is_listening(port))
                yield url, server
            finally:
                nginx.terminate()


@pytest.fixture
def public_url(tmp_path):
    with proxied(tmp_path) as (url, _):
        yield url


@pytest.mark.parametrize(
    ("mistake", "on_page", "in_log"),
    [
        (("$http_host", "$host"), "--public-url", "pass the Host header on with its port"),
        (("proxy_set_header Host $http_host;", ""), "--public-url", "127.0.0.1:"),
        (("proxy_set_header Upgrade $http_upgrade;", ""), "blocks WebSockets", "Upgrade"),
    ],
)
def test_a_mistake_in_the_proxy_is_explained(browser, tmp_path, mistake, on_page, in_log):
    with (
        proxied(tmp_path, is_told=False, mistake=mistake) as (url, server),
        browser.new_context(ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/2048")
        expect(page.locator("#offline")).to_contain_text(on_page)
        assert in_log in server.log.split("WARNING")[1]


def test_links_are_https_behind_a_proxy_that_the_server_was_not_told_of(browser, tmp_path):
    with (
        proxied(tmp_path, is_told=False) as (url, _),
        browser.new_context(ignore_https_errors=True) as context,
    ):
        page = context.new_page()
        page.goto(f"{url}/2048?host=1")
        expect(page.locator("#invite-link")).to_have_attribute("href", re.compile(f"^{url}/r/"))
        expect(page.locator("#qr")).to_have_attribute("src", re.compile("at=https"))
        eventually(lambda: page.evaluate("document.getElementById('qr').naturalWidth"))
        page.goto(f"{url}/me")
        with page.expect_response("**/api/me/pair*") as answer:
            page.click("#pair")
        assert answer.value.json()["url"].startswith(f"{url}/me#")


def test_everything_works_behind_nginx(browser, public_url):
    with browser.new_context(ignore_https_errors=True) as context:
        failures = []
        context.on("response", lambda reply: reply.status >= 400 and failures.append(reply.url))
        page = context.new_page()
        page.goto(public_url)
        page.get_by_role("link", name="Play Tetris").click()
        expect(page.locator("#card h2")).to_have_text("Marathon")
        page.keyboard.press("Enter")
        press_until(page, ["Space"], "#card .figure")
        page.get_by_role("link", name="Watch replay").click()
        expect(page.locator("#boards td.filled").first).to_be_attached()
        page.get_by_role("link", name="Tetris").click()
        page.wait_for_selector("#card .figure")
        page.click("#host")
        expect(page.locator("#invite-link")).to_have_attribute(
            "href", re.compile(f"^{public_url}/r/")
        )
        page.goto(page.get_attribute("#invite-link", "href"))
        expect(page.locator("#lobby")).to_be_visible()
        secure = {cookie["name"] for cookie in context.cookies() if cookie["secure"]}
        assert (failures, secure) == ([], {"tilehall_session", "tetris_high_score_marathon"})
