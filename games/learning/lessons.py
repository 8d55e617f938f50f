"""The lessons, which are one TOML file for each title."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from games import catalog
from games.core.exercise import Exercise
from games.core.setup import Goal
from games.learning.tactics import FOLDER

Words = dict[str, str]  # by language


class Task(Struct, forbid_unknown_fields=True):
    """One exercise of a lesson, with its words."""

    text: Words
    position: dict[str, Any]  # practice fields
    goal: Goal


class Lesson(Struct, forbid_unknown_fields=True):
    """A few exercises that teach one thing."""

    id: str
    name: Words
    exercises: list[Task]
    mends: list[str] = []  # the kinds of fault for which a review points to it

    @property
    def tasks(self) -> dict[str, Task]:
        """By id. Progress is stored by these, so a new exercise goes at the end."""
        return {f"{self.id}-{number}": each for number, each in enumerate(self.exercises, 1)}


class _File(Struct, forbid_unknown_fields=True):
    """A title's file."""

    lessons: list[Lesson]


@cache
def lessons(title: str) -> list[Lesson]:
    """In the order in which they are taken."""
    path = FOLDER / f"lessons-{title}.toml"
    return msgspec.toml.decode(path.read_bytes(), type=_File).lessons if path.exists() else []


@cache
def exercises(title: str) -> dict[str, Exercise]:
    """Those of all of its lessons, by id and in order."""
    return {
        exercise_id: catalog.TITLES[title].exercise(task.position, task.goal)
        for lesson in lessons(title)
        for exercise_id, task in lesson.tasks.items()
    }
