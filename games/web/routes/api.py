"""The routes that answer in JSON."""

from flask import Blueprint, Response, abort, current_app, request

from games import catalog
from games.core.names import BadNameError, clean_name
from games.core.ranking import BY_TIME
from games.core.rule_set import Variant
from games.play.player import Player
from games.store.records import Controls
from games.web import answers
from games.web.routes import query
from games.web.site import identity
from games.web.site.context import site

api = Blueprint("api", __name__)


@api.get("/healthz")
def health() -> Response:
    if site().hall.saver.healthy:
        return answers.Health("ok", current_app.config["ASSETS"]).sent()
    return answers.Health("cannot save", current_app.config["ASSETS"]).sent(503)


@api.post("/api/knock")
def knock() -> Response:
    """Passes the same guards as a handshake, whose answer a browser hides from the page.

    With `here`, it says that a person has the page open, and fetches what their device is owed.
    """
    if "here" not in request.args or not identity.session_token():
        return answers.Knock([]).sent()
    site().note_visit((player := identity.visitor()).id)
    return answers.Knock(
        player.take_news(identity.device()), player.name, _duel_news(player)
    ).sent()


def _duel_news(player: Player) -> answers.DuelNews | None:
    services = site().hall.services
    duels, turn_s = services.reader.duels, services.limits.store.duel_turn_s
    turns = (e for e in site().hall.duels.open_of(player.id) if e.may_decline and e.turn == "you")
    news = [answers.DuelNews(e.id, e.other.name, False, e.due - turn_s) for e in turns]
    news += [
        answers.DuelNews(e.id, e.other.name, True, e.due) for e in duels.unseen_of(player.id, 1)
    ]
    return max(news, key=lambda each: each.at, default=None)


@api.put("/api/name")
def rename() -> Response:
    try:
        name = clean_name(query.body(str))
    except BadNameError as error:
        abort(400, str(error))
    player = identity.storable_visitor()
    is_first = not player.profile.is_named
    site().hall.accounts.rename(player, name)
    is_known = is_first and query.stored(
        lambda reader, own: reader.ways_back.has_namesake(own, name)
    )
    return answers.Renamed(name, is_known).sent()


@api.put("/api/controls")
def choose_controls() -> Response:
    """What is left out stays as it was."""
    changes = query.body(Controls)
    if not changes.bindings.keys() <= catalog.TITLES.keys():
        abort(400, f"bindings must be by game: {', '.join(catalog.TITLES)}")
    identity.storable_visitor().choose_controls(changes)
    return answers.Answer().sent()


@api.get("/api/rooms")
def rooms() -> Response:
    listings = [
        answers.RoomListing(
            code=room.code,
            game=room.settings.title.name,
            mode=room.settings.rules.mode,
            phase=room.rounds.phase,
            players=len(room.members.connected),
            bots=len(room.members.bots),
            locked=room.settings.switches.locked,
            host=room.members.host.label if room.members.host else None,
        )
        for room in site().hall.directory.rooms.values()
        if room.settings.switches.listed and not room.rounds.is_against_the_computer
    ]
    return answers.Rooms(listings).sent()


@api.post("/api/high-score/<mode>")
def renew_high_score(mode: str) -> Response:
    variant = _variant_with_cookie(mode)
    player = identity.visitor()
    response = _best_of(player, variant)
    identity.write_high_score(response, player, variant)
    return response


@api.delete("/api/high-score/<mode>")
def reset_high_score(mode: str) -> Response:
    variant = _variant_with_cookie(mode)
    player = identity.visitor()
    site().hall.reset_best(player, variant, identity.device())
    response = _best_of(player, variant)
    if name := identity.best_cookies().get(variant):
        response.delete_cookie(name, samesite="Lax")
    return response


def _variant_with_cookie(mode: str) -> Variant:
    """The route names no title, so only one title can have such cookies."""
    title = next(each for each in catalog.TITLES.values() if each.best_cookies)
    return query.asked_variant(title, mode, status=404)


def _best_of(player: Player, variant: Variant) -> Response:
    if variant.rules.ranking is BY_TIME:
        return answers.HighScore(best_ms=player.best(variant) or None).sent()
    return answers.HighScore(best=player.best(variant)).sent()
