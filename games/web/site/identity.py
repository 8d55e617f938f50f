"""Cookies: the one that names a player, and those that hold high scores."""

import hashlib
import re
from functools import cache

from flask import Response, abort, g, request
from werkzeug.exceptions import HTTPException

from games import catalog
from games.core.rule_set import Variant
from games.play.player import Player
from games.play.runtime.slots import Requester
from games.web.site import i18n
from games.web.site.context import site
from games.web.site.i18n import gettext as _
from games.web.site.nicknames import nickname
from games.web.transport.handler import IS_CONNECTED

SESSION_COOKIE = "tilehall_session"
LOCAL_COOKIE = "tilehall_local"
LOCALS = range(8)
COOKIE_LIFETIME_S = 400 * 24 * 3600  # the most that browsers allow
LARGEST_COOKIE_SCORE = 999_999_999
_LOCALS = {str(number): number for number in LOCALS}
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,128}")
_SCORE = re.compile(r"[0-9]{1,9}")


def best_cookies() -> dict[Variant, str]:
    """The name of each cookie that holds a best score. They are the first person's alone."""
    return {} if local() else _best_cookies()


@cache
def _best_cookies() -> dict[Variant, str]:
    return {
        title.variant(mode): name
        for title in catalog.TITLES.values()
        for mode, name in title.best_cookies.items()
    }


def is_page() -> bool:
    return not request.path.startswith(("/api/", "/ws/", "/static/", "/healthz"))


def local() -> int:
    """Which of the people who share this browser is asking. A page goes by the last choice."""
    if (asked := request.args.get("local")) is None:
        return _LOCALS.get(request.cookies.get(LOCAL_COOKIE, ""), 0) if is_page() else 0
    return _LOCALS.get(asked, 0)


def check_choices() -> None:
    if is_page() and not i18n.known_language(request.args.get("lang", i18n.SOURCE_LANGUAGE)):
        names = ", ".join(i18n.LANGUAGE_TAGS)
        abort(400, _("The language must be one of: %(names)s.") % {"names": names})
    if request.args.get("local", "0") not in _LOCALS:
        abort(400, _("local must be between 0 and %(most)s.") % {"most": LOCALS[-1]})


def device(number: int | None = None) -> str:
    """The hash of this request's session cookie, or of the one that it is about to get.

    Each further person at a browser is as if they had a device of their own.
    """
    g.token = session_token() or g.get("token") or site().hall.services.new_token()
    number = local() if number is None else number
    return hashlib.sha256(f"{g.token}{f' {number}' if number else ''}".encode()).hexdigest()[:32]


def people() -> dict[int, Player]:
    """Those at this browser, by number: the first, the asker, and all who have been stored."""
    hall = site().hall
    found = {each: find(hall.accounts.player_of(device(each))) for each in LOCALS}
    return {n: each for n, each in found.items() if each.stored or n in (0, local())}


def client() -> str:
    """Whose turn this request takes, which the people of one browser share.

    With no cookie it would be a new player's each time.
    """
    accounts = site().hall.accounts
    return accounts.player_of(device(0)) if session_token() else request.remote_addr or ""


def requester() -> Requester:
    """For long work, which stops when the client hangs up."""
    return Requester(client(), request.environ.get(IS_CONNECTED, lambda: True))


def visitor(may_be_guest: bool = False) -> Player:
    """The player behind this request. Use it at once: an idle player soon leaves memory."""
    guest = may_be_guest and session_token() is None
    player = with_cookies(find(site().hall.accounts.player_of(device()), guest))
    player.here_at = site().hall.clock.wall()
    return player


def tag() -> str:
    """Names the visitor to their own page, which can so tell that it is out of date."""
    return site().hall.services.secret_seed(f"tag {visitor().id}")


class StorageFull(HTTPException):
    """The status for which Werkzeug has no exception."""

    code = 507


def storable_visitor() -> Player:
    """The same, for a request that would store something of theirs."""
    player = visitor()
    if not site().hall.has_space_for(player):
        raise StorageFull(_("This server’s storage is full, so it takes no new players."))
    return player


def find(player_id: str, guest: bool = False) -> Player:
    return site().hall.roster.find(player_id, nickname(player_id), guest)


def with_cookies(player: Player) -> Player:
    own = device()
    for variant, name in best_cookies().items():
        player.remember_cookie(own, variant, _score(name))
    return player


def renew_cookies(response: Response) -> Response:
    """On any answer that is a player's own, unless its route has seen to the cookies.

    Only an HTTP response can do this well: Safari soon drops a cookie that a script set.
    """
    # A visitor's first token comes from a real page, not from a stray request for an icon.
    is_stray = response.status_code >= 400 and "text/html" not in request.headers.get("Accept", "")
    if (
        "token" not in g
        or is_stray
        or "Set-Cookie" in response.headers
        or request.path.startswith(("/ws/", "/api/knock"))
    ):
        return response
    player = visitor()
    if player.stored:
        player.touch()
    set_cookie(response, SESSION_COOKIE, g.token, httponly=True)
    if is_page() and "local" in request.args:
        set_cookie(response, LOCAL_COOKIE, str(local()))
    if language := i18n.chosen_language():
        set_cookie(response, i18n.LANGUAGE_COOKIE, language)
    for variant, name in best_cookies().items():
        if player.best(variant):
            write_high_score(response, player, variant)
        elif _score(name):  # another device has reset it
            response.delete_cookie(name, samesite="Lax")
    return response


def write_high_score(response: Response, player: Player, variant: Variant) -> None:
    if name := best_cookies().get(variant):
        set_cookie(response, name, str(min(player.best(variant), LARGEST_COOKIE_SCORE)))


def set_cookie(response: Response, name: str, value: str, httponly: bool = False) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_LIFETIME_S,
        secure=request.is_secure,
        httponly=httponly,
        samesite="Lax",
    )


def session_token() -> str | None:
    token = request.cookies.get(SESSION_COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def _score(cookie: str) -> int:
    text = request.cookies.get(cookie, "")
    return int(text) if _SCORE.fullmatch(text) else 0
