"""What the reviews of all titles share: grades, accuracy, turning points and remarks.

A `Tracker` follows a replay on the event loop and finds one player's moves. A `Reviewer` judges
each in a worker, and sees only what the player saw. It then examines the few that may have turned
the game, and the tracker sums up.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import exp2, inf
from statistics import fmean
from typing import Any, Literal, Protocol

from msgspec import UNSET, Struct, UnsetType

from games.core.exercise import Exercise
from games.core.match import AnyMatch
from games.core.recording import Moment
from games.core.stats import Stats

VERSION = 3  # a stored review of another version is computed again

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
LEAST_FAULT = 0.02
LEAST_MISTAKE = 0.05
FAULTS: dict[Grade, float] = {"blunder": 0.15, "mistake": LEAST_MISTAKE, "inaccuracy": LEAST_FAULT}
CLEARLY_BETTER = 0.5  # another try that loses less than this share of what was lost
LAST_MOVES = 10
LOST_OUTLOOK = 0.5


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
    summary: list[Remark]  # how the game went, and last of all what to practise
    notes: list[Remark] = []
    rough: bool = False
    stats: Stats | UnsetType = UNSET
    round: RoundStory | UnsetType = UNSET
    version: int = VERSION

    @property
    def habit(self) -> str | None:
        """What it says to practise."""
        return next((each.reason for each in self.summary if each.kind == "practise"), None)


class Tracker(Protocol):
    """Follows one seat of a match as it is played again."""

    def after_event(self, moment: Moment, key: int | None) -> Move | None:
        """The move that has just ended, if any. `key` is given if this seat pressed one."""

    def suspects(self, moves: Sequence[Any]) -> list[int]:
        """The indexes of those to examine. With hindsight, it may excuse others."""

    def report(self, moves: list[Any], confirmed: list[int]) -> Report:
        """`confirmed` are the suspects that proved to matter."""


class Reviewer(Protocol):
    """Judges moves."""

    def judge(self, move: Any) -> Judgement: ...

    def examine(self, move: Any, judgement: Any) -> tuple[Judgement, Exercise | None]:
        """A longer look. A move that proves to matter gets an exercise, to try it again."""


@dataclass(frozen=True)
class ReviewMethod:
    """How a title's games are reviewed."""

    make_tracker: Callable[[AnyMatch, int, Moment], Tracker]  # for a seat, from that moment on
    make_reviewer: Callable[[Callable[[str], bytes]], Reviewer]  # gets what reads a packaged file
    move_type: type[Move]
    judgement_type: type[Judgement]
    moves_per_job: int  # few enough that a bot never waits long behind one
    judging_share: float  # of the time that a review takes; examining has the rest


def grade_of(loss: float) -> Grade:
    """For a move that was not the best."""
    return next((grade for grade, least in FAULTS.items() if loss >= least), "good")


def accuracy_of(losses: Sequence[float], halving_loss: float) -> float:
    return 100 * exp2(-fmean(losses or [0]) / halving_loss)


def mark_undone(moves: Sequence[Judgement], last_number: int) -> None:
    """A move was taken back if the game ever came back to before it."""
    for move in reversed(moves):
        move.undone = move.number > last_number
        last_number = min(last_number, move.number - 1)


def live_moves(moves: Sequence[Judgement]) -> list[int]:
    """The indexes of those that could turn the game: they stood, and it was not lost already."""
    last = range(max(len(moves) - LAST_MOVES, 1), len(moves))
    dying = {index for index in last if moves[index - 1].outlook < LOST_OUTLOOK}
    return [index for index, move in enumerate(moves) if not (move.undone or index in dying)]


def costliest(
    moves: Sequence[Judgement], among: Iterable[int], most: int, spacing: int
) -> list[int]:
    """None is so near another that it may follow from it. A short game has less space."""
    spacing = min(spacing, len(moves) // 15)
    chosen: list[int] = []
    for index in sorted(among, key=lambda each: -moves[each].cost):
        if min((abs(index - other) for other in chosen), default=inf) >= spacing:
            chosen.append(index)
        if len(chosen) == most:
            break
    return chosen
