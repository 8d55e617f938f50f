"""The themes of tactics, and the drills. They are one TOML file for each title."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from games import catalog
from games.core.exercise import Drill
from games.core.setup import Goal
from games.learning.lessons import Words
from games.learning.tactics import FOLDER

MIRRORED = "-mirrored"  # after a drill's id
_MIRROR_IMAGES = str.maketrans("JLSZ", "LJZS")


class Theme(Struct, forbid_unknown_fields=True):
    """One thing to work on."""

    id: str
    name: Words
    mends: list[str] = []  # the kinds of fault for which a review points to it


class NamedDrill(Theme, kw_only=True):
    """A drill, with its words."""

    text: Words
    goal: Goal
    position: dict[str, Any] = {}  # practice fields
    bags: tuple[str, ...] = ()
    has_mirror: bool = False

    def drill(self, title: str) -> Drill:
        return Drill(catalog.TITLES[title].exercise(self.position, self.goal), self.bags)

    def mirrored(self) -> "NamedDrill":
        position = self.position | {"board": _mirrored(self.position.get("board", []))}
        goal = replace(self.goal, outline=tuple(_mirrored([*self.goal.outline])))
        return replace(self, id=self.id + MIRRORED, position=position, goal=goal, mends=[])


class _File(Struct, forbid_unknown_fields=True):
    """A title's file."""

    themes: list[Theme] = []
    drills: list[NamedDrill] = []


def themes(title: str) -> dict[str, Theme]:
    return {each.id: each for each in _file(title).themes}


@cache
def drills(title: str) -> dict[str, NamedDrill]:
    """By id. A mirror image follows its drill."""
    both = ([each, each.mirrored()] if each.has_mirror else [each] for each in _file(title).drills)
    return {each.id: each for pair in both for each in pair}


@cache
def _file(title: str) -> _File:
    path = FOLDER / f"practice-{title}.toml"
    return msgspec.toml.decode(path.read_bytes(), type=_File) if path.exists() else _File()


def _mirrored(rows: list[str]) -> list[str]:
    return [row[::-1].translate(_MIRROR_IMAGES) for row in rows]
