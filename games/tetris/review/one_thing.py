"""The one habit that would most raise a player's result, and about what it is worth.

Each habit is priced as a share of the result, from the game's own pieces, clears and time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from games.core.review import Remark
from games.tetris.review.moves import JudgedPiece
from games.tetris.review.turns import Turn

Unit = Literal["points", "attack", "seconds", "rows"]

LEAST_SHARE = 0.03
LEAST_WORTH = 2
# What a row earns for someone who builds quads, and has to clear some rows otherwise.
QUAD_RATES = {"points": 185, "attack": 0.7}
PRIOR_ROWS = 6  # at that rate, so that a few rows do not speak for a player
MOST_SMALL_SHARE = 0.5  # of such a player's rows
PIECES_FOR_A_ROW = {"lines": 2.55, "dig": 2.8}  # that a tidy player needs in a race
GOOD_PACE = 2.0  # pieces a second
PACE_STEP = 0.25  # of the way there, as a ratio, is within reach
LEAST_PACE_GAIN = 0.04
MOST_HOLDS = 0.05  # the share of pieces, for someone who is told to hold
HOLD_SHARE = 0.25  # of the result, for each row that hold would gain on the mean piece
MOST_COST = 4  # in pieces, of a row that a placement lost
FATAL_PIECES, FATAL_ROWS = 40, 8  # so much lost in the last pieces is why a stack topped out


class Habit(NamedTuple):
    """One that could be mended."""

    share: float  # of the result
    name: str
    figures: dict[str, float]
    is_fatal: bool = False


@dataclass(frozen=True)
class Performance:
    """A game as its player played it, without the pieces that they took back."""

    moves: Sequence[JudgedPiece]
    turns: Sequence[Turn]
    unit: Unit  # of its result
    result: float
    seconds: float
    seconds_a_press: float
    is_timed: bool  # so that speed raises the result
    pieces_needed: float  # in a race, for as far as it came
    share_missed: float | None  # of a game that topped out: how much more a whole one would give

    def one_thing(self) -> list[Remark]:
        """The habit, its worth, and what to practise."""
        habits = [*self._stacking(), *self._building(), *self._speed()] if self.moves else []
        best = max(habits, default=None, key=lambda each: each.share)
        if best and best.is_fatal:
            worth = Remark("worth_survival")
        elif best and best.share >= LEAST_SHARE and self._worth(best) >= LEAST_WORTH:
            worth = Remark(f"worth_{self.unit}", {"worth": self._worth(best)})
        else:
            return [Remark("no_habit")]
        figures = {"all": len(self.moves), **best.figures}
        return [Remark(best.name, figures), worth, Remark("practise", reason=best.name)]

    @cached_property
    def small_share(self) -> float:
        """How far it is from building for strong clears, from 0 to 1."""
        small = sum(turn.rows for turn in self._clears(False) if not turn.is_strong)
        every = sum(turn.rows for turn in self._clears(False)) + PRIOR_ROWS
        return max(small / every - MOST_SMALL_SHARE, 0) / (1 - MOST_SMALL_SHARE)

    def _worth(self, habit: Habit) -> int:
        """To two figures."""
        return int(float(f"{habit.share * self.result:.2g}"))

    def _stacking(self) -> Iterator[Habit]:
        """What the holes cost goes to the habit that is most to blame for them."""
        lost = self._rows_lost(self.moves[-FATAL_PIECES:])
        is_fatal = self.share_missed is not None and sum(lost.values()) >= FATAL_ROWS
        if not is_fatal:
            lost = self._rows_lost(self.moves)
        if rows := lost[name := max(lost, key=lost.__getitem__)]:
            share = min(self._mess(), MOST_COST * rows / len(self.moves))
            count = sum(move.blame == name for move in self.moves)
            if name == "hold":
                share += HOLD_SHARE * rows / len(self.moves) * (self.unit in QUAD_RATES)
                count = sum(move.hold_gain > 0 for move in self.moves)
            share += (self.share_missed or 0) * is_fatal
            yield Habit(share, name, {"count": count}, is_fatal)

    def _rows_lost(self, moves: Sequence[JudgedPiece]) -> dict[str, float]:
        lost = {
            name: sum(move.rows_lost for move in moves if move.blame == name)
            for name in ("holes", "digging")
        }
        if sum(turn.has_held for turn in self.turns) <= MOST_HOLDS * len(self.turns):
            lost["hold"] = sum(move.hold_gain for move in moves)
        return lost

    def _building(self) -> Iterator[Habit]:
        if self.unit in QUAD_RATES and self.small_share:
            levels = sum(turn.rows * turn.level for turn in self._clears(False))
            figures: dict[str, float] = {
                "count": sum(turn.rows for turn in self.turns if not turn.is_strong),
                "rows": sum(turn.rows for turn in self.turns),
            }
            gain = levels * (QUAD_RATES[self.unit] - self._rate)
            yield Habit(gain / self.result, "quads", figures)

    def _speed(self) -> Iterator[Habit]:
        if not (self.is_timed and self.seconds >= 1):
            return
        presses = [turn.wasted_presses for turn in self.turns]
        wasted = min(sum(presses) * self.seconds_a_press / self.seconds, 0.5)
        count = sum(map(bool, presses))
        yield Habit(self._for_time_saved(wasted), "finesse", {"count": count})
        pace = len(self.turns) / self.seconds
        gain = max((GOOD_PACE * (1 - wasted) / pace) ** PACE_STEP, 1 + LEAST_PACE_GAIN)
        figures = {"pace": round(pace, 2), "goal": round(pace * gain, 2)}
        yield Habit(self._for_time_saved(1 - 1 / gain), "pace", figures)

    def _for_time_saved(self, share: float) -> float:
        return share if self.unit == "seconds" else share / (1 - share)

    def _mess(self) -> float:
        """What holes cost, until they were dug out."""
        if self.unit not in QUAD_RATES:
            return max(1 - self.pieces_needed / len(self.moves), 0) if self.is_timed else 0
        lost = sum((e.rows * self._rate - self._earned(e)) * e.level for e in self._clears(True))
        return max(lost, 0) / self.result

    @cached_property
    def _rate(self) -> float:
        """What a row earned on a sound stack."""
        clears = self._clears(False)
        earned = sum(map(self._earned, clears)) + PRIOR_ROWS * QUAD_RATES[self.unit]
        return earned / (sum(turn.rows for turn in clears) + PRIOR_ROWS)

    def _clears(self, for_holes: bool) -> list[Turn]:
        """The small ones on a stack with holes, or all others. Garbage has to go anyhow."""
        return [
            turn
            for move, turn in zip(self.moves, self.turns, strict=True)
            if turn.rows and not move.garbage_cleared
            if (move.holes[0] > 0 and not turn.is_strong) == for_holes
        ]

    def _earned(self, turn: Turn) -> int:
        return turn.attack if self.unit == "attack" else turn.points
