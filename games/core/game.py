"""What one player's game is: it takes keys and times, and gives views."""

from collections.abc import Mapping
from typing import Literal, Protocol

from msgspec import Struct

Status = Literal["ready", "playing", "won", "over"]


class View(Struct, gc=False):
    """What can be seen of a game. Each title has its own, whose fields are in the protocol."""


class Game(Protocol):
    """One player's board and its rules. Times are whole milliseconds of play."""

    status: Status
    finished: bool
    score: int
    assisted: bool  # by undo, which ends any claim to a ranking

    @property
    def has_result(self) -> bool:
        """Whether the game, left as it is, has earned a place on a leaderboard."""

    @property
    def has_won(self) -> bool:
        """Whether the goal was reached, even if play went on past it."""

    @property
    def turns(self) -> int:
        """Moves made, or pieces placed."""

    @property
    def progress(self) -> int:
        """How far it has come, apart from its score: the top tile, or the lines cleared."""

    @property
    def last_move(self) -> int:
        """A number for what the last turn did, which is the same by whatever keys."""

    @property
    def holds_progress(self) -> bool:
        """Whether replacing the game would take away something that could be played on."""

    @property
    def wake_at(self) -> int | None:
        """When the next timer is due."""

    def wake(self, now: int) -> None:
        """Run the timer that is due at `now`."""

    def press(self, key: int, now: int) -> bool:
        """Apply a key as it is logged, and say whether it changed anything."""

    def end(self, status: Status) -> None:
        """Finish for good."""

    def view(self) -> View:
        """What the player sees."""

    def outcomes(self) -> Mapping[int, View]:
        """What each key would show at once, for those where that gives nothing hidden away."""

    def public_view(self) -> View:
        """The part of the view that rivals and watchers see."""
