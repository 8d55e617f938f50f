"""The routes of positions that players set up or paste. They store nothing: a link holds it all."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct, to_builtins

from games import catalog
from games.core.notation import Page
from games.core.setup import SetupError
from games.core.title import Title
from games.play.learning.drills import Deal, find_drill, task_id
from games.play.protocol.refusal import Refusal
from games.web import answers
from games.web.routes import query
from games.web.routes.pages import game_data, page
from games.web.site import identity, words
from games.web.site.context import site

positions = Blueprint("positions", __name__)


class _Draft(Struct, forbid_unknown_fields=True):
    """A position as it was painted, or as it was pasted."""

    options: dict[str, Any] = {}
    text: str | None = None
    page: int = 1


@positions.errorhandler(SetupError)
def explain(error: SetupError) -> Response:
    return answers.Problem(words.position_problem(error), error.code).sent(400)


@positions.get("/position/<title:game>")
def editor(game: str) -> Response:
    title = catalog.TITLES[game]
    data = game_data(title) | {"position": query.asked_position(title)}
    data["guide"] = to_builtins(_page_of(title, query.asked_text(title), query.asked_page()))
    return page("position.html", title=title, data=data)


@positions.post("/api/positions/<title:game>")
def check(game: str) -> Response:
    title, draft = catalog.TITLES[game], query.body(_Draft)
    position = draft.options if draft.text is None else draft.text
    options, text = catalog.checked_position(title, position, draft.page)
    return answers.Position(dict(options), text, _page_of(title, draft.text, draft.page)).sent()


@positions.post("/api/tasks/<title:game>")
def check_task(game: str) -> Response:
    """So that a page which cannot be built is said to be so where it is being read."""
    title, draft, requester = catalog.TITLES[game], query.body(_Draft), identity.requester()
    try:
        exercise_id = task_id(title, draft.text or "", draft.page)
        drill = find_drill(title, exercise_id)
        assert drill
        Deal(site().hall.services, exercise_id, drill, requester.id).wait(requester)
    except Refusal as refusal:
        raise SetupError(str(refusal), refusal.code) from None
    return answers.Task(exercise_id).sent()


def _page_of(title: Title, text: str | None, number: int) -> Page | None:
    guides = title.notation and title.notation.guides
    return guides.page(text, number) if guides and text is not None else None
