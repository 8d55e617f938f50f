"""The routes that answer in JSON."""

import msgspec
from flask import Blueprint, Response, abort, current_app, jsonify, request

from games import replay_file
from games.play.messages import Refusal
from games.play.names import clean_name
from games.store.reader import LEADERBOARD_LENGTH
from games.web import identity, query
from games.web.context import site

api = Blueprint("api", __name__)


@api.get("/healthz")
def health() -> tuple[Response, int]:
    healthy = site().hall.saver.healthy
    status = "ok" if healthy else "cannot save"
    return jsonify(status=status, assets=current_app.config["ASSETS"]), 200 if healthy else 503


@api.post("/api/knock")
def knock() -> Response:
    """Passes the same guards as a handshake, whose answer a browser hides from the page."""
    return jsonify({})


@api.put("/api/name")
def rename() -> Response:
    try:
        name = clean_name(msgspec.json.decode(request.get_data(), type=str))
    except (msgspec.DecodeError, UnicodeError, Refusal) as error:
        abort(400, str(error))
    identity.visitor().rename(name)
    return identity.renew_cookies(jsonify(name=name))


@api.get("/api/rooms")
def rooms() -> Response:
    return jsonify(rooms=site().hall.directory.listing())


@api.get("/api/scores/<game>/<mode>")
def scores(game: str, mode: str) -> Response:
    variant = query.asked_variant(query.title_named(game), mode, status=404)
    standings = site().hall.leaderboard(variant, query.asks_for_today())[:LEADERBOARD_LENGTH]
    return jsonify(
        scores=[
            {"name": s.name, "score": s.score, "ms": s.ms, "replay": s.replay} for s in standings
        ]
    )


@api.post("/api/high-score/<mode>")
def renew_high_score(mode: str) -> Response:
    variant = query.asked_variant(identity.TETRIS, mode, status=404)
    player = identity.visitor()
    response = jsonify(player.best_field(variant))
    identity.write_high_score(response, player, variant)
    return response


@api.delete("/api/high-score/<mode>")
def reset_high_score(mode: str) -> Response:
    variant = query.asked_variant(identity.TETRIS, mode, status=404)
    player = identity.visitor()
    site().hall.reset_best(player, variant)
    response = jsonify(player.best_field(variant))
    if name := identity.HIGH_SCORE_COOKIES.get(variant):
        response.delete_cookie(name, samesite="Lax")
    return response


@api.get("/api/replays/<replay_id>")
def download_replay(replay_id: str) -> Response:
    replay = query.replay_by(site().hall.replay, replay_id)
    response = Response(replay_file.encode(replay), mimetype="application/json")
    name = f"tilehall-{replay.game}-{replay.mode}-{replay_id}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
