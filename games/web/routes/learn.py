"""The routes of lessons, themes and drills."""

from flask import Blueprint, Response

from games import catalog
from games.learning.lessons import lessons
from games.learning.practice import MIRRORED, drills, themes
from games.play.archive import career
from games.play.learning.next_step import Step, next_step
from games.store.reader import Reader
from games.web import answers
from games.web.routes import query
from games.web.routes.pages import page
from games.web.site import i18n, identity, practice
from games.web.site.context import site
from games.web.site.i18n import gettext as _

learn = Blueprint("learn", __name__)


@learn.get("/learn")
def learn_page() -> Response:
    step, language = _next_step(), i18n.language()
    return page(
        "learn.html",
        learners=practice.learners(),
        offered=_offered(),
        step=step,
        step_name=step.name and step.name[language],
        step_url=practice.url_of(step),
    )


@learn.get("/api/lessons")
def list_lessons() -> Response:
    return _offered().sent()


def _next_step() -> Step:
    hall, player = site().hall, identity.visitor()
    hall.services.job_queue.warm_up(next(iter(catalog.TITLES)))  # a drill waits for a worker
    hall.flush_player(player)
    played, habits = query.stored(_lately)
    learners = practice.learners()
    game = max(learners, key=lambda each: max(played.get(each, 0), learners[each].last_try_at()))
    return next_step(learners, game, habits.get(game))


def _lately(reader: Reader, player: str) -> tuple[dict[str, int], dict[str, str | None]]:
    """When the newest game was played, and what the reviews have named. Both are by title."""
    coached = (career.coaching_of(reader, player, title) for title in catalog.TITLES)
    played = {each.title: each.at or 0 for each in reader.history.page(player, None, 1)}
    return played, {each.title: each.habit for each in coached if each}


def _offered() -> answers.Lessons:
    language, found = i18n.language(), answers.Lessons([], [], [])
    for title, learner in practice.learners().items():
        for lesson in lessons(title):
            exercises = [
                answers.LessonExercise(key, learner.has_solved(key), task.text[language])
                for key, task in lesson.tasks.items()
            ]
            found.lessons.append(answers.Lesson(lesson.id, title, lesson.name[language], exercises))
        found.themes += [
            answers.Theme(k, title, v.name[language]) for k, v in themes(title).items()
        ]
        for key, drill in drills(title).items():
            name, original = drill.name[language], None
            if key.endswith(MIRRORED):
                name, original = (
                    _("%(name)s, mirrored") % {"name": name},
                    key.removesuffix(MIRRORED),
                )
            found.drills.append(answers.Drill(key, title, name, drill.text[language], original))
    return found
