"""The application factory."""

from functools import cache

import msgspec
from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestTimeout, ServiceUnavailable, TooManyRequests
from werkzeug.routing import BaseConverter

from games import catalog
from games.play.runtime.saver import NotSavedError
from games.play.runtime.slots import AbandonedError
from games.web.answers import Problem
from games.web.routes.api import api
from games.web.routes.devices import devices
from games.web.routes.duels import duels
from games.web.routes.entrance import (
    check_member,
    entrance,
    mend_link,
    needs_password,
    renew_membership,
)
from games.web.routes.learn import learn
from games.web.routes.me import me
from games.web.routes.owner import is_owner, owner
from games.web.routes.pages import pages, play_url
from games.web.routes.positions import positions
from games.web.routes.replays import replays
from games.web.routes.scores import scores
from games.web.routes.screen import screen
from games.web.routes.sockets import sockets
from games.web.site import guards, i18n, identity, words
from games.web.site.assets import Assets, compress, find_folder
from games.web.site.context import Site, site
from games.web.site.i18n import gettext as _
from games.web.site.password import TooManyGuessesError
from games.web.transport import channel

BLUEPRINTS = (
    entrance,
    pages,
    screen,
    scores,
    learn,
    positions,
    duels,
    me,
    devices,
    owner,
    api,
    replays,
    sockets,
)


class _TitleConverter(BaseConverter):
    """Matches a title's name in a route."""

    regex = f"(?:{'|'.join(catalog.TITLES)})"


def create_app(shared: Site) -> Flask:
    app = Flask("tilehall", static_folder=None, template_folder=find_folder("templates"))
    app.request_class = guards.LanRequest
    app.url_map.strict_slashes = False
    assets = Assets(find_folder("static"))
    app.config.update(DEBUG=False, ASSETS=assets.version, SOCK_SERVER_OPTIONS=channel.OPTIONS)
    app.extensions["tilehall"] = shared

    app.url_map.converters["title"] = _TitleConverter
    app.add_url_rule("/static/<version>/<path:name>", "static", assets.serve)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.before_request(mend_link)
    app.before_request(check_member)
    app.before_request(guards.check_origin)
    app.before_request(guards.check_upgrade)
    app.before_request(identity.check_choices)
    app.after_request(guards.add_security_headers)
    app.after_request(renew_membership)
    app.after_request(identity.renew_cookies)
    app.after_request(compress)
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(NotSavedError, _cannot_save)
    app.register_error_handler(TooManyGuessesError, _too_many_guesses)
    app.register_error_handler(AbandonedError, lambda error: _explain(RequestTimeout()))
    if public_url := shared.addresses.public_url:
        app.wsgi_app = guards.mount_at(public_url, app.wsgi_app)  # type: ignore[method-assign,assignment]
    _prepare_templates(app, assets)
    return app


def _prepare_templates(app: Flask, assets: Assets) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(i18n.gettext, None, newstyle=True)  # type: ignore[attr-defined]
    jinja.filters.update(number=words.number, day=words.day, moment=words.moment, month=words.month)
    jinja.filters["plain"] = msgspec.to_builtins
    jinja.globals.update(
        can_save=lambda: site().hall.saver.healthy,
        asset=assets.url,
        own_name=lambda: site().name,
        is_owner=is_owner,
        is_private=lambda: bool(site().password),
        game_name=words.game_name,
        mode_name=words.mode_name,
        mode_line=words.mode_line,
        play_url=play_url,
        i18n=i18n,
        N_=i18n.N_,
        modules=cache(assets.modules),
        titles=catalog.TITLES,
        visitor=identity.visitor,
        local=identity.local,
        people=identity.people,
    )
    for name in jinja.list_templates(extensions=["html"]):
        jinja.get_template(name)  # compiling one later would hold up the games


def _cannot_save(error: NotSavedError) -> Response:
    return _explain(ServiceUnavailable(_("The server cannot save just now. Try again later.")))


def _too_many_guesses(error: TooManyGuessesError) -> Response:
    return _explain(TooManyRequests(_("Too many wrong passwords. Wait a moment, and try again.")))


def _explain(error: HTTPException) -> Response:
    """JSON for programs, and a page for people."""
    if request.path.startswith(("/api/", "/ws/")):
        body: Response | str = Problem(error.description or "").sent()
    elif needs_password():
        body = render_template("enter.html", error=error)
    else:
        is_generic = error.description == type(error).description
        body = render_template("error.html", error=error, is_generic=is_generic)
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return make_response(body, error.code or 500, headers)
