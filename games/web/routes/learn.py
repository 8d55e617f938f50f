"""The routes of lessons, and of positions that players set up."""

from typing import Any

from flask import Blueprint, Response
from msgspec import Struct

from games import catalog
from games.core.setup import SetupError
from games.learning.lessons import lessons
from games.play.learning.learner import Learner
from games.web import answers
from games.web.routes import query
from games.web.routes.pages import game_data, page
from games.web.site import i18n, identity, words
from games.web.site.context import site

learn = Blueprint("learn", __name__)


class _Draft(Struct, forbid_unknown_fields=True):
    """A position as it was painted, or as it was pasted."""

    options: dict[str, Any] = {}
    text: str | None = None


@learn.get("/learn")
def learn_page() -> Response:
    learners = {title: _learner(title) for title in catalog.TITLES}
    return page("learn.html", learners=learners, lessons=_lessons())


@learn.get("/api/lessons")
def list_lessons() -> Response:
    return answers.Lessons(_lessons()).sent()


@learn.get("/position/<title:game>")
def editor(game: str) -> Response:
    title = catalog.TITLES[game]
    data = game_data(title) | {"position": query.asked_position(title)}
    return page("position.html", title=title, data=data)


@learn.post("/api/positions/<title:game>")
def check_position(game: str) -> Response:
    """It stores nothing, since a link holds the whole position."""
    title, draft = catalog.TITLES[game], query.body(_Draft)
    try:
        options, text = catalog.checked_position(
            title, draft.options if draft.text is None else draft.text
        )
    except SetupError as error:
        return answers.Problem(words.position_problem(error), error.code).sent(400)
    return answers.Position(dict(options), text).sent()


def _learner(title: str) -> Learner:
    return Learner(site().hall.services, identity.visitor(), title)


def _lessons() -> list[answers.Lesson]:
    language, found = i18n.language(), []
    for title in catalog.TITLES:
        is_done = _learner(title).has_solved
        for lesson in lessons(title):
            tasks = lesson.tasks.items()
            exercises = [answers.LessonExercise(k, is_done(k), v.text[language]) for k, v in tasks]
            found.append(answers.Lesson(lesson.id, title, lesson.name[language], exercises))
    return found
