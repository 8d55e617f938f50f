"""Grades placements by how much worse they leave the stack than the best one would."""

from collections.abc import Callable
from typing import Literal

from games.core import keys
from games.core.exercise import BETTER_MOVE, Exercise
from games.core.review import CLEARLY_BETTER, FAULTS, LEAST_FAULT, grade_of
from games.core.setup import Goal
from games.tetris.bot.bits import HEIGHT, ROW, from_cells, full_rows, height_of, shadow_of, to_cells
from games.tetris.bot.observation import TetrisObservation
from games.tetris.bot.planner import TetrisPlanner
from games.tetris.modern.game import HIDDEN_ROWS
from games.tetris.pieces import move_number
from games.tetris.review.choices import Choices, ClassicChoices, ModernChoices, Place
from games.tetris.review.moves import LARGEST_COUNTED_LOSS, JudgedPiece, LaterPiece, PlayedPiece
from games.tetris.review.reasons import (
    buries,
    holes,
    is_one_column_off,
    own_holes,
    reason_for,
    settled,
)
from games.tetris.well import GARBAGE, uncolored

ROWS_OF_A_GAME = 30  # a loss of this many rows is a loss of everything
MATTER_OF_TASTE = 0.2  # rows, which are not counted
UNEXCUSED_SHARE = 0.3  # of a loss that the next piece could repair, since that costs a piece
MOST_ROWS_LOST = 5  # that one piece is blamed for
SAFE_ROWS = 2
ROWS_PER_HOLE = 0.5  # for the outlook


