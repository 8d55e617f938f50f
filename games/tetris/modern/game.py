"""Modern Tetris: kicks, hold, lock delay, levels, T-spins and garbage."""

from typing import ClassVar

from msgspec import UNSET

from games.core import keys
from games.core.setup import SetupError
from games.tetris.finesse import Finesse, Turn
from games.tetris.game import Actions, Tetris
from games.tetris.modern.garbage import Garbage
from games.tetris.modern.rules import Rules
from games.tetris.modern.scoring import Clear, Streak
from games.tetris.modern.turn_state import Timing, TurnState
from games.tetris.pieces import KINDS, MODERN_SHAPES, Piece, turns_of
from games.tetris.queue import BagQueue
from games.tetris.rotation import HALF, SRS, judge_spin, turn_modern
from games.tetris.setup import TetrisSetup
from games.tetris.views import Dealt, ModernCleared, ModernPublicView, ModernView, Placement
from games.tetris.well import WIDTH, Well

HIDDEN_ROWS = 20
STEERING_MS = 500  # that a person needs to take a piece to a wall and turn it
SKY_ROWS = 2  # the hidden rows in which pieces appear
_TURNS = turns_of(MODERN_SHAPES)
_TURN_KEYS = {keys.UP: 1, keys.ANTICLOCKWISE: -1, keys.HALF_TURN: HALF}


def spawned(kind: str) -> Piece:
    """A piece as it appears, before its first step down."""
    column = (WIDTH - len(MODERN_SHAPES[kind])) // 2
    return Piece(kind, kind, _TURNS[kind], 0, HIDDEN_ROWS - SKY_ROWS, column)


def _quarter_turn(direction: int) -> Turn:
    def turn(well: Well, piece: Piece) -> Piece | None:
        turned = turn_modern(well, piece, direction, SRS)
        return turned[0] if turned else None

    return turn


