"""Finds one player's slides in a match, and sums the game up."""

from collections.abc import Sequence
from statistics import mode

from games.core.match import AnyMatch
from games.core.recording import Moment
from games.core.review import LEAST_MISTAKE, Remark, Report, accuracy_of, costliest, live_moves
from games.twenty48.board import DIRECTIONS, is_stuck
from games.twenty48.game import Twenty48
from games.twenty48.review.moves import JudgedSlide, PlayedSlide
from games.twenty48.review.story import Step, Troubles, how_it_was_lost, longest_absence, praise
from games.twenty48.solver.coach import is_coached
from games.twenty48.solver.observation import Twenty48Observer

HALVING_LOSS = 0.015  # the mean loss that halves accuracy
SUSPECTS = 30
TURNING_POINTS = 3
SPACING = 20  # the fewest moves between two
HABIT_MOVES = 100  # by which a player's own corner is known


class Twenty48Tracker:
    """Follows one seat of 2048."""

    def __init__(self, match: AnyMatch, seat: int, start: Moment) -> None:
        self._game: Twenty48 = match.games[seat]
        self._observer = Twenty48Observer()
        self._seen = self._observer.observe(self._game, start.ms)
        self._is_rough = False
        self._accuracy = 0.0
        self._troubles: list[Troubles] = []  # after each move

    def after_event(self, moment: Moment, key: int | None) -> PlayedSlide | None:
        if key is None:
            return None
        game, before = self._game, self._seen
        self._seen = self._observer.observe(game, moment.ms)
        if key not in DIRECTIONS:
            return None
        self._is_rough |= not is_coached(before)
        self._troubles.append(Troubles.of(game.cells, game.size))
        just_before = Moment(moment.inputs - 1, moment.ms)
        return PlayedSlide(game.moves, just_before, before, key, game.cells)

    def suspects(self, moves: Sequence[JudgedSlide]) -> list[int]:
        # Taken now, while all moves have had the same look.
        self._accuracy = accuracy_of([each.loss for each in moves], HALVING_LOSS)
        doubted = [index for index in live_moves(moves) if moves[index].doubt >= LEAST_MISTAKE]
        found: list[int] = []
        for index in sorted(doubted, key=lambda each: -moves[each].doubt):
            if len(found) < SUSPECTS and _can_be_examined(moves, index):
                found.append(index)
        return found

    def report(self, moves: list[JudgedSlide], confirmed: list[int]) -> Report:
        moments = costliest(moves, confirmed, TURNING_POINTS, SPACING)
        steps = [
            Step(index, move.number, troubles)
            for index, (move, troubles) in enumerate(zip(moves, self._troubles, strict=True))
            if not (move.undone or self._seen.is_puzzle)  # a puzzle has no use for a corner
        ]
        summary = praise(steps)
        habit = moves[moments[0]].reason if moments else None
        if steps and is_stuck(self._game.cells, self._game.size):
            summary.insert(0, how_it_was_lost(steps))
            habit = summary[0].reason
        if not moments:
            summary.append(Remark("no_turning_point"))
        elif not summary:
            summary.append(Remark("costliest", {"number": moves[moments[0]].number}))
        return Report(
            round(self._accuracy, 1),
            [*moves],
            moments,
            summary + ([Remark("practise", reason=habit)] if habit else []),
            notes=longest_absence(steps) + _worst_luck(moves),
            rough=self._is_rough,
        )


def _can_be_examined(moves: Sequence[JudgedSlide], index: int) -> bool:
    """Advice that would move a player to another corner or edge is of little use to them."""
    move, lately = moves[index], moves[max(index - HABIT_MOVES, 0) : index + 1]
    if move.home is None:
        return move.reason is not None
    return move.home == mode(each.home for each in lately)


def _worst_luck(moves: Sequence[JudgedSlide]) -> list[Remark]:
    """The bad luck that struck the healthiest board."""
    unlucky = [
        (move.outlook, n) for n, move in enumerate(moves) if move.unlucky and not move.undone
    ]
    if not unlucky:
        return []
    _, index = max(unlucky)
    return [Remark("bad_luck", {"number": moves[index].number}, move=index)]
