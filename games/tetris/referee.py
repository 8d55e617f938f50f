"""Judges a game of an exercise piece by piece, and names what went wrong."""

from games.core.exercise import Referee
from games.core.setup import Goal
from games.tetris.bot.bits import HEIGHT, from_cells, from_rows, to_cells
from games.tetris.bot.goals import KINDS, SPIN_ROWS, Effect, Rules
from games.tetris.game import Tetris
from games.tetris.modern.rising import RISING


class TetrisReferee(Referee):
    """Follows one game of modern Tetris."""

    def __init__(self, goal: Goal, game: Tetris) -> None:
        super().__init__(goal)
        self._game = game
        self._rules = Rules.of(goal)
        self._well = from_rows(game.well.stack)

    def after_turn(self) -> str | None:
        lock = self._game.last_lock
        assert lock
        effect = Effect.of(self._well, from_cells(lock.piece.cells(), HEIGHT), lock.spin)
        done_before, self._well = self.done, from_rows(self._game.well.stack)
        self.done = KINDS[self.goal.kind](done_before, effect)
        if self.done <= done_before:
            self.slip = self.slip or self._slip(effect, lock.piece.kind)
        is_wasteful = "finesse" in self.goal.rules and lock.is_finesse_fault
        broken = self._rules.broken_by(lock.piece.kind, effect)
        self._rules = self._rules.after(effect)
        cleared = {row - HEIGHT for row, _ in to_cells(effect.cleared, HEIGHT)}
        rows = enumerate(self.outline, -len(self.outline))
        self.outline = tuple(row for number, row in rows if number not in cleared)
        return broken or ("wasted_keys" if is_wasteful else None)

    def _slip(self, lock: Effect, piece: str) -> str | None:
        """For a piece that brought the goal no nearer."""
        kind = self.goal.kind
        if kind in SPIN_ROWS:  # which need an overhang, so a hole is no slip
            if piece != "T":
                return None
            return "small_spin" if lock.spin else "no_spin"
        if kind == "combo":
            return "no_clear"
        if kind in ("quad", "back_to_back") and lock.rows:
            return "small_clear"
        return "covered" if lock.makes_hole and RISING not in self.goal.rules else None
