"""The routes that answer with a page."""

import io
from collections.abc import Mapping
from typing import Any

import segno
from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    jsonify,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug.wrappers import Response as AnyResponse

from games import catalog
from games.core import keys
from games.core.engine import LEVELS, RATING_PER_LEVEL
from games.core.rule_set import RuleSet
from games.core.setup import SetupError
from games.core.title import Title
from games.learning import lessons
from games.play.archive import career
from games.play.archive.waiting import MOST_THINGS, Thing, waiting
from games.play.rooms.room import Room
from games.play.solo.rivals import stored_rival
from games.store.reader import Reader
from games.web.routes import query
from games.web.site import identity, practice, words
from games.web.site.context import site
from games.web.site.i18n import gettext as _

pages = Blueprint("pages", __name__)

ICON_BACKGROUND = "#1e2340"


def page(template: str, **values: Any) -> Response:
    password, notice = site().password, identity.visitor().take_notice()
    if identity.session_token() and request.blueprint != "screen":
        site().note_visit(identity.visitor().id)
    shared: dict[str, Any] = {"notice": notice, "guestKey": password and password.guest_key()}
    shared["hasNews"] = identity.device() in identity.visitor().profile.news
    shared["madeAt"] = int(site().hall.clock.wall()) - 1  # dates are in whole seconds
    values["data"] = values.get("data", {}) | shared
    return make_response(render_template(template, **values))


def play_url(game: str, alone: bool = False) -> str:
    """Where "play this game" leads: to the player's own, or to the mode for a newcomer.

    A player who is in a room of that game gets the room, unless they ask to be alone.
    """
    hall, player, title = site().hall, identity.visitor(), catalog.TITLES[game]
    if hall.directory.room_of(player.id, game):
        return url_for("pages.play", game=game, alone=1 if alone else None)
    own = {each.slot for each in title.variants}  # and not an exercise's
    if title.first_mode and not (game in player.profile.current or _saved_slots(title) & own):
        return url_for("pages.play", game=game, mode=title.first_mode)
    return url_for("pages.play", game=game, alone=1)


def _saved_slots(title: Title) -> set[str]:
    player, stored = identity.visitor(), site().hall.services.reader.player_data
    saves = stored.saves(player.id) if player.stored else []
    return {each.slot for each in saves if each.slot.startswith(title.name)}


def _first_lesson(title: Title) -> str | None:
    """For a visitor who has never played this game, nor an exercise of it."""
    return None if _saved_slots(title) else next(iter(lessons.exercises(title.name)), None)


@pages.get("/")
def hall() -> Response:
    hall, player = site().hall, identity.visitor()
    for title in catalog.TITLES.values() if player.stored else ():
        hall.daily_deals.prepare(title)
    hall.flush_player(player)
    hall.duels.end_overdue(player.id)
    rooms = (hall.directory.room_of(player.id, title) for title in catalog.TITLES)
    own_rooms, today = [room.code for room in rooms if room], hall.services.today
    due = {title: len(each.due_mistakes()) for title, each in practice.learners().items()}

    def look_up(reader: Reader, own: str) -> tuple[career.Welcome, list[Thing]]:
        welcome = career.welcome(reader, own, today)
        return welcome, waiting(reader, own, today, welcome, due, MOST_THINGS - len(own_rooms))

    welcome, things = query.stored(look_up)
    player = identity.visitor()  # the query has let others run
    if offers_secret := welcome.has_no_way_back and not player.profile.was_offered_secret:
        player.profile.was_offered_secret = True
    shown = {"welcome": welcome, "things": things, "own_rooms": own_rooms}
    return page("hall.html", **shown, offers_secret=offers_secret)


@pages.get("/<title:game>")
def play(game: str) -> Response:
    title = catalog.TITLES[game]
    mode, size = query.asked_mode(title, request.args.get("mode")), query.asked_size(title)
    asked = {"mode": mode, "size": size, "seed": query.asked_seed()}
    try:
        variant = title.variant_from(identity.visitor().current(title), mode, size)
    except SetupError:
        abort(400, _("This game has only one size."))
    if variant.rules.is_daily:
        site().hall.daily_deals.prepare(title)
    wishes = {
        "asked": {k: v for k, v in asked.items() if v is not None},
        "fork": query.asked_fork(),
        "position": query.asked_position(title),
        "firstLesson": _first_lesson(title),
        "knowsFirstRule": site().hall.services.reader.history.has_progress(
            identity.visitor().id, game
        ),
        "playUrl": play_url(game, alone=True),
    }
    return page(f"{game}.html", title=title, variant=variant, data=game_data(title) | wishes)


