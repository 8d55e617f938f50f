"""Cookies: the one that names a player, and those that hold Tetris high scores."""

import hashlib
import re
import secrets

from flask import Response, g, request

from games import catalog
from games.core.mode import Variant
from games.play.player import Player
from games.web import i18n
from games.web.context import site
from games.web.nicknames import nickname

SESSION_COOKIE = "tilehall_session"
COOKIE_LIFETIME_S = 400 * 24 * 3600  # the most that browsers allow
LARGEST_COOKIE_SCORE = 999_999_999
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,128}")
_SCORE = re.compile(r"[0-9]{1,9}")

TETRIS = catalog.TITLES["tetris"]
HIGH_SCORE_COOKIES = {
    Variant(mode): "tetris_high_score" + ("" if mode is TETRIS.modes[0] else f"_{mode.name}")
    for mode in TETRIS.modes
    if not mode.ranks_by_time
}


def visitor(may_be_guest: bool = False) -> Player:
    """The player behind this request. Use it at once: an idle player soon leaves memory."""
    token = session_token()
    guest = may_be_guest and token is None
    g.token = token or g.get("token") or secrets.token_urlsafe(24)
    player_id = hashlib.sha256(g.token.encode()).hexdigest()[:32]
    player = site().hall.roster.find(player_id, nickname(player_id), guest)
    player.remember_cookies(
        {variant.key: _score(name) for variant, name in HIGH_SCORE_COOKIES.items()}
    )
    return player


def renew_cookies(response: Response) -> Response:
    """Only an HTTP response can do this well: Safari soon drops a cookie that a script set."""
    player = visitor()
    if player.stored:
        player.touch()
    set_cookie(response, SESSION_COOKIE, g.token, httponly=True)
    if language := i18n.chosen_language():
        set_cookie(response, i18n.LANGUAGE_COOKIE, language)
    for variant in HIGH_SCORE_COOKIES:
        if player.best(variant):
            write_high_score(response, player, variant)
    return response


def write_high_score(response: Response, player: Player, variant: Variant) -> None:
    if name := HIGH_SCORE_COOKIES.get(variant):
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
