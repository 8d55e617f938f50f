"""The routes of replays: downloading one, bringing a file back, and reviews."""

import gevent
from flask import Blueprint, Response, abort, request

from games import replay_file
from games.core.setup import SetupError
from games.play.protocol.refusal import Refusal
from games.play.runtime.slots import AbandonedError, Requester
from games.web import answers
from games.web.routes import query
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _

replays = Blueprint("replays", __name__)

UPLOAD_S = 30


@replays.get("/api/replays/<replay_id>")
def download(replay_id: str) -> Response:
    replay = query.replay_by(site().hall.library.replay, replay_id)
    response = Response(replay_file.encode(replay), mimetype="application/json")
    name = f"tilehall-{replay.game}-{replay.mode}-{replay_id}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@replays.get("/api/replays/<replay_id>/review")
def review(replay_id: str) -> Response:
    seat, asker = query.asked_count("seat") or 0, identity.client()
    try:
        found = query.replay_by(
            lambda each: site().hall.library.review(each, seat, asker), replay_id
        )
    except Refusal as refusal:
        abort(503 if refusal.code == "too_busy" else 400, str(refusal))
    if isinstance(found, str):
        return Response(found, mimetype="application/json")
    return answers.Progress(round(found, 3)).sent(202)


@replays.get("/api/replays/<replay_id>/fumen")
def fumen(replay_id: str) -> Response:
    library, seat = site().hall.library, query.asked_count("seat") or 0
    replay = query.replay_by(library.replay, replay_id)
    try:
        return answers.Fumen(library.written_out(replay, seat, identity.requester())).sent()
    except SetupError as error:
        return answers.Problem(str(error), "no_fumen").sent(400)


@replays.post("/api/replays")
def upload() -> Response:
    hall, client, device = site().hall, identity.client(), identity.device()
    most = hall.services.limits.upload_bytes
    if (request.content_length or 0) > most:
        abort(413, _("The file is too large: the limit is %(kib)s KiB.") % {"kib": most // 1024})
    identity.storable_visitor()
    try:
        with hall.library.upload_slot(client), hall.accounts.until_erased(device) as is_wanted:
            with gevent.Timeout(UPLOAD_S, TimeoutError):
                data = request.get_data()
            replay = hall.library.check_file(data, Requester(client, is_wanted))
            owner = identity.visitor()  # who may have been merged or erased meanwhile
            if not is_wanted():
                raise AbandonedError
        replay_id = hall.library.keep_file(replay, owner)
    except replay_file.ReplayError as error:
        return answers.Problem(str(error), error.code).sent(400)
    except AbandonedError:
        abort(409, _("Your data was deleted meanwhile, so the file was not kept."))
    except Refusal:
        abort(503, _("The server is busy. Try again in a moment."))
    return answers.Posted(replay_id).sent()