@pages.get("/c/<replay_id>")
def challenge(replay_id: str) -> AnyResponse:
    hall = site().hall
    setup, _ms = query.replay_by(hall.library.outline, replay_id)
    if setup.seats > 1:
        abort(404, _("A round of several players cannot be a challenge."))
    variant = catalog.variant_of(setup)
    title = catalog.TITLES[variant.rules.title]
    if not hall.duels.may_show(setup, None):
        abort(403, _("This replay is hidden until its duel has ended."))
    if not hall.may_replay_deal(identity.visitor().id, setup):
        return redirect(url_for(".play", game=title.name, mode=variant.rules.mode))
    asker = identity.requester()
    return page(
        f"{title.name}.html",
        title=title,
        variant=variant,
        challenger=query.replay_by(
            lambda each: stored_rival(hall.services, each, asker), replay_id
        ),
        data=game_data(title) | {"asked": {}, "challenge": replay_id},
    )


@pages.get("/manifest.webmanifest")
def manifest() -> Response:
    """For a phone's home screen."""
    icon = url_for("static", version=current_app.config["ASSETS"], name="icon.png")
    response = jsonify(
        name=site().name or "Tilehall",
        description=_("2048 and Tetris"),
        start_url=url_for(".hall"),
        display="standalone",
        background_color=ICON_BACKGROUND,
        icons=[{"src": icon, "sizes": "512x512", "type": "image/png", "purpose": "any maskable"}],
    )
    response.mimetype = "application/manifest+json"
    return response


@pages.get("/join")
def join() -> AnyResponse:
    return invitation(request.args.get("code", ""))


@pages.get("/r/<code>")
def invitation(code: str) -> AnyResponse:
    room = room_named(code)
    lang = request.args.get("lang")
    return redirect(url_for(".play", game=room.settings.title.name, room=room.code, lang=lang))


@pages.get("/r/<code>/qr.svg")
def qr_code(code: str) -> Response:
    usual = next(iter(query.addresses_for_others()), None)
    if not (base := query.asked_address() if "at" in request.args else usual):
        abort(404)
    image = io.BytesIO()
    segno.make_qr(site().invitation(f"{base}/r/{room_named(code).code}")).save(
        image, kind="svg", border=3, light="#fff", omitsize=True
    )
    return Response(image.getvalue(), mimetype="image/svg+xml")


@pages.get("/replay/<replay_id>")
def replay(replay_id: str) -> Response:
    setup, ms = query.replay_by(site().hall.library.outline, replay_id)
    variant = catalog.variant_of(setup)
    title = catalog.TITLES[variant.rules.title]
    data = game_data(title) | {"replay": replay_id, "mode": variant.rules.mode, "ms": ms}
    data["remedies"] = practice.remedy_links()
    return page(
        "replay.html",
        title=title,
        mode=variant.rules.mode,
        variant=variant,
        ms=ms,
        replay_id=replay_id,
        data=data,
    )


def room_named(code: str) -> Room:
    room = site().hall.directory.get(code)
    if room is None:
        abort(404, _("There is no room with that code. It may have closed."))
    return room


def mode_data(title: Title, modes: Mapping[str, RuleSet]) -> dict[str, dict[str, object]]:
    return {
        name: {
            "name": words.mode_name(name),
            "line": words.mode_line(title.name, name),
            "keys": sorted(rules.keys),
            "shapes": rules.shapes,
            "plain": keys.HOLD not in rules.keys,  # so it needs fewer trays and buttons
            "together": rules.for_rooms,
            "daily": rules.is_daily,
            "ranked": rules.is_ranked,
            "timed": rules.is_timed,
            "ranks": rules.ranking.name,
        }
        for name, rules in modes.items()
    }


def game_data(title: Title) -> dict[str, Any]:
    return {
        "game": title.name,
        "gameName": words.game_name(title.name),
        "topLevel": LEVELS[-1],
        "ratingPerLevel": RATING_PER_LEVEL,
        "modes": mode_data(title, title.modes | title.room_modes),
        "formats": words.formats(),
        "goals": dict(title.goals),
        "friendlyFormat": title.friendly_format or next(iter(title.room_modes), None),
        "notation": title.notation and title.notation.name,
        "hasReviews": bool(title.review),
        "invites": query.addresses_for_others(),
    }
