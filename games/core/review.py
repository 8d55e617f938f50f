"""What the reviews of all titles share: grades, accuracy, turning points and remarks.

A `Tracker` follows a replay on the event loop and finds one player's moves. A `Reviewer` judges
each in a worker, and sees only what the player saw.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import exp2, inf
from statistics import fmean
from typing import Any, Literal, Protocol

from msgspec import UNSET, Struct, UnsetType

from games.core.exercise import Exercise
from games.core.match import AnyMatch
from games.core.recording import Moment
from games.core.stats import Stats

VERSION = 2  # a stored review of another version is computed again

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
LEAST_FAULT = 0.02
LEAST_MISTAKE = 0.05
FAULTS: dict[Grade, float] = {"blunder": 0.15, "mistake": LEAST_MISTAKE, "inaccuracy": LEAST_FAULT}
LARGEST_COUNTED_LOSS = 0.25  # or one fatal move would decide the accuracy of a short game
CLEARLY_BETTER = 0.5  # another try that loses less than this share of what was lost
TURNING_POINTS = 5
LAST_MOVES = 10
LOST_OUTLOOK = 0.5
SHORTEST_PRAISED_RUN = 10


class Move(Struct):
    """One move, with what its player saw before it. Each title has its own."""

    number: int  # as the game counted it, so an undo makes one come again
    moment: Moment  # just before it


class Judgement(Struct, kw_only=True):
    """How good one move was. Each title adds what the move was, and the better one."""

    loss: float  # the share of the expected future that the move gave up, from 0 to 1
    grade: Grade
    outlook: float  # how healthy the position is after the move, from 0 to 1
    cost: float  # the loss, as a share of a fresh game: a lost position has little left to lose
    reason: str | None = None
    number: int = 0
    undone: bool = False
    inputs: int = 0
    ms: int = 0
    exercise: str | UnsetType = UNSET  # of a turning point: the id by which it is tried again


class Remark(Struct):
    """Something true of a game, which the page puts into a sentence."""

    kind: str
    figures: dict[str, float] = {}
    reason: str | None = None
    move: int | None = None  # an index into the review's moves


class Attack(Struct):
    """Rows that the reviewed player sent or received."""

    ms: int
    rows: int
    is_sent: bool


class RoundStory(Struct):
    """How a round went between the reviewed player and the rival who mattered most."""

    rival: int  # their seat
    heights: list[tuple[int, int]]  # the player's stack in rows, from each millisecond on
    rival_heights: list[tuple[int, int]]
    attacks: list[Attack]
    verdict: Remark


class Report(Struct):
    """A finished review."""

    accuracy: float
    moves: list[Judgement]
    moments: list[int]
    summary: list[Remark]  # what went well, what cost the most, and what to practise
    notes: list[Remark] = []
    level: int | None = None  # of the bot that plays most like this; 0 is below them all
    rough: bool = False
    stats: Stats | UnsetType = UNSET
    round: RoundStory | UnsetType = UNSET
    version: int = VERSION


class Tracker(Protocol):
    """Follows one seat of a match as it is played again."""

    def after_event(self, moment: Moment, key: int | None) -> Move | None:
        """The move that has just ended, if any. `key` is given if this seat pressed one."""

    def complete(self, report: Report) -> None:
        """Add what only this title can say."""


class Reviewer(Protocol):
    """Judges moves."""

    def judge(self, move: Any) -> Judgement: ...

    def exercise(self, move: Any, judgement: Any) -> Exercise:
        """The position before a fault, with the goal of a better move."""


@dataclass(frozen=True)
class ReviewMethod:
    """How a title's games are reviewed."""

    make_tracker: Callable[[AnyMatch, int, Moment], Tracker]  # for a seat, from that moment on
    make_reviewer: Callable[[Callable[[str], bytes]], Reviewer]  # gets what reads a packaged file
    move_type: type[Move]
    judgement_type: type[Judgement]
    moves_per_job: int  # few enough that a bot never waits long behind one
    spacing: int  # the fewest moves between two turning points of a long game
    halving_loss: float  # the mean loss that halves accuracy

    def accuracy(self, moves: Sequence[Judgement]) -> float:
        mean_loss = fmean([min(each.loss, LARGEST_COUNTED_LOSS) for each in moves] or [0])
        return round(100 * exp2(-mean_loss / self.halving_loss), 1)

    def report(self, moves: list[Judgement], last_number: int) -> Report:
        """`last_number` is how many moves the game had in the end."""
        _mark_undone(moves, last_number)
        moments = _turning_points(moves, min(self.spacing, len(moves) // 15))
        summary = [_praise(moves), *_advice(moves, moments)]
        return Report(self.accuracy(moves), moves, moments, summary)


def grade_of(loss: float) -> Grade:
    """For a move that was not the best."""
    return next((grade for grade, least in FAULTS.items() if loss >= least), "good")


def nearest_level(accuracy: float, by_level: Sequence[int]) -> int:
    """`by_level` are the bots' accuracies, from level 1 on."""
    if accuracy < by_level[0] / 2:
        return 0
    return 1 + min(range(len(by_level)), key=lambda index: abs(by_level[index] - accuracy))


def habits(moves: Sequence[Judgement]) -> Counter[str]:
    """What each kind of fault cost in all."""
    costs: Counter[str] = Counter()
    for move in moves:
        if move.reason:
            costs[move.reason] += round(1000 * min(move.cost, LARGEST_COUNTED_LOSS))
    return +costs


def longest_run(flags: Sequence[bool]) -> int:
    return max((len([*run]) for flag, run in groupby(flags) if flag), default=0)


def _mark_undone(moves: list[Judgement], last_number: int) -> None:
    """A move was taken back if the game ever came back to before it."""
    for move in reversed(moves):
        move.undone = move.number > last_number
        last_number = min(last_number, move.number - 1)


def _turning_points(moves: Sequence[Judgement], spacing: int) -> list[int]:
    """The costliest faults, but none that follows from a neighbour or ends a game already lost."""
    last = range(max(len(moves) - LAST_MOVES, 1), len(moves))
    dying = {index for index in last if moves[index - 1].outlook < LOST_OUTLOOK}
    faults = [
        index
        for index, move in enumerate(moves)
        if move.grade in FAULTS and not (move.undone or index in dying)
    ]
    chosen: list[int] = []
    for index in sorted(faults, key=lambda each: -moves[each].cost):
        if min((abs(index - other) for other in chosen), default=inf) >= spacing:
            chosen.append(index)
        if len(chosen) == TURNING_POINTS:
            break
    return chosen


def _praise(moves: Sequence[Judgement]) -> Remark:
    is_sound = [move.grade not in FAULTS for move in moves]
    if (run := longest_run(is_sound)) >= SHORTEST_PRAISED_RUN:
        return Remark("sound_run", {"count": run})
    return Remark("sound_moves", {"count": sum(is_sound), "all": len(moves)})


def _advice(moves: Sequence[Judgement], moments: list[int]) -> list[Remark]:
    if costs := habits(moves):
        ((reason, _),) = costs.most_common(1)
        count = sum(move.reason == reason for move in moves)
        return [Remark("habit", {"count": count}, reason), Remark("practise", reason=reason)]
    faults = [index for index, move in enumerate(moves) if move.grade in FAULTS]
    if not faults:
        return [Remark("nothing_lost")]
    worst = max(faults, key=lambda index: moves[index].cost)
    costliest = Remark("costliest", {"number": moves[worst].number}, move=worst)
    return [costliest, Remark("practise")] if moments else [costliest]
