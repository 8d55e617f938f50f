"""Grades placements by how much worse they leave the stack than the best one would."""

from collections.abc import Callable

from games.core import keys
from games.core.exercise import BETTER_MOVE, Exercise
from games.core.review import CLEARLY_BETTER, FAULTS, LARGEST_COUNTED_LOSS, LEAST_FAULT, grade_of
from games.core.setup import Goal
from games.tetris.bot.bits import from_cells, height_of, to_cells
from games.tetris.bot.observation import TetrisObservation
from games.tetris.bot.planner import TetrisPlanner
from games.tetris.modern.game import HIDDEN_ROWS
from games.tetris.pieces import move_number
from games.tetris.review.choices import Choices, ClassicChoices, ModernChoices, Place
from games.tetris.review.moves import JudgedPiece, PlayedPiece
from games.tetris.review.reasons import holes, reason_for, settled
from games.tetris.well import uncolored

ROWS_OF_A_GAME = 30  # a loss of this many rows is a loss of everything
MATTER_OF_TASTE = 0.2  # rows, which are not counted
UNEXCUSED_SHARE = 0.3  # of a loss that the next piece could repair, since that costs a piece
# Where attack counts, stacking without it lowers accuracy, but never makes a fault.
ATTACK_SHARE = 0.6
MOST_FOR_ATTACK = 0.75 * LEAST_FAULT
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
        loss = max(loss, min(ATTACK_SHARE * _share(offered.missed_attack()), MOST_FOR_ATTACK))
        if loss >= LEAST_FAULT:
            views = filter(None, (move.observation, move.after_hold))
            hints = [self._hinted(seen, offered.rows) for seen in views]
            best, loss = (played, 0.0) if played in hints else (hints[0], loss)
        grade = "best" if best == played else grade_of(loss)
        is_judged = move.shortest is not None
        return JudgedPiece(
            loss=round(loss, 4),
            grade=grade,
            outlook=round(_outlook(settled(offered.well, played.cells), offered.rows), 3),
            cost=round(min(loss, LARGEST_COUNTED_LOSS) * _outlook(offered.well, offered.rows), 4),
            reason=reason_for(offered.well, played.cells, best.cells) if grade in FAULTS else None,
            kind=move.kind,
            cells=move.cells,
            best_kind=best.kind,
            best_cells=to_cells(best.cells, offered.rows),
            presses=move.presses if is_judged else None,
            least_presses=len(move.shortest or ()) if is_judged else None,
            least_keys=move.shortest,
        )

    def exercise(self, move: PlayedPiece, judgement: JudgedPiece) -> Exercise:
        seen, offered = move.observation, self._choices(move)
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


def _share(rows: float) -> float:
    return round(min(max(rows - MATTER_OF_TASTE, 0) / ROWS_OF_A_GAME, 1), 4)


def _outlook(well: int, rows: int) -> float:
    """1 for a low and sound stack, and 0 for one at the top."""
    trouble = height_of(well) + ROWS_PER_HOLE * holes(well) - SAFE_ROWS
    return min(max(1 - trouble / (rows - SAFE_ROWS), 0.0), 1.0)
