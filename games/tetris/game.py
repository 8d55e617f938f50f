"""What classic and modern Tetris share: a well, a falling piece and a queue."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar

from games.core import keys
from games.core.game import Status
from games.tetris.finesse import STEERING_KEYS, Finesse
from games.tetris.pieces import Piece, move_number
from games.tetris.queue import Queue
from games.tetris.setup import TetrisSetup
from games.tetris.tally import Lock, Tally
from games.tetris.views import (
    Cleared,
    Dealt,
    Falling,
    Placement,
    Spin,
    TetrisPublicView,
    TetrisView,
)
from games.tetris.well import WIDTH, Well

# What a key does to a game. It returns whether anything changed.
Actions = dict[int, Callable[[Any], bool]]


class Tetris(ABC):
    """One game of Tetris, as far as the classic and the modern rules agree."""

    visible_rows: ClassVar[int]
    hidden_rows: ClassVar[int]
    finesse: ClassVar[Finesse]
    actions: ClassVar[Actions] = {
        keys.ENTER: lambda game: False,  # only starts a game
        keys.LEFT: lambda game: game.shift(-1),
        keys.RIGHT: lambda game: game.shift(1),
        keys.HOME: lambda game: game.shift(-1, WIDTH),
        keys.END: lambda game: game.shift(1, WIDTH),
        keys.SPACE: lambda game: game.hard_drop(),
    }
    assisted = False
    piece: Piece  # while `has_piece`

    def __init__(self, setup: TetrisSetup, queue: Queue, keys_in_use: frozenset[int]) -> None:
        self.status: Status = "ready"
        self.finished = False
        self.wake_at: int | None = None
        self.score = 0
        self.lines = 0
        self.pieces = 0
        self.well = Well(self.hidden_rows + self.visible_rows, setup.board)
        self.queue = queue
        self.tally = Tally()
        self.last_lock: Lock | None = None
        self._keys = keys_in_use
        self._timed = setup.gravity
        self._now = 0
        self._last_clear: Cleared | None = None

    @property
    def has_result(self) -> bool:
        return self.finished

    @property
    def has_won(self) -> bool:
        return self.status == "won"

    @property
    def has_piece(self) -> bool:
        return self.status == "playing"

    @property
    def turns(self) -> int:
        return self.pieces

    @property
    def progress(self) -> int:
        return self.lines

    @property
    def last_move(self) -> int:
        return move_number(self.last_lock.piece.cells()) if self.last_lock else 0

    @property
    def holds_progress(self) -> bool:
        return not self.finished and bool(self.pieces or self.score)

    def wake(self, now: int) -> None:
        self._now = now
        self._run_timer()
        self._set_timer()

    def press(self, key: int, now: int) -> bool:
        self._now = now
        if self.status == "ready" and key & keys.KEY_BITS == keys.ENTER:
            self.status = "playing"
            self._spawn(self.queue.take())
        elif not (self.has_piece and self._act(key)):
            return False
        self._set_timer()
        return True

    def end(self, status: Status) -> None:
        self.status = status
        self.finished = True
        self.wake_at = None

    def public_view(self) -> TetrisPublicView:
        return TetrisPublicView(self.well.rows[self.hidden_rows :], self._falling(), self.lines)

    def view(self) -> TetrisView:
        board, preview = self.well.rows[self.hidden_rows :], self.queue.preview
        return TetrisView(
            board, self._falling(), self.lines, preview, self.pieces, self._last_clear
        )

    def outcomes(self) -> dict[int, Placement]:
        found: dict[int, Placement] = {}
        if self.has_piece:
            for step, wall, direction in ((keys.LEFT, keys.HOME, -1), (keys.RIGHT, keys.END, 1)):
                if self.well.fits(next_to := self.piece.moved(0, direction)):
                    found[step] = self._placement(next_to)
                    found[wall] = self._placement(self.well.slid(next_to, direction, WIDTH))
            self._add_outcomes(found)
        return found

    def shift(self, direction: int, columns: int = 1) -> bool:
        piece = self.well.slid(self.piece, direction, columns)
        if piece is self.piece:
            return False
        self._steer(piece)
        return True

    def _act(self, logged: int) -> bool:
        key, tally, is_tap = logged & keys.KEY_BITS, self.tally, not logged & keys.REPEATED
        if key not in self._keys:
            return False
        steers = is_tap and key in STEERING_KEYS
        tally.presses += steers  # beforehand, because a shift can lock the piece
        if not self.actions[key](self):
            tally.presses -= steers
            return False
        tally.keys += is_tap
        tally.knows_repeats &= logged != key
        return True

    def _placement(self, piece: Piece) -> Placement:
        return Placement(piece.cells(-self.hidden_rows), [])

    def _falling(self) -> Falling | None:
        if not self.has_piece:
            return None
        return Falling(self.piece.kind, self.piece.color, self.piece.cells(-self.hidden_rows))

    def _set_timer(self) -> None:
        if self._timed and not self.finished:
            self.wake_at = self._next_timer()

    def _fall_while_steering(self) -> int:
        """How many rows a piece falls in the time that a person needs to steer it."""
        return 0

    def _fix_piece(self, spin: Spin = None) -> list[int]:
        """Lock the piece. Returns the rows that it cleared, as numbered on the visible board."""
        shortest = None
        if self.tally.knows_repeats and not spin:
            shortest = self.finesse.shortest(self.well, self.piece, self._fall_while_steering())
        full = self.well.lock(self.piece)
        self.last_lock = Lock(self.piece, spin, len(full), self.tally.presses, shortest)
        self.tally.add(self.last_lock)
        self.pieces += 1
        self.lines += len(full)
        return [row - self.hidden_rows for row in full]

    @abstractmethod
    def hard_drop(self) -> bool: ...

    @abstractmethod
    def _add_outcomes(self, found: dict[int, Placement]) -> None:
        """Those of turns and drops."""

    @abstractmethod
    def _steer(self, piece: Piece) -> None:
        """The player shifted or turned the piece to here."""

    @abstractmethod
    def _spawn(self, dealt: Dealt) -> None: ...

    @abstractmethod
    def _next_timer(self) -> int: ...

    @abstractmethod
    def _run_timer(self) -> None: ...
