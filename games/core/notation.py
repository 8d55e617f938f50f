"""How a title writes a position as a short text, which a link can hold."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from games.core.recording import Checkpoint
from games.core.setup import Options


@dataclass(frozen=True)
class Notation:
    """One way to write positions. Its functions raise `SetupError` for what it cannot take."""

    name: str  # of the link's parameter
    mode: str  # in which a position is played, with undo
    read: Callable[[str], Options]  # gives practice fields
    write: Callable[[Any], str]  # takes its title's setup
    # Takes a game, and an iterable that plays it on by one key or timer at each step.
    write_game: Callable[[Any, Iterable[object], Checkpoint], str] | None = None
