"""How a game describes itself and its modes to the rest of the server."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from games.core.game import Setup, SetupError, View
from games.core.match import AnyMatch


@dataclass(frozen=True, eq=False)
class Mode:
    game: str
    name: str
    start: Callable[[Setup], AnyMatch]  # raises SetupError
    keys: frozenset[int]
    real_time: bool  # its clock runs between keys, so it can be paused
    human_pace: int  # turns a second that no person keeps up
    ranks_by_time: bool = False
    has_attack: bool = False
    round_ms: int | None = None
    shapes: Mapping[str, list[str]] = field(default_factory=dict)  # for drawing previews
    # Stored games name their rules by id. Changed rules need a new revision beside the old one.
    revision: int = 1

    @property
    def rules_id(self) -> str:
        return f"{self.game}/{self.name}@{self.revision}"


@dataclass(frozen=True)
class Variant:
    """A mode at a size. Each has its own saved game, best result and leaderboard."""

    mode: Mode
    size: int | None = None

    @cached_property
    def key(self) -> str:
        return f"{self.mode.game}/{self.mode.name}" + (f"/{self.size}" if self.size else "")

    def beats(self, result: int, best: int) -> bool:
        """A `best` of 0 is none."""
        return result < best or not best if self.mode.ranks_by_time else result > best


@dataclass(frozen=True, eq=False)
class Title:
    """One game of the hall."""

    name: str
    modes: tuple[Mode, ...]  # for playing alone, the default first
    contest: Mode  # what its rooms play
    fields: frozenset[str]  # of `new`, that this game takes
    empty_view: View  # shown to a player who waits for a round
    sizes: range = range(0)
    default_size: int | None = None
    goals: Mapping[int, int] = field(default_factory=dict)  # what wins, by size

    def variant(self, mode: str | None = None, size: int | None = None) -> Variant:
        """Look up a solo variant. What is not given is the default."""
        by_name = {each.name: each for each in self.modes}
        if mode is not None and mode not in by_name:
            raise SetupError(f"mode must be one of {', '.join(by_name)}")
        if size is not None and not self.sizes:
            raise SetupError(f"{self.name} has no size")
        if size is not None and size not in self.sizes:
            raise SetupError(f"size must be between {self.sizes[0]} and {self.sizes[-1]}")
        return Variant(by_name[mode] if mode else self.modes[0], size or self.default_size)
