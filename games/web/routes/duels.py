"""The pages of duels, and declining one."""

from flask import Blueprint, Response, abort, request

from games.play.archive import career
from games.play.protocol.refusal import Refusal
from games.store.reader import Reader
from games.web import answers
from games.web.routes import query
from games.web.routes.devices import check_page
from games.web.routes.pages import page
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _

duels = Blueprint("duels", __name__)

duels.before_request(check_page)

DUELS_SHOWN = 20  # of those that have ended


@duels.errorhandler(Refusal)
def explain(refusal: Refusal) -> Response:
    status, text = {
        "not_saved": (503, _("The server is busy. Try again in a moment.")),
        "cannot_decline": (409, _("This duel can no longer be declined.")),
        "no_duel": (404, _("You have no such duel.")),
    }.get(refusal.code, (404, _("There is no such player.")))
    if not request.path.startswith("/api/"):
        abort(status, text)
    return answers.Problem(text, refusal.code).sent(status)


@duels.get("/duels")
def overview() -> Response:
    """With `room`, the people of that room come first among those to ask."""
    hall, player = site().hall, identity.visitor()
    room = hall.directory.get(request.args.get("room", ""))
    near = [each.player for each in room.members.listed if not each.guest] if room else []
    for each in (here := identity.people().values()):
        if len(here) > 1 and not each.stored and hall.has_space_for(each):
            each.touch()  # a browser's first person may have done nothing yet, and needs a handle
        hall.flush_player(each)
        near.append(each.id)
    still_open = hall.duels.open_of(player.id)
    near += [each.other.player for each in still_open]

    def people(reader: Reader, own: str) -> dict[str, str]:
        """Their names, by handle."""
        found = {reader.handle_of(each): reader.name_of(each) for each in near if each != own}
        found |= {
            each.handle: each.name for each in career.rivals(reader, own, career.RIVALS_SHOWN)
        }
        return {handle: name for handle, name in found.items() if handle and name}

    ended = query.stored(lambda reader, own: reader.duels.of(own, DUELS_SHOWN + len(still_open)))
    listed = sorted(still_open, key=lambda each: each.turn != "you")
    listed += [each for each in ended if each.ending][:DUELS_SHOWN]
    limit = hall.services.limits.open_duels
    return page("duels/overview.html", duels=listed, opponents=query.stored(people), limit=limit)


@duels.get("/duel/<duel_id>")
def duel_page(duel_id: str) -> Response:
    hall = site().hall
    hall.duels.note_seen(duel := hall.duels.find(identity.visitor().id, duel_id))
    rivalry = next((e for e in query.stored(career.rivals) if e.handle == duel.other.handle), None)
    has_replay = hall.services.reader.has_replay
    return page(
        "duels/duel.html",
        duel=duel,
        rivalry=rivalry,
        has_replay=has_replay,
        data={"tag": identity.tag()},
    )


@duels.post("/api/duels/<duel_id>/decline")
def decline(duel_id: str) -> Response:
    site().hall.duels.decline(identity.visitor().id, duel_id)
    return answers.Answer().sent()


@duels.route("/api/duels/off/<handle>", methods=["PUT", "DELETE"])
def turn_off(handle: str) -> Response:
    site().hall.duels.refuse(identity.storable_visitor(), handle, request.method == "PUT")
    return answers.Answer().sent()
