"""What a player should practise: against each kind of fault, and next of all."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from games.learning import practice
from games.learning.lessons import Lesson, Words, lessons
from games.play.learning.learner import Learner


class Step(NamedTuple):
    """Something to open."""

    game: str
    kind: Literal["lesson", "theme", "drill", "mistakes", "tactics"]
    id: str = ""  # for a lesson, that of its first exercise that is not done
    name: Words | None = None
    is_advised: bool = False  # by the reviews


def remedies(learners: Mapping[str, Learner]) -> dict[str, Step]:
    """For each kind of fault: its lesson until that is done, and then its theme or drill."""
    found: dict[str, Step] = {}
    for game, learner in learners.items():
        steps: list[tuple[list[str], Step | None]] = [
            *((e.mends, Step(game, "theme", e.id, e.name)) for e in practice.themes(game).values()),
            *((e.mends, Step(game, "drill", e.id, e.name)) for e in practice.drills(game).values()),
            *((each.mends, _rest_of(each, game, learner)) for each in lessons(game)),
        ]
        found |= {reason: step for reasons, step in steps if step for reason in reasons}
    return found


def next_step(learners: Mapping[str, Learner], game: str, habit: str | None) -> Step:
    """`game` is the one that they played last, and `habit` what its reviews have named."""
    if due := next((each for each in (game, *learners) if learners[each].due_mistakes()), None):
        return Step(due, "mistakes")
    if remedy := remedies(learners).get(habit or ""):
        return remedy._replace(is_advised=True)
    left = (_rest_of(each, game, learners[game]) for each in lessons(game))
    return next(filter(None, left), Step(game, "tactics"))


def _rest_of(lesson: Lesson, game: str, learner: Learner) -> Step | None:
    left = (each for each in lesson.tasks if not learner.has_solved(each))
    return next((Step(game, "lesson", each, lesson.name) for each in left), None)
