"""The owner's page. Its actions are POSTs, which `check_origin` refuses from another site."""

from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)

from games import __version__, catalog
from games.core.rule_set import Variant
from games.play.protocol.refusal import Refusal
from games.store.database import StoreError
from games.store.moderation import LINES_SHOWN, ListedPlayer, ListedResult
from games.web import answers
from games.web.routes import query
from games.web.routes.devices import link_to_me
from games.web.routes.entrance import let_in
from games.web.routes.pages import page, room_named
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _
from games.web.site.nicknames import nickname

owner = Blueprint("owner", __name__)


def is_owner() -> bool:
    key = request.cookies.get(site().cookie_name("owner"))
    return bool(key and site().hall.services.reader.moderation.is_owner(key))


@owner.before_request
def check_owner() -> None:
    if request.endpoint != "owner.claim" and not is_owner():
        abort(403, _("This page is the owner’s. The command “tilehall owner” gives a link to it."))


@owner.errorhandler(StoreError)
@owner.errorhandler(Refusal)
@owner.errorhandler(OSError)
def explain_failure(error: Exception) -> Response:
    return answers.Problem(_("That was not done: %(cause)s") % {"cause": error}).sent(503)


@owner.route("/owner/claim", methods=["GET", "POST"])
def claim() -> Response:
    """Only the page's button uses the link up, so a chat's preview of it does not."""
    hall, key = site().hall, request.args.get("key", "")
    response = make_response(redirect(url_for(".owner_page"), 303))
    if request.method == "POST" and (browser_key := hall.moderation.claim(key)):
        return let_in(_with_owner_key(response, browser_key))
    if hall.services.reader.moderation.is_link_key(key, hall.clock.wall()):
        return make_response(render_template("claim.html"))
    if not is_owner():
        abort(403, _("That link is wrong, used, or more than a day old."))
    return response


@owner.get("/owner")
def owner_page() -> Response:
    hall, text = site().hall, request.args.get("name", "").strip()
    hall.saver.flush()
    names = {each: identity.find(each).name for each in site().who_is_on()}
    stored, players, results = query.stored(
        lambda reader, own: (
            {each.id: each for each in reader.moderation.players_among(list(names))},
            reader.moderation.players(text),
            reader.moderation.results(text),
        )
    )
    online = [stored.get(each) or ListedPlayer(each, "", name) for each, name in names.items()]
    response = page(
        "owner.html",
        version=__version__,
        megabytes=hall.services.reader.bytes_used() / 1e6,
        jobs=hall.services.job_queue,
        rooms=list(hall.directory.rooms.values()),
        online=sorted(online, key=lambda each: each.name),
        text=text,
        players=[each for each in players if text or each.id not in names],
        results=[(each, variant) for each in results if (variant := _variant_of(each))],
        most=LINES_SHOWN,
        data={"invites": query.addresses_for_others()},
    )
    return _with_owner_key(response, request.cookies[site().cookie_name("owner")])


@owner.post("/api/owner/rooms/<code>/close")
def close_room(code: str) -> Response:
    site().hall.moderation.close_room(room := room_named(code))
    return answers.Done(_("Room %(code)s is closed.") % {"code": room.code}).sent()


@owner.post("/api/owner/players/<handle>/reset-name")
def reset_name(handle: str) -> Response:
    listed = _player_with(handle)
    site().hall.moderation.reset_name(identity.find(listed.id), new := nickname(listed.id))
    return answers.Done(_("%(old)s is now %(new)s.") % {"old": listed.name, "new": new}).sent()


@owner.post("/api/owner/players/<handle>/link")
def link_player(handle: str) -> Response:
    code = site().hall.moderation.link_code(_player_with(handle))
    return answers.CodeLink(code, *link_to_me(f"code={code}")).sent()


@owner.post("/api/owner/players/<handle>/remove")
def remove_player(handle: str) -> Response:
    site().hall.moderation.remove_player(listed := _player_with(handle))
    return answers.Done(_("%(name)s is removed.") % {"name": listed.name}).sent()


@owner.post("/api/owner/results/<result_id>/remove")
def remove_result(result_id: str) -> Response:
    if not site().hall.moderation.remove_result(result_id):
        abort(404, _("That result is gone already."))
    return answers.Done(_("The result is removed.")).sent()


@owner.post("/owner/backup")
def download_backup() -> Response:
    try:
        size, chunks = site().hall.moderation.back_up()
    except (StoreError, OSError) as error:  # a person reads this one, and not a script
        abort(503, _("That was not done: %(cause)s") % {"cause": error})
    response = Response(chunks, mimetype="application/vnd.sqlite3")
    response.content_length = size
    name = f"tilehall-{site().hall.services.today}.sqlite3"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _with_owner_key(response: Response, key: str) -> Response:
    identity.set_cookie(response, site().cookie_name("owner"), key, httponly=True)
    return response


def _player_with(handle: str) -> ListedPlayer:
    """Once no pairing or erasure of theirs is under way."""
    hall = site().hall
    if found := hall.services.reader.moderation.player_with(handle):
        hall.accounts.wait_for(found.id)
    return hall.services.reader.moderation.player_with(handle) or abort(
        404, _("That player is gone already.")
    )


def _variant_of(result: ListedResult) -> Variant | None:
    for each in catalog.variants():
        is_its_daily = each.rules.is_daily and each.rules.title == result.daily_title
        if is_its_daily or each.leaderboard == result.leaderboard:
            return each
    return None
