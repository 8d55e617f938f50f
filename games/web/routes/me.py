"""The player's own page, and their data."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from games import catalog
from games.play.archive import career, export
from games.play.player import Player
from games.play.runtime.ratings import tactics_pool
from games.store.records import HistoryRow, Played
from games.web import answers
from games.web.routes import query
from games.web.routes.pages import page
from games.web.site import identity, plot, practice
from games.web.site.context import site

me = Blueprint("me", __name__)

GAMES_ON_A_PAGE = 20
GAMES_IN_AN_ANSWER = 100


@me.get("/me")
def my_page() -> Response:
    hall, player, plotted = site().hall, identity.visitor(), None
    if "game" in request.args:
        title = query.title_named(request.args["game"])
        plotted = query.asked_variant(title, request.args.get("mode"))
    games, older = _history(GAMES_ON_A_PAGE)
    own = query.stored(lambda reader, own: career.career(reader, own, hall.services.today, plotted))
    bests = {each: player.best(each) for each in (*own.tallies, *catalog.variants())}
    for variant, tally in own.tallies.items():
        if not variant.rules.ranking.keeps_best:
            bests[variant] = tally.fewest_turns or 0
    return page(
        "me/page.html",
        career=own,
        bests={each: best for each, best in bests.items() if best},
        plot=plot.plot,
        line=plot.line,
        games=query.stored(lambda reader, own: career.with_notes(reader, own, games)),
        can_add=len(identity.people()) < len(identity.LOCALS),
        has_secret=hall.services.reader.ways_back.has_word(player.id),
        older=older,
        device=identity.device(),
        limit=hall.services.limits.store.history_each,
        data={
            "invites": query.addresses_for_others(),
            "remedies": practice.remedy_links(),
            "tag": identity.tag(),
        },
    )


@me.get("/api/me")
def describe() -> Response:
    hall, player = site().hall, identity.visitor()
    games, older = _history(GAMES_IN_AN_ANSWER)
    streak = query.stored(lambda reader, own: reader.dailies.streak(own, hall.services.today))
    shown = list(map(HistoryRow.of, games))
    rivals = [answers.RivalRecord(*each) for each in query.stored(career.rivals)]
    ratings = {k: v and answers.RoundsRating(*v) for k, v in _ratings(player, str).items()}
    hall.duels.end_overdue(player.id)
    handle, duels = query.stored(
        lambda reader, own: (reader.handle_of(own), reader.duels.of(own, GAMES_IN_AN_ANSWER))
    )
    figures = (streak, shown, older, _tactics(player), ratings)
    return answers.Me(player.name, *figures, rivals, handle, [each.row for each in duels]).sent()


@me.get("/api/people")
def people() -> Response:
    found = identity.people()
    listed = [answers.Person(n, e.name, e.profile.controls, e.stored) for n, e in found.items()]
    return answers.People(listed, [each for each in identity.LOCALS if each not in found]).sent()


@me.get("/api/me/export")
def download() -> Response:
    hall, player = site().hall, identity.visitor()
    bests = {each.leaderboard: best for each in catalog.variants() if (best := player.best(each))}
    hall.flush_player(player)
    profile = {"name": player.name, "bests": bests, "controls": player.profile.controls}
    parts = export.export(hall.threaded_reader, player.id, {**profile, "tactics": _tactics(player)})
    response = Response(parts, mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename="tilehall-player.json")
    return response


def _ratings(player: Player, pool_of: Callable[[str], str]) -> dict[str, tuple[int, int] | None]:
    """By title, the rating and what it rests on."""
    records = {e: site().hall.services.ratings.of(player.id, pool_of(e)) for e in catalog.TITLES}
    return {k: (v.rating.shown, v.count) if v.count else None for k, v in records.items()}


def _tactics(player: Player) -> dict[str, answers.Tactics | None]:
    return {k: v and answers.Tactics(*v) for k, v in _ratings(player, tactics_pool).items()}


def _history(length: int) -> tuple[list[Played], int | None]:
    """The page that the request asks for, and what to ask for the next."""
    before, hall = query.asked_count("before"), site().hall
    hall.flush_player(identity.visitor())
    games = query.stored(lambda reader, own: reader.history.page(own, before, length + 1))
    return games[:length], games[length - 1].number if len(games) > length else None
