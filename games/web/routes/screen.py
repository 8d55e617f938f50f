"""The big screen."""

from flask import Blueprint, Response

from games.web.routes.pages import check_language, game_data, page, room_named

screen = Blueprint("screen", __name__)
screen.before_request(check_language)


@screen.get("/watch/<code>")
def watch(code: str) -> Response:
    room = room_named(code)
    title = room.settings.title
    return page(
        "watch.html", title=title, code=room.code, data=game_data(title) | {"room": room.code}
    )
