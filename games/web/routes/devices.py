"""One person on several devices, and erasing them. No code is ever in a path or a query."""

import segno
from flask import Blueprint, Response, abort, request
from msgspec import Struct

from games.play.player import Player, every_cookie_of
from games.play.protocol.refusal import Refusal
from games.web import answers
from games.web.routes import query
from games.web.site import identity
from games.web.site.context import site
from games.web.site.device_names import device_name
from games.web.site.i18n import gettext as _

devices = Blueprint("devices", __name__)


class Claim(Struct):
    """A pairing code, as it was typed."""

    code: str


class Choice(Struct):
    """Whether the waiting game of a clash is kept."""

    keep: bool


class Secret(Struct):
    """A secret word as it was typed, or None for no word."""

    secret: str | None


class Return(Struct):
    """A name and its secret word, as they were typed."""

    name: str
    secret: str


@devices.before_request
def check_page() -> Response | None:
    """What a page asks for is meant for the player whom it shows."""
    if (shown := request.args.get("of")) is None or shown == identity.tag():
        return None
    text = _("Nothing was changed: this device was signed out, or is another player by now.")
    return answers.Problem(text, "other_player").sent(409)


@devices.errorhandler(Refusal)
def refuse(refusal: Refusal) -> Response:
    text, status = {
        "no_code": (_("That code or link is wrong, used, or too old. Get a new one."), 404),
        "too_fast": (_("Too many wrong codes. Wait a moment, and try again."), 429),
        "too_many_devices": (_("That player has too many devices. Sign one out first."), 409),
        "bad_secret": (_("A secret word needs 4 to 200 letters."), 400),
        "secret_is_name": (_("Everyone knows your name. Choose another word."), 400),
        "no_player": (
            _("Nobody has that name with that secret word. Capitals count in the word."),
            404,
        ),
        "several_players": (_("Several players have that name and word. Ask for a link."), 409),
        "too_many_guesses": (_("Too many tries. Wait a minute, and try again."), 429),
    }.get(refusal.code, (_("The server is busy. Try again in a moment."), 503))
    return answers.Problem(text, refusal.code).sent(status)


def link_to_me(fragment: str) -> tuple[str, list[str] | None]:
    """An address for another device, and its QR code unless none can reach it."""
    base = query.asked_address() or next(iter(query.addresses_for_others()), None)
    url = site().invitation(f"{base or query.page_root()}/me", fragment)
    return url, ["".join(map(str, row)) for row in segno.make_qr(url).matrix] if base else None


@devices.post("/api/me/pair")
def pair() -> Response:
    identity.storable_visitor().touch()
    code = site().hall.accounts.codes.issue(identity.device(), device_name())
    return answers.PairingOffer(code, *link_to_me(code), _device_count()).sent()


@devices.get("/api/me/devices")
def count() -> Response:
    return answers.DeviceCount(_device_count()).sent()


def _device_count() -> int:
    return len(site().hall.services.reader.player_data.devices(identity.visitor().id)) or 1


@devices.post("/api/me/peek")
def peek() -> Response:
    """Whom a code is from, so that the page can ask first."""
    accounts = site().hall.accounts
    offer = accounts.codes.find(query.body(Claim).code, request.remote_addr or "")
    here = {each.id: number for number, each in identity.people().items()}
    other = identity.find(accounts.player_of(offer.device))
    return answers.CodeOwner(other.name, here.get(other.id)).sent()


@devices.post("/api/me/claim")
def claim() -> Response:
    code, address = query.body(Claim).code, request.remote_addr or ""
    site().hall.accounts.claim(identity.device(), device_name(), code, address, _load)
    return answers.Name(identity.visitor().name).sent()


@devices.post("/api/me/secret")
def set_secret() -> Response:
    hall, word, address = site().hall, query.body(Secret).secret, request.remote_addr or ""
    player = identity.storable_visitor()
    stored = None if word is None else hall.secret_words.to_store(player, word, address)
    identity.visitor().touch()
    hall.accounts.set_secret_word(identity.device(), stored)
    return answers.Answer().sent()


@devices.post("/api/me/return")
def come_back() -> Response:
    hall, given, address = site().hall, query.body(Return), request.remote_addr or ""
    player = hall.secret_words.owner(given.name, given.secret, address, identity.visitor().id)
    hall.accounts.come_back(identity.device(), device_name(), player, _load)
    return answers.Name(identity.visitor().name).sent()


def _load(player_id: str, is_own: bool) -> Player:
    player = identity.find(player_id)
    return identity.with_cookies(player) if is_own else player


@devices.delete("/api/me/devices/<other>")
def sign_out(other: str) -> Response:
    if not site().hall.accounts.sign_out(identity.device(), other):
        abort(404, _("That device is signed out already."))
    return answers.Answer().sent()


@devices.post("/api/me/clashes/<match>")
def settle_clash(match: str) -> Response:
    is_kept = query.body(Choice).keep
    if not site().hall.accounts.settle_clash(identity.device(), match, is_kept, identity.find):
        abort(404, _("That choice has been made already."))
    return answers.Answer().sent()


@devices.delete("/api/me")
def erase() -> Response:
    site().hall.accounts.erase(device := identity.device())
    # Another tab's request may be on its way with the old cookies.
    identity.find(site().hall.accounts.player_of(device)).profile.stale_cookies = every_cookie_of(
        device
    )
    response = answers.Answer().sent()
    for name in identity.best_cookies().values():
        response.delete_cookie(name, samesite="Lax")
    return response
