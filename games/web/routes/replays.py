"""The routes of replays: downloading one, bringing a file back, and reviews."""

import gevent
from flask import Blueprint, Response, abort, jsonify, request
from gevent.lock import BoundedSemaphore

from games import replay_file
from games.play.protocol.refusal import Refusal
from games.play.saver import NotSavedError
from games.web.routes import query
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _

replays = Blueprint("replays", __name__)

UPLOADS_AT_ONCE = 4
UPLOAD_S = 30
_upload_slots = BoundedSemaphore(UPLOADS_AT_ONCE)


@replays.get("/api/replays/<replay_id>")
def download(replay_id: str) -> Response:
    replay = query.replay_by(site().hall.library.replay, replay_id)
    response = Response(replay_file.encode(replay), mimetype="application/json")
    name = f"tilehall-{replay.game}-{replay.mode}-{replay_id}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@replays.get("/api/replays/<replay_id>/review")
def review(replay_id: str) -> tuple[Response, int]:
    seat = query.asked_count("seat") or 0
    try:
        found = query.replay_by(lambda each: site().hall.library.review(each, seat), replay_id)
    except Refusal as refusal:
        abort(503 if refusal.code == "too_busy" else 400, str(refusal))
    if isinstance(found, str):
        return Response(found, mimetype="application/json"), 200
    return jsonify(progress=round(found, 3)), 202


@replays.post("/api/replays")
def upload() -> Response:
    most = site().hall.services.limits.upload_bytes
    if (request.content_length or 0) > most:
        abort(413, _("The file is too large: the limit is %(kib)s KiB.") % {"kib": most // 1024})
    if _upload_slots.locked():
        abort(503, _("The server is busy. Try again in a moment."))
    try:
        with _upload_slots:
            with gevent.Timeout(UPLOAD_S, TimeoutError):
                data = request.get_data()
            replay_id = site().hall.library.upload(data, identity.visitor().id)
    except replay_file.ReplayError as error:
        abort(400, str(error))
    except NotSavedError:
        abort(503, _("The server cannot save just now. Try again later."))
    return identity.renew_cookies(jsonify(id=replay_id))
