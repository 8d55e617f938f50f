"""The stock of tactics, which `training/mine_tactics.py` writes."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from games import catalog
from games.core.exercise import Exercise
from games.core.setup import Goal

FOLDER = Path(__file__).with_name("data")


class Tactic(Struct, array_like=True, gc=False):
    """One line of a title's file."""

    id: str
    estimate: int  # the rating that it starts from
    theme: str
    goal: Goal
    options: dict[str, Any]
    solution: list[int]  # keys, as the proof that it has one

    def exercise(self, title: str) -> Exercise:
        return catalog.TITLES[title].exercise(self.options, self.goal)


def path_of(title: str) -> Path:
    return FOLDER / f"tactics-{title}.jsonl"


@cache
def tactics(title: str) -> dict[str, Tactic]:
    """By id."""
    path = path_of(title)
    lines = msgspec.json.Decoder(Tactic).decode_lines(path.read_bytes()) if path.exists() else []
    return {each.id: each for each in lines}
