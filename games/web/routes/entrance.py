"""Who may come into a private server. Whatever is not listed here is closed to strangers."""

from urllib.parse import quote

from flask import Blueprint, Response, g, redirect, request
from msgspec import Struct
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized
from werkzeug.wrappers import Response as AnyResponse

from games.web import answers
from games.web.routes import query
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _
from games.web.site.password import Password

entrance = Blueprint("entrance", __name__)

OPEN_TO_STRANGERS = {"static", "api.health", "entrance.enter", "owner.claim"}


class Credentials(Struct):
    """The password, or the key of an invitation."""

    password: str = ""
    key: str | None = None


def mend_link() -> AnyResponse | None:
    """Some mail programs escape the `#` of a link, which then reaches the server."""
    path, mark, fragment = request.path.partition("#")
    if not (mark and request.method == "GET"):
        return None
    return redirect(f"{request.script_root}/{quote(path.lstrip('/'))}#{quote(fragment, '=&')}")


def check_member() -> None:
    if not (password := site().password):
        return
    g.is_member = g.has_member_key = password.is_member_key(request.cookies.get(_cookie(), ""))
    if request.endpoint not in OPEN_TO_STRANGERS:
        g.is_member = g.has_member_key or _bears(password)
        if not g.is_member:
            raise _refusal(_("This hall is private. Enter its password to come in."))


def needs_password() -> bool:
    return bool(site().password) and not g.get("is_member")


def let_in(response: Response) -> Response:
    if password := site().password:
        identity.set_cookie(response, _cookie(), password.member_key, httponly=True)
    return response


def renew_membership(response: Response) -> Response:
    is_due = g.get("has_member_key") and response.mimetype == "text/html"
    return let_in(response) if is_due else response


@entrance.post("/api/enter")
def enter() -> Response:
    given = query.body(Credentials)
    if password := site().password:
        if given.key is None and not password.is_right(given.password, request.remote_addr or ""):
            raise _refusal(_("That is not the password."))
        if given.key is not None and (fault := password.fault_of(given.key)):
            texts = {
                "altered": _(
                    "That link was cut short. Paste all of it here, or enter the password."
                ),
                "ended": _("That link no longer works. Ask for a new one, or enter the password."),
                "old": _("That link is too old. Ask for a new one, or enter the password."),
            }
            raise _refusal(texts[fault])
    return let_in(answers.Answer().sent())


@entrance.get("/api/guest-key")
def guest_key() -> Response:
    password = site().password
    return answers.GuestKey(password.guest_key() if password else None).sent()


def _cookie() -> str:
    return site().cookie_name("member")


def _bears(password: Password) -> bool:
    """Werkzeug's own parser would take a password with an `=` in it for parameters."""
    scheme, _space, guess = request.headers.get("Authorization", "").partition(" ")
    as_sent = guess.encode("latin-1").decode(errors="replace")
    return scheme.lower() == "bearer" and password.is_borne(as_sent, request.remote_addr or "")


def _refusal(text: str) -> Unauthorized:
    return Unauthorized(text, www_authenticate=WWWAuthenticate("Bearer"))
