"""The big screen."""

from flask import Blueprint, Response

from games import catalog
from games.web.routes.pages import game_data, mode_data, page, room_named

screen = Blueprint("screen", __name__)


@screen.get("/watch")
def watch_busiest() -> Response:
    return _big_screen(game=next(iter(catalog.TITLES)), code="")


@screen.get("/watch/<code>")
def watch(code: str) -> Response:
    room = room_named(code)
    return _big_screen(game=room.settings.title.name, code=room.code)


def _big_screen(game: str, code: str) -> Response:
    """It can show every title, since a room may change its game."""
    data = game_data(catalog.TITLES[game])
    for title in catalog.TITLES.values():
        data["modes"] |= mode_data(title, title.room_modes)
    return page("watch.html", code=code, games=catalog.TITLES, data=data | {"room": code})
