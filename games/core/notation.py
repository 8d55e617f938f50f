"""How a title writes a position as a short text, which a link can hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from games.core.exercise import Drill
from games.core.recording import Checkpoint
from games.core.setup import Options


class Page(Struct):
    """One page of a guide, as its author drew it."""

    text: str  # of the whole guide
    number: int
    count: int
    breaks_off: bool  # after its last whole page
    board: list[str]
    kind: str  # of the piece in play, if any
    cells: list[tuple[int, int]]
    comment: str
    has_task: bool


@dataclass(frozen=True)
class Guides:
    """What a notation with pages adds. Those count from 1."""

    page: Callable[[str, int], Page]
    task: Callable[[str, int], str]  # what a page asks to build, as a text of its own
    drill: Callable[[str], Drill]  # from such a text


@dataclass(frozen=True)
class Notation:
    """One way to write positions. Its functions raise `SetupError` for what it cannot take."""

    name: str  # of the link's parameter
    mode: str  # in which a position is played, with undo
    read: Callable[[str, int], Options]  # gives the practice fields of a page
    write: Callable[[Any], str]  # takes its title's setup
    # Takes a game, and an iterable that plays it on by one key or timer at each step.
    write_game: Callable[[Any, Iterable[object], Checkpoint], str] | None = None
    guides: Guides | None = None
