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


@devices.errorhandler(Refusal)
def refuse(refusal: Refusal) -> Response:
    text, status = {
        "no_code": (_("That code is wrong, used, or more than ten minutes old."), 404),
        "too_fast": (_("Too many wrong codes. Wait a moment, and try again."), 429),
        "too_many_devices": (_("That player has too many devices. Sign one out first."), 409),
    }.get(refusal.code, (_("The server is busy. Try again in a moment."), 503))
    return answers.Problem(text).sent(status)


@devices.post("/api/me/pair")
def pair() -> Response:
    base = query.asked_address() or next(iter(query.addresses_for_others()), None)
    identity.storable_visitor().touch()
    code = site().hall.accounts.codes.issue(identity.device(), device_name())
    url = site().invitation(f"{base or query.page_root()}/me", fragment=code)
    rows = ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    offer = answers.PairingOffer(code, url, rows if base else None, _device_count())
    return offer.sent()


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
    own = identity.visitor().id
    other = identity.find(accounts.player_of(offer.device))
    return answers.CodeOwner(other.name, other.id == own).sent()


@devices.post("/api/me/claim")
def claim() -> Response:
    code, device, accounts = query.body(Claim).code, identity.device(), site().hall.accounts

    def load(player_id: str, is_own: bool) -> Player:
        player = identity.find(player_id)
        return identity.with_cookies(player) if is_own else player

    accounts.claim(device, device_name(), code, request.remote_addr or "", load)
    return answers.Name(identity.visitor().name).sent()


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
