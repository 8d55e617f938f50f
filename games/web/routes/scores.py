"""The leaderboards and the days' tables: as pages, and for programs."""

from datetime import date, timedelta

from flask import Blueprint, Response, abort, request
from msgspec import UNSET

from games import catalog
from games.core.rule_set import Variant
from games.play.archive import boards, career
from games.store.leaderboards import LEADERBOARD_LENGTH
from games.store.reader import Reader
from games.store.records import LeaderboardRow, MonthLine
from games.web import answers
from games.web.routes import query
from games.web.routes.pages import page
from games.web.site import identity
from games.web.site.context import site
from games.web.site.i18n import gettext as _

scores = Blueprint("scores", __name__)


@scores.get("/scores")
def scores_page() -> Response:
    today = site().hall.services.today
    if not request.args.keys() & {"game", "mode", "size", "period", "day"}:
        return page(
            "scores/overview.html",
            boards=query.stored(lambda reader, player: boards.leaders(reader, player, today)),
            past_series=query.stored(lambda reader, player: reader.past_series()),
            month=today[:7],
            month_lines=_month(today[:7]),
        )
    title = query.title_named(request.args.get("game", next(iter(catalog.TITLES))))
    board = _board(query.asked_variant(title, request.args.get("mode")))
    return page(
        "scores/board.html",
        title=title,
        variant=board.variant,
        board=board,
        day=board.day,
        today=today,
        yesterday=str(date.fromisoformat(today) - timedelta(1)),
        streak=query.stored(lambda reader, player: reader.dailies.streak(player, today)),
    )


@scores.get("/month")
def month_page() -> Response:
    month, today = query.asked_month(), site().hall.services.today
    winners = query.stored(lambda reader, player: reader.months.winners(today))
    return page("scores/month.html", month=month, month_lines=_month(month), winners=winners)


@scores.get("/api/month")
def month_table() -> Response:
    month = query.asked_month()
    rows = [answers.MonthRow(line.name, line.points) for place, line in _month(month)]
    return answers.Month(month, rows).sent()


@scores.get("/player/<handle>")
def player_page(handle: str) -> Response:
    today = site().hall.services.today
    found = query.stored(lambda reader, own: career.public_record(reader, own, handle, today))
    if not found:
        abort(404, _("There is no such player."))
    return page("player.html", record=found, handle=handle, data={"tag": identity.tag()})


@scores.get("/api/scores/<game>/<mode>")
def entries(game: str, mode: str) -> Response:
    board = _board(query.asked_variant(query.title_named(game), mode, status=404))
    rows = [_score_row(line.row) for line in board.lines[:LEADERBOARD_LENGTH]]
    return answers.Scores(rows, board.par if board.variant.rules.is_daily else UNSET).sent()


@scores.get("/api/places/<game>/<mode>")
def places(game: str, mode: str) -> Response:
    variant = query.asked_variant(query.title_named(game), mode, status=404)
    is_named, today = identity.visitor().profile.is_named, site().hall.services.today
    day = query.asked_day() or today

    def look_up(reader: Reader, player: str) -> answers.Places:
        both = [reader.leaderboard(variant, each, today) for each in (None, day)]
        rows = (each.row_of(player) for each in both)
        ever, that_day = (row and answers.Place(row[0], row[1].replay) for row in rows)
        streak = reader.dailies.streak(player, today)
        return answers.Places(ever, that_day, both[1].count(), streak, is_named)

    return query.stored(look_up).sent()


def _month(month: str) -> list[tuple[int, MonthLine]]:
    today = site().hall.services.today
    return query.stored(lambda reader, player: boards.month(reader, month, today))


def _board(variant: Variant) -> boards.Board:
    day, today = query.asked_day(), site().hall.services.today
    return query.stored(lambda reader, player: boards.board(reader, player, variant, day, today))


def _score_row(row: LeaderboardRow) -> answers.ScoreRow:
    shown = answers.ScoreRow(row.name, row.score, row.ms, row.replay, int(row.made))
    if row.turns is not None:
        shown.turns, shown.won = row.turns, bool(row.won)
    return shown
