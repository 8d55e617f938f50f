"""The options of a game of 2048."""

from typing import ClassVar

from games.core.setup import Options, Setup
from games.twenty48.rules import SIZES


class Twenty48Setup(Setup, frozen=True):
    """How a match of 2048 begins."""

    size: int | None = None
    board: list[list[int]] | None = None

    choices: ClassVar[frozenset[str]] = Setup.choices | {"board"}

    @classmethod
    def size_implied_by(cls, options: Options) -> int | None:
        rows = options.get("board")
        return len(rows) if isinstance(rows, list) and len(rows) in SIZES else None

    @property
    def board_size(self) -> int | None:
        return self.size

    @property
    def is_dealt_by_seed(self) -> bool:
        return self.board is None
