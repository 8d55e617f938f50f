"""What every request must pass and every response carries."""

import logging
import re
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, Response, abort, request
from werkzeug.routing import WebsocketMismatch

from games.web.site.context import site

log = logging.getLogger(__name__)

COMPLAIN_EVERY_MS = 60_000

_DEFAULT_PORTS = {"http": 80, "https": 443}
_PLAIN_HOST = re.compile(r"[A-Za-z0-9.-]+(:[0-9]{1,5})?")
_HOST_WITH_UNDERSCORES = re.compile(r"[\w.-]+(:[0-9]{1,5})?", re.A)


class LanRequest(Request):
    """A request whose host may have an underscore, as Windows machines' names do."""

    @property
    def host(self) -> str:
        named = self.headers.get("Host", "")
        return self._host or (named if _HOST_WITH_UNDERSCORES.fullmatch(named) else "")

    @host.setter
    def host(self, value: str) -> None:
        self._host = value


def check_origin() -> None:
    """SameSite is not enough: browsers send the cookie from other ports of the same host."""
    origin = request.headers.get("Origin")
    is_handshake = request.url_rule is not None and request.url_rule.websocket
    if origin is None or (request.method in ("GET", "HEAD") and not is_handshake):
        return
    # A proxy may have ended TLS without saying so; a known https page is never plain http.
    scheme = "https" if request.is_secure or origin.startswith("https:") else "http"
    own = (_site_of(f"{scheme}://{request.host}"), _site_of(site().addresses.public_url or ""))
    if _site_of(origin) is None or _site_of(origin) not in own:
        _complain(
            "refused a page at %.100r, because its request names the host %.100r. Behind a proxy, "
            "pass the Host header on with its port, or set --public-url to the page's address",
            origin,
            request.headers.get("Host"),
        )
        abort(403, "This request comes from another site. Behind a proxy, set --public-url.")


def check_upgrade() -> None:
    if request.path.startswith("/ws/") and isinstance(request.routing_exception, WebsocketMismatch):
        _complain(
            "a request for a websocket came as plain HTTP. Behind a proxy, pass the Upgrade and "
            "Connection headers on"
        )


def add_security_headers(response: Response) -> Response:
    # Older Safari does not count websockets as 'self'.
    scheme = "wss" if request.is_secure else "ws"
    sockets = f" {scheme}://{request.host}" if _PLAIN_HOST.fullmatch(request.host) else ""
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    # Back and Forward show a stored answer without asking, whatever `no-cache` says.
    response.headers.setdefault("Cache-Control", "no-cache, no-store, private")
    return response


def mount_at(public_url: str, app: WSGIApplication) -> WSGIApplication:
    """Give requests for the public host its scheme and path prefix.

    The host has said what those are, so no `X-Forwarded-*` header needs to be trusted.
    """
    public = urlsplit(public_url)

    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _site_of(f"{public.scheme}://{environ.get('HTTP_HOST', '')}") == _site_of(public_url):
            environ["wsgi.url_scheme"] = public.scheme
            environ["SCRIPT_NAME"] = public.path
            if f"{environ['PATH_INFO']}/".startswith(f"{public.path}/"):
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(public.path) or "/"
        return app(environ, start_response)

    return mounted


def _complain(text: str, *values: object) -> None:
    """A page tries again and again, so the log gets each kind of fault once a minute."""
    now, last = site().hall.clock.now(), site().complained_at
    if text not in last or now - last[text] >= COMPLAIN_EVERY_MS:
        last[text] = now
        log.warning(text, *values)


def _site_of(url: str) -> tuple[str, str | None, int] | None:
    try:
        parts = urlsplit(url)
        return parts.scheme, parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        return None
