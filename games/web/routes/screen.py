"""The big screen."""

from flask import Blueprint, Response

from games import catalog
from games.web.routes.pages import game_data, mode_data, page, room_named
from games.web.site import identity

screen = Blueprint("screen", __name__)


@screen.get("/watch")
def watch_busiest() -> Response:
    return _big_screen(game=next(iter(catalog.TITLES)), code="")


@screen.get("/watch/<code>")
def watch(code: str) -> Response:
    room = room_named(code)
    members, viewer = room.members, identity.visitor().id
    hosts = (members.host, members.rightful_host) if members.people else ()  # one may be away
    own = next((each for each in hosts if each and each.player == viewer), None)
    hosting = {"isSittingOut": own.sitting_out} if own else None
    return _big_screen(room.settings.title.name, room.code, hosting)


def _big_screen(game: str, code: str, hosting: dict[str, bool] | None = None) -> Response:
    """It can show every title, since a room may change its game. Its host gets their tools."""
    data = game_data(catalog.TITLES[game])
    for title in catalog.TITLES.values():
        data["modes"] |= mode_data(title, title.room_modes)
    data |= {"room": code, "hosting": hosting}
    return page("watch.html", code=code, games=catalog.TITLES, data=data)
