"""Modern Tetris: kicks, hold, lock delay, levels, T-spins and garbage."""

from typing import ClassVar

from games.core import keys
from games.core.game import Setup, View
from games.tetris.game import Actions, Tetris
from games.tetris.garbage import Garbage
from games.tetris.pieces import MODERN_SHAPES, Piece, turns_of
from games.tetris.queue import BagQueue, Dealt
from games.tetris.rotation import judge_spin, turn_modern
from games.tetris.rules import DROP_GUARD_MS, LOCK_DELAY_MS, LOCK_RESETS, TOP_LEVEL, Rules, gravity
from games.tetris.scoring import Streak
from games.tetris.well import WIDTH

SKY_ROWS = 2  # the hidden rows in which pieces appear
_TURNS = turns_of(MODERN_SHAPES)


class ModernTetris(Tetris):
    visible_rows = 20
    hidden_rows = 20
    actions: ClassVar[Actions] = Tetris.actions | {
        keys.UP: lambda game: game.rotate(1),
        keys.CLOCKWISE: lambda game: game.rotate(1),
        keys.ANTICLOCKWISE: lambda game: game.rotate(-1),
        keys.DOWN: lambda game: game.soft_drop(1),
        keys.PAGE_DOWN: lambda game: game.soft_drop(len(game.well.rows)),
        keys.HOLD: lambda game: game.hold(),
    }

    def __init__(self, rules: Rules, setup: Setup, attack_percent: int = 100) -> None:
        super().__init__(setup, BagQueue(setup))
        self.rules = rules
        self.level = 1
        self.garbage = Garbage(attack_percent)
        self._streak = Streak()
        self._held: Dealt | None = None
        self._may_hold = True
        self._may_drop_at = 0
        # The falling piece's own state.
        self._room = 0  # rows free below it; none means that it rests
        self._timer_from = 0  # the lock timer while it rests, else the fall timer
        self._lowest = 0
        self._has_rested = False
        self._resets = 0
        self._kick: int | None = None

    @property
    def has_result(self) -> bool:
        return self.status == "won" if self.rules.ranks_by_time else self.finished

    def glance(self) -> View:
        view = super().glance()
        view["garbage"] = len(self.garbage.waiting)
        return view

    def view(self) -> View:
        view = super().view()
        playing = self.status == "playing"
        view["ghost"] = self.piece.cells(self._room - self.hidden_rows) if playing else []
        view["above"] = self.well.rows[self.hidden_rows - SKY_ROWS : self.hidden_rows]
        view["hold"] = self._held
        view["can_hold"] = self._may_hold
        view["level"] = self.level
        view["goal_lines"] = self.rules.goal_lines
        view["goal_ms"] = self.rules.goal_ms if self._timed else None
        return view

    def rotate(self, direction: int) -> bool:
        turned = turn_modern(self.well, self.piece, direction)
        if turned:
            self._steer(*turned)
        return turned is not None

    def soft_drop(self, rows: int) -> bool:
        rows = min(rows, self._room)
        if rows:
            self.score += rows
            self._fall(rows)
        return rows > 0

    def hard_drop(self) -> bool:
        if self._now < self._may_drop_at:
            return False
        if self._room:
            self.score += 2 * self._room
            self.piece = self.piece.moved(down=self._room)
            self._kick = None
        self._lock()
        return True

    def hold(self) -> bool:
        if not self._may_hold:
            return False
        swapped = self._held or self.queue.take()
        self._held = {"kind": self.piece.kind, "color": self.piece.color}
        self._may_hold = False
        self._spawn(swapped)
        return True

    def _spawn(self, dealt: Dealt) -> None:
        kind = dealt["kind"]
        column = (WIDTH - len(MODERN_SHAPES[kind])) // 2
        self.piece = Piece(kind, kind, _TURNS[kind], 0, self.hidden_rows - SKY_ROWS, column)
        if not self.well.fits(self.piece):
            self.end("over")
            return
        self._lowest = 0
        self._room = self.well.room_below(self.piece)
        self._fall(min(1, self._room))

    def _steer(self, piece: Piece, kick: int | None = None) -> None:
        was_resting = not self._room
        self.piece = piece
        self._kick = kick
        self._room = self.well.room_below(piece)
        if self._has_rested:
            self._resets += 1
        if was_resting or not self._room:
            self._timer_from = self._now
        self._settle()

    def _fall(self, rows: int) -> None:
        self.piece = self.piece.moved(down=rows)
        self._kick = None
        self._room -= rows
        self._timer_from = self._now
        self._settle()

    def _settle(self) -> None:
        """A new depth earns fresh lock resets; a piece that has used them up locks as it rests."""
        if self.piece.bottom > self._lowest:
            self._lowest = self.piece.bottom
            self._resets = 0
            self._has_rested = False
        if not self._room:
            self._has_rested = True
            if self._resets > LOCK_RESETS and self._timed:
                self._lock()

    def _next_timer(self) -> int:
        due = self._timer_from + (gravity(self.level)[0] if self._room else LOCK_DELAY_MS)
        due = max(due, self._now)  # a new level can make a step overdue
        return min(due, self.rules.goal_ms or due, self._level_up_at() or due)

    def _level_up_at(self) -> int | None:
        period = self.rules.ms_per_level
        return period * self.level if period and self.level < TOP_LEVEL else None

    def _run_timer(self) -> None:
        if self._now == self.rules.goal_ms:
            self.end("won")
        elif self._now == self._level_up_at():
            self.level += 1
        elif self._room:
            self._fall(min(gravity(self.level)[1], self._room))
        else:
            self._may_drop_at = self._now + DROP_GUARD_MS
            self._lock()

    def _lock(self) -> None:
        spin = judge_spin(self.well, self.piece, self._kick)
        survives = self.piece.bottom >= self.hidden_rows
        rows = self._fix_piece()
        clear = self._streak.judge(len(rows), spin, self.well.is_empty)
        self.score += clear.points(self.level)
        if rows or spin:
            self._last_clear = vars(clear) | {"piece": self.pieces, "rows": rows}
        if self.rules.lines_per_level:
            self.level = 1 + self.lines // self.rules.lines_per_level
        if rows:
            self.garbage.attack(clear.attack())
        elif not self.garbage.enter(self.well):
            survives = False

        if self.rules.goal_lines and self.lines >= self.rules.goal_lines:
            self.end("won")
        elif survives:
            self._may_hold = True
            self._spawn(self.queue.take())
        else:
            self.end("over")
