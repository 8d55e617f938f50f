"""One game of 2048."""

from games.core import keys
from games.core.game import Status
from games.core.rng import Stream
from games.core.setup import SetupError
from games.twenty48 import board
from games.twenty48.dice import Dice
from games.twenty48.history import History
from games.twenty48.rules import DEFAULT_SIZE, SIZES, Rules
from games.twenty48.setup import Twenty48Setup
from games.twenty48.views import Motion, Slid, Twenty48View


class Twenty48:
    """A board, its score and its moves, under one set of rules."""

    wake_at = None

    def __init__(self, rules: Rules, setup: Twenty48Setup) -> None:
        self.rules = rules
        self.size = setup.size or DEFAULT_SIZE
        self.status: Status = "playing"
        self.finished = False
        self.assisted = False
        self.score = 0
        self.moves = 0
        self.last_move = 0
        self._kept_going = setup.goal is not None  # so no tile wins before the goal does
        self._has_new_tiles = setup.has_chance
        self._motion: Motion | None = None
        self._history = History(self.size**2)
        self._dice = Dice(setup.seed)
        if setup.board is not None:
            self.cells = board.from_rows(setup.board)
            if len(setup.board) != self.size:
                raise SetupError(f"size is {self.size}, but board has {len(setup.board)} rows")
            self._end_if_stuck()
        elif self.size in SIZES:
            self.cells = _scatter(rules.scattered, self.size, setup.seed)
            for roll in range(rules.first_tiles):
                self._add_tile(roll)
        else:
            raise SetupError(f"there is no board of size {self.size}")

    @property
    def has_result(self) -> bool:
        return self.status != "playing" or self._kept_going

    @property
    def has_won(self) -> bool:
        return self.status == "won" or self._kept_going

    @property
    def turns(self) -> int:
        return self.moves

    @property
    def progress(self) -> int:
        return 1 << power if (power := max(self.cells)) else 0

    @property
    def holds_progress(self) -> bool:
        return self.moves > 0  # undo leads out of a finished game too

    def wake(self, now: int) -> None:
        """2048 has no timers."""

    def press(self, key: int, now: int) -> bool:
        if key in board.DIRECTIONS:
            return self.status == "playing" and self._move(key)
        if key == keys.UNDO:
            return self._undo()
        return key == keys.ENTER and self._keep_going()

    def end(self, status: Status) -> None:
        self.status = status
        self.finished = True

    def view(self) -> Twenty48View:
        rows = board.to_rows(self.cells, self.size)
        return Twenty48View(self.size, rows, self.moves, self._motion)

    def public_view(self) -> Twenty48View:
        return self.view()

    def outcomes(self) -> dict[int, Slid]:
        return {
            key: Slid(board.to_rows(slide.cells, self.size), slide.slides, list(slide.merged))
            for key in board.DIRECTIONS
            if (slide := board.slide(self.cells, self.size, key, self.rules.merges_chain)).paths
        }

    def _move(self, key: int) -> bool:
        slide = board.slide(self.cells, self.size, key, self.rules.merges_chain)
        if not slide.paths and not (self.rules.blocked_key_adds_tile and 0 in self.cells):
            return False
        self._history.push(self.cells, self.score)
        self.cells = slide.cells
        self.score += sum(slide.made)
        added = None
        if self.rules.winning_tiles[self.size] in slide.made and not self._kept_going:
            self.status = "won"
            self.finished = self.rules.win_ends_game
        if self._has_new_tiles and not self.finished:
            added = self._add_tile(self.rules.first_tiles + self.moves)
            self._end_if_stuck()
        self.moves += 1
        self.last_move = key
        if self.moves == self.rules.most_moves and self.status == "playing":
            self.end("over")
        self._motion = Motion(slide.slides, list(slide.merged), added)
        return True

    def _add_tile(self, roll: int) -> int:
        where, which = self._dice.roll(roll)
        power = 2 if which < self.rules.chance_of_four else 1
        self.cells, square = board.with_tile(self.cells, where, power)
        return square

    def _end_if_stuck(self) -> None:
        if board.is_stuck(self.cells, self.size):
            self.end("won" if self.status == "won" else "over")

    def _undo(self) -> bool:
        if not (self.rules.undo and self.moves):
            return False
        self.cells, self.score = self._history.pop()
        self.moves -= 1
        self.status = "playing"
        self.finished = False
        self.assisted = True
        self._motion = None
        return True

    def _keep_going(self) -> bool:
        if self.status != "won" or self.finished:
            return False
        self.status = "playing"
        self._kept_going = True
        return True


def _scatter(tiles: tuple[int, ...], size: int, seed: str) -> bytes:
    cells = bytes(size**2)
    if tiles:
        squares = Stream(seed, "scatter")
        for tile in tiles:
            cells, _ = board.with_tile(cells, squares.fraction(), tile.bit_length() - 1)
    return cells
