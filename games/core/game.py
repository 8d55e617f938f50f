"""What a game is: it takes keys and times, and gives views."""

from typing import Any, Literal, Protocol

from msgspec import Struct

Status = Literal["ready", "playing", "won", "over"]
View = dict[str, Any]
Position = list[list[int] | str]

MAX_ATTACK_PERCENT = 200


class SetupError(ValueError):
    """A game cannot start this way. The text names the cause."""


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Everything that decides a match except its inputs. Stored in databases and replay files."""

    rules: str
    seed: str
    practice: bool = False
    size: int | None = None
    board: Position | None = None
    queue: str = ""
    gravity: bool = True
    seats: int = 1
    attack: tuple[int, ...] = ()  # percent, by seat

    @property
    def is_practice(self) -> bool:
        """The flag marks a chosen seed. The other choices speak for themselves."""
        return self.practice or self.board is not None or bool(self.queue) or not self.gravity


class Game(Protocol):
    """One player's board. Times are whole milliseconds of play."""

    status: Status
    finished: bool
    score: int
    assisted: bool  # by undo, which ends any claim to a ranking

    @property
    def has_result(self) -> bool:
        """Whether the game, left as it is, has earned a place on a leaderboard."""

    @property
    def turns(self) -> int:
        """Moves made, or pieces placed."""

    @property
    def holds_progress(self) -> bool:
        """Whether replacing the game would take away something that could be played on."""

    @property
    def wake_at(self) -> int | None:
        """When the next timer is due."""

    def wake(self, now: int) -> None:
        """Run the timer that is due at `now`."""

    def press(self, key: int, now: int) -> bool:
        """Apply a key, and say whether it changed anything."""

    def end(self, status: Status) -> None:
        """Finish for good."""

    def view(self) -> View:
        """What the player sees."""

    def glance(self) -> View:
        """The part of the view that rivals and watchers see."""