class ModernTetris(Tetris):
    """One game by the modern rules."""

    queue_type: ClassVar[type[BagQueue]] = BagQueue
    visible_rows = 20
    hidden_rows = HIDDEN_ROWS
    finesse = Finesse(
        visible_rows + hidden_rows,
        spawned,
        {keys.UP: _quarter_turn(1), keys.ANTICLOCKWISE: _quarter_turn(-1)},
    )
    actions: ClassVar[Actions] = Tetris.actions | {
        keys.UP: lambda game: game.rotate(1),
        keys.CLOCKWISE: lambda game: game.rotate(1),
        keys.ANTICLOCKWISE: lambda game: game.rotate(-1),
        keys.HALF_TURN: lambda game: game.rotate(HALF),
        keys.DOWN: lambda game: game.soft_drop(1),
        keys.PAGE_DOWN: lambda game: game.soft_drop(len(game.well.rows)),
        keys.HOLD: lambda game: game.hold(),
    }

    def __init__(self, rules: Rules, setup: TetrisSetup, garbage: Garbage | None = None) -> None:
        super().__init__(setup, self.queue_type(setup), rules.keys)
        self.rules = rules
        self.level = rules.first_level
        self.round_ends_at = rules.round_ms
        self.garbage = garbage or Garbage()
        self._streak = Streak()
        self.last_scored = Clear(0, None)
        if setup.hold not in ("", *KINDS):
            raise SetupError(f"hold must be one of the letters {KINDS}")
        self._held = Dealt(setup.hold, setup.hold) if setup.hold else None
        self._may_hold = True
        self._may_drop_at = 0
        # The falling piece's own state.
        self._gap = 0  # rows free below it; none means that it rests
        self._timer_from = 0  # the lock timer while it rests, else the fall timer
        self._lowest = 0
        self._has_rested = False
        self._resets = 0
        self._kick: int | None = None

    @property
    def has_result(self) -> bool:
        return self.status == "won" if self.rules.is_race else self.finished

    def public_view(self) -> ModernPublicView:
        board = self.well.rows[self.hidden_rows :]
        return ModernPublicView(board, self._falling(), self.lines, len(self.garbage.waiting))

    def view(self) -> ModernView:
        falling, rows, rim = self._falling(), self.well.rows, self.hidden_rows
        return ModernView(
            board=rows[rim:],
            piece=falling,
            lines=self.lines,
            next=self.queue.preview,
            pieces=self.pieces,
            clear=self._last_clear,
            garbage=len(self.garbage.waiting),
            ghost=self.piece.cells(self._gap - rim) if falling else [],
            above=rows[rim - SKY_ROWS : rim],
            hold=self._held,
            can_hold=self._may_hold,
            level=self.level,
            goal_lines=self.rules.goal_lines,
            goal_ms=self.round_ends_at or (self.rules.goal_ms if self._timed else None),
            combo=max(self._streak.clears_in_a_row - 1, 0),
            back_to_backs=max(self._streak.difficult_in_a_row - 1, 0),
            later=self.queue.later or UNSET,
        )

    @property
    def can_hold(self) -> bool:
        return self._may_hold

    def turn_state(self, now: int) -> TurnState:
        return TurnState(
            held=self._held.kind if self._held else None,
            can_hold=self._may_hold,
            garbage=len(self.garbage.waiting),
            clears_in_a_row=self._streak.clears_in_a_row,
            back_to_back=self._streak.difficult_in_a_row > 0,
            spin=judge_spin(self.well, self.piece, self._kick),
            timing=self._timing(now) if self._timed else None,
        )

    def rotate(self, direction: int) -> bool:
        turned = turn_modern(self.well, self.piece, direction, self.rules.kicks)
        if turned:
            self._steer(*turned)
        return turned is not None

    def soft_drop(self, rows: int) -> bool:
        rows = min(rows, self._gap)
        if rows:
            self.score += rows
            self._fall(rows)
        return rows > 0

    def hard_drop(self) -> bool:
        if self._now < self._may_drop_at:
            return False
        if self._gap:
            self.score += 2 * self._gap
            self.piece = self.piece.moved(down=self._gap)
            self._kick = None
        self._lock()
        return True

    def hold(self) -> bool:
        if not self._may_hold:
            return False
        swapped = self._held or self.queue.take()
        self._held = Dealt(self.piece.kind, self.piece.color)
        self._may_hold = False
        self._spawn(swapped)
        return True

    def _add_outcomes(self, found: dict[int, Placement]) -> None:
        piece, kicks, rim = self.piece, self.rules.kicks, self.hidden_rows
        for key, direction in _TURN_KEYS.items():
            if key in self._keys and (turned := turn_modern(self.well, piece, direction, kicks)):
                found[key] = self._placement(turned[0])
        ghost = piece.cells(self._gap - rim)
        if self._gap:
            found[keys.DOWN] = Placement(piece.cells(1 - rim), ghost)
            found[keys.PAGE_DOWN] = Placement(ghost, ghost)
        if self._now >= self._may_drop_at:
            found[keys.SPACE] = Placement(ghost, ghost)

    def _placement(self, piece: Piece) -> Placement:
        rim = self.hidden_rows
        return Placement(piece.cells(-rim), piece.cells(self.well.drop_distance(piece) - rim))

    def _spawn(self, dealt: Dealt) -> None:
        self.piece = spawned(dealt.kind)
        if not self.well.fits(self.piece):
            self._top_out()
            return
        self._lowest = 0
        self._gap = self.well.drop_distance(self.piece)
        self._fall(min(1, self._gap))

    def _steer(self, piece: Piece, kick: int | None = None) -> None:
        was_resting = not self._gap
        self.piece = piece
        self._kick = kick
        self._gap = self.well.drop_distance(piece)
        if self._has_rested:
            self._resets += 1
        if was_resting or not self._gap:
            self._timer_from = self._now
        self._settle()

    def _fall(self, rows: int) -> None:
        self.piece = self.piece.moved(down=rows)
        self._kick = None
        self._gap -= rows
        self._timer_from = self._now
        self._settle()

    def _settle(self) -> None:
        """A new depth earns fresh lock resets; a piece that has used them up locks as it rests."""
        if self.piece.bottom > self._lowest:
            self._lowest = self.piece.bottom
            self._resets = 0
            self._has_rested = False
        if not self._gap:
            self._has_rested = True
            if self._resets > self.rules.lock_resets and self._timed:
                self._lock()

    def _next_timer(self) -> int:
        rules = self.rules
        due = self._timer_from + (
            rules.gravity(self.level)[0] if self._gap else rules.lock_delay_ms
        )
        due = max(due, self._now)  # a new level can make a step overdue
        return min(due, rules.goal_ms or due, self._level_up_at() or due)

    def _timing(self, now: int) -> Timing:
        rules, level_up_at = self.rules, self._level_up_at()
        return Timing(
            gravity=rules.gravity(self.level),
            next_gravity=rules.gravity(self.level + 1),
            level_up_at=level_up_at - now if level_up_at else None,
            timer_from=self._timer_from - now,
            may_drop_at=max(self._may_drop_at - now, 0),
            lock_delay_ms=rules.lock_delay_ms,
            lock_resets=rules.lock_resets,
            resets_used=self._resets,
            lowest_row=self._lowest,
        )

    def _fall_while_steering(self) -> int:
        step_ms, rows = self.rules.gravity(self.level)
        return STEERING_MS * rows // step_ms if self._timed else 0

    def _level_up_at(self) -> int | None:
        period = self.rules.ms_per_level
        return period * self.level if period and self.level < self.rules.top_level else None

    def _run_timer(self) -> None:
        if self._now == self.rules.goal_ms:
            self.end("won")
        elif self._now == self._level_up_at():
            self.level += 1
        elif self._gap:
            self._fall(min(self.rules.gravity(self.level)[1], self._gap))
        else:
            self._may_drop_at = self._now + self.rules.drop_guard_ms
            self._lock()

    def _lock(self) -> None:
        spin = judge_spin(self.well, self.piece, self._kick)
        survives = self.piece.bottom >= self.hidden_rows
        rows = self._fix_piece(spin)
        clear = self.last_scored = self._streak.judge(len(rows), spin, self.well.is_empty)
        self.score += self.rules.scoring.points(clear, self.level)
        if rows or spin:
            self._last_clear = ModernCleared(
                self.pieces, rows, spin, clear.back_to_back, clear.combo, clear.perfect
            )
        if self.rules.lines_per_level:
            self.level = self.rules.first_level + self.lines // self.rules.lines_per_level
        if rows:
            attack = self.rules.scoring.attack(clear)
            self.tally.attack += attack
            self.garbage.attack(attack)
        if not self._raise_garbage(has_cleared=bool(rows)):
            survives = False

        if self.rules.goal_lines and self.lines >= self.rules.goal_lines:
            self.end("won")
        elif survives:
            self._may_hold = True
            self._spawn_next()
        else:
            self._top_out()

    def _spawn_next(self) -> None:
        self._spawn(self.queue.take())

    def _raise_garbage(self, has_cleared: bool) -> bool:
        """Returns False if that pushed a cell out of the well."""
        return has_cleared or self.garbage.enter(self.well, self.rules.garbage_per_lock)

    def _top_out(self) -> None:
        self.end("over")
