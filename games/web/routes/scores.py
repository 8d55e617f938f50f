"""The leaderboards and the days' tables: as pages, and for programs."""

from datetime import date, timedelta

from flask import Blueprint, Response, jsonify, request

from games import catalog
from games.play.archive import boards
from games.store.reader import LEADERBOARD_LENGTH, Reader
from games.store.records import LeaderboardRow
from games.web.routes import query
from games.web.routes.pages import check_language, page
from games.web.site import identity
from games.web.site.context import site

scores = Blueprint("scores", __name__)


@scores.get("/scores")
def show() -> Response:
    check_language()
    hall, player = site().hall, identity.visitor().id
    today = hall.services.today
    if not request.args.keys() & {"game", "mode", "size", "period", "day"}:
        found = hall.threaded_reader.query(
            player, lambda reader: boards.overview(reader, player, today)
        )
        return page("scores/overview.html", boards=found, past_series=hall.past_series())
    title = query.title_named(request.args.get("game", next(iter(catalog.TITLES))))
    variant = query.asked_variant(title, request.args.get("mode"))
    day = query.asked_day() or (today if variant.rules.is_daily else None)
    return page(
        "scores/board.html",
        title=title,
        variant=variant,
        board=hall.board(player, variant, day),
        day=day,
        today=today,
        yesterday=str(date.fromisoformat(today) - timedelta(1)),
        streak=hall.threaded_reader.query(
            player, lambda reader: reader.dailies.streak(player, today)
        ),
    )


@scores.get("/api/scores/<game>/<mode>")
def entries(game: str, mode: str) -> Response:
    variant = query.asked_variant(query.title_named(game), mode, status=404)
    board = site().hall.board(identity.visitor().id, variant, query.asked_day())
    shown = [_as_json(line.standing) for line in board.lines[:LEADERBOARD_LENGTH]]
    return jsonify(scores=shown, **({"par": board.par} if variant.rules.is_daily else {}))


@scores.get("/api/standing/<game>/<mode>")
def standing(game: str, mode: str) -> Response:
    """Where the player's entries stand, for the card that shows a result."""
    variant = query.asked_variant(query.title_named(game), mode, status=404)
    player, today = identity.visitor(), site().hall.services.today
    day = query.asked_day() or today

    def look(reader: Reader) -> dict[str, object]:
        def place(period: str) -> dict[str, object] | None:
            own = reader.own_line(player.id, variant, period)
            return {"place": own[0], "replay": own[1].replay} if own else None

        return {
            "ever": place("all"),
            "day": place(day),
            "players": reader.dailies.count(game, day),
            "streak": reader.dailies.streak(player.id, today),
        }

    return jsonify(
        site().hall.threaded_reader.query(player.id, look) | {"isNamed": player.profile.is_named}
    )


def _as_json(entry: LeaderboardRow) -> dict[str, object]:
    common = {"name": entry.name, "score": entry.score, "ms": entry.ms, "replay": entry.replay}
    daily = {} if entry.turns is None else {"turns": entry.turns, "won": bool(entry.won)}
    return {**common, **daily, "at": int(entry.made)}
