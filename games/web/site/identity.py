"""Cookies: the one that names a player, and those that hold high scores."""

import hashlib
import re
import secrets
from functools import cache

from flask import Response, g, request
from werkzeug.exceptions import HTTPException

from games import catalog
from games.core.rule_set import Variant
from games.play.player import Player
from games.web.site import i18n
from games.web.site.context import site
from games.web.site.i18n import gettext as _
from games.web.site.nicknames import is_nickname, nickname

SESSION_COOKIE = "tilehall_session"
COOKIE_LIFETIME_S = 400 * 24 * 3600  # the most that browsers allow
LARGEST_COOKIE_SCORE = 999_999_999
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,128}")
_SCORE = re.compile(r"[0-9]{1,9}")


@cache
def best_cookies() -> dict[Variant, str]:
    """The name of each cookie that holds a best score."""
    return {
        title.variant(mode): name
        for title in catalog.TITLES.values()
        for mode, name in title.best_cookies.items()
    }


def device() -> str:
    """The hash of this request's session cookie, or of the one that it is about to get."""
    g.token = session_token() or g.get("token") or secrets.token_urlsafe(24)
    return hashlib.sha256(g.token.encode()).hexdigest()[:32]


def client() -> str:
    """Whose turn this request takes. With no cookie it would be a new player's each time."""
    return visitor().id if session_token() else request.remote_addr or ""


def visitor(may_be_guest: bool = False) -> Player:
    """The player behind this request. Use it at once: an idle player soon leaves memory."""
    guest = may_be_guest and session_token() is None
    return with_cookies(find(site().hall.accounts.player_of(device()), guest))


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
    player = site().hall.roster.find(player_id, nickname(player_id), guest)
    if not player.profile.is_named:  # the first release did not note it
        player.profile.is_named = not is_nickname(player.name, player_id)
    return player


def with_cookies(player: Player) -> Player:
    own = device()
    for variant, name in best_cookies().items():
        player.remember_cookie(own, variant, _score(name))
    return player


def renew_cookies(response: Response) -> Response:
    """Only an HTTP response can do this well: Safari soon drops a cookie that a script set."""
    player = visitor()
    if player.stored:
        player.touch()
    set_cookie(response, SESSION_COOKIE, g.token, httponly=True)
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