class TetrisReviewer:
    """Judges one piece."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._planner = TetrisPlanner(read)

    def judge(self, move: PlayedPiece) -> JudgedPiece:
        """What looks like a fault gets a longer look, and then the hint has the last word."""
        offered = self._choices(move)
        played, losses = offered.played, offered.losses
        best = min(losses, key=lambda place: (losses[place], place != played))
        loss = _share(losses[played])
        if loss >= LEAST_FAULT:
            loss = max(_share(offered.loss_looking_ahead()), UNEXCUSED_SHARE * loss)
        if loss >= LEAST_FAULT:
            views = filter(None, (move.observation, move.after_hold))
            hints = [self._hinted(seen, offered.rows) for seen in views]
            best, loss = (played, 0.0) if played in hints else (hints[0], loss)
        grade = "best" if best == played else grade_of(loss)
        reason = reason_for(offered.well, played.cells, best.cells) if grade in FAULTS else None
        if reason in ("hole", "well") and (meant := _meant(offered)):
            best, reason = meant, "misdrop"
        is_judged, after = move.shortest is not None, settled(offered.well, played.cells)
        garbage = sum(GARBAGE in row for row in move.observation.stack)
        dug = (full_rows(offered.well | played.cells) % (1 << garbage * ROW)).bit_count()
        hold_gain = 0 if move.after_hold else losses[_best_with_the_same_piece(offered)]
        return JudgedPiece(
            loss=round(loss, 4),
            grade=grade,
            outlook=round(_outlook(after, offered.rows), 3),
            cost=round(min(loss, LARGEST_COUNTED_LOSS) * _outlook(offered.well, offered.rows), 4),
            reason=reason,
            kind=move.kind,
            cells=move.cells,
            best_kind=best.kind,
            best_cells=to_cells(best.cells, offered.rows),
            presses=move.presses if is_judged else None,
            least_presses=len(move.shortest or ()) if is_judged else None,
            least_keys=move.shortest,
            holes=(own_holes(offered.well, garbage), own_holes(after, garbage - dug)),
            garbage_cleared=dug,
            blame=_blame(offered, garbage) if loss else None,
            rows_lost=round(min(losses[played] - hold_gain, MOST_ROWS_LOST), 2),
            hold_gain=round(min(hold_gain, MOST_ROWS_LOST), 2),
        )

    def examine(self, move: PlayedPiece, judged: JudgedPiece) -> tuple[JudgedPiece, Exercise]:
        offered = self._choices(move)
        first = Place(judged.best_kind, from_cells(judged.best_cells, offered.rows))
        judged.sequel = _with_rows_left_in(offered, [first, *offered.sequel(first)])[1:]
        return judged, self._exercise(move, judged, offered)

    def _exercise(self, move: PlayedPiece, judgement: JudgedPiece, offered: Choices) -> Exercise:
        seen = move.observation
        assert seen.pose
        rim, losses = HIDDEN_ROWS if seen.turn_state else 0, offered.losses

        def number(cells: int) -> int:
            return move_number(to_cells(cells, offered.rows + rim))

        best = number(from_cells(judgement.best_cells, offered.rows))
        clearly_less = CLEARLY_BETTER * losses[offered.played]
        good = [number(each.cells) for each, loss in losses.items() if _share(loss) < LEAST_FAULT]
        better = [number(e.cells) for e, loss in losses.items() if loss < clearly_less]
        played = number(offered.played.cells)
        goal = Goal(
            BETTER_MOVE, played=played, solution=(best,), good=(best, *good), better=tuple(better)
        )
        options = {"board": uncolored(seen.stack), "queue": seen.pose.kind + seen.preview}
        held = {"hold": seen.turn_state.held} if seen.turn_state and seen.turn_state.held else {}
        mode = "marathon" if seen.turn_state else "classic"
        return Exercise("tetris", mode, {**options, **held, "gravity": False}, goal)

    def _choices(self, move: PlayedPiece) -> Choices:
        if move.observation.turn_state is None:
            return ClassicChoices(move)
        return ModernChoices(move, self._planner)

    def _hinted(self, seen: TetrisObservation, rows: int) -> Place:
        assert seen.pose
        hint, kind = self._planner.hint(seen), seen.pose.kind
        if seen.turn_state and keys.HOLD in hint.keys:
            kind = seen.turn_state.held or seen.preview[0]
        return Place(kind, from_cells(hint.cells or (), rows))


def _best_with_the_same_piece(offered: Choices) -> Place:
    same = (place for place in offered.losses if place.kind == offered.played.kind)
    return min(same, key=offered.losses.__getitem__)


def _meant(offered: Choices) -> Place | None:
    """A sound place that the played one missed by a column."""
    losses = offered.losses
    near = (place for place in losses if is_one_column_off(offered.played.cells, place.cells))
    sound = [place for place in near if _share(losses[place]) < LEAST_FAULT]
    return min(sound, key=losses.__getitem__, default=None)


def _blame(offered: Choices, garbage: int) -> Literal["holes", "digging"] | None:
    """Against the same piece's best place, so that no hold is asked for."""
    well, played, better = offered.well, offered.played, _best_with_the_same_piece(offered)
    stacks = (well, settled(well, played.cells), settled(well, better.cells))
    before, own, other = (holes(each) for each in stacks)
    if own > max(before, other):
        shut = shadow_of(played.cells) & ~shadow_of(well) & ~played.cells
        return "digging" if shut % (1 << garbage * ROW) else "holes"
    return "digging" if buries(well, played.cells, better.cells) else None


def _with_rows_left_in(offered: Choices, places: list[Place]) -> list[LaterPiece]:
    """One piece after another, each drawn on the stack as it was before the first."""
    well, rows, found = offered.well, [*range(offered.rows - HEIGHT, offered.rows)], []
    for kind, cells in places:
        drawn = [(rows[row - HEIGHT], column) for row, column in to_cells(cells, HEIGHT)]
        found.append(LaterPiece(kind, drawn))
        for row, _ in to_cells(full_rows(well | cells), HEIGHT):
            del rows[row - HEIGHT]
        well = settled(well, cells)
    return found


def _share(rows: float) -> float:
    return round(min(max(rows - MATTER_OF_TASTE, 0) / ROWS_OF_A_GAME, 1), 4)


def _outlook(well: int, rows: int) -> float:
    """1 for a low and sound stack, and 0 for one at the top."""
    trouble = height_of(well) + ROWS_PER_HOLE * holes(well) - SAFE_ROWS
    return min(max(1 - trouble / (rows - SAFE_ROWS), 0.0), 1.0)
