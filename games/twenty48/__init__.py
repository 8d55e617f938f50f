"""2048: its rule sets."""

from dataclasses import replace
from functools import partial

from games.core import keys
from games.core.match import Match
from games.core.ranking import BY_MOVES
from games.core.rule_set import RuleSet
from games.core.title import Title
from games.twenty48.board import DIRECTIONS
from games.twenty48.game import Twenty48
from games.twenty48.goals import Twenty48Referee
from games.twenty48.notation import NOTATION
from games.twenty48.puzzle import Puzzle
from games.twenty48.race import Race
from games.twenty48.review import REVIEW
from games.twenty48.rules import (
    CASCADE,
    CLASSIC,
    DAILY,
    DEFAULT_SIZE,
    PUZZLE,
    RACE,
    SIZES,
    STANDARD,
    WINNING_TILES,
    Rules,
)
from games.twenty48.setup import Twenty48Setup
from games.twenty48.solver import ENGINE
from games.twenty48.views import Twenty48View

# The pace, in moves a second, is above drumming with four fingers.
_rule_set = partial(RuleSet, "2048", human_pace=25)


def solo(mode: str, rules: Rules, revision: int = 1) -> RuleSet:
    return _rule_set(
        mode,
        revision=revision,
        start=lambda setup: Match(setup, [Twenty48(rules, setup)]),
        keys=DIRECTIONS | {keys.ENTER} | ({keys.UNDO} if rules.undo else set()),
        real_time=False,
    )


def _for_rooms(mode: str, contest: type[Race], rules: Rules) -> RuleSet:
    return _rule_set(
        mode,
        start=partial(contest, rules),
        keys=DIRECTIONS,
        real_time=True,
        for_rooms=True,
        round_ms=rules.round_ms,
    )


TITLE = Title(
    "2048",
    Twenty48Setup,
    rule_sets=(
        solo("classic", CLASSIC),
        solo("standard", STANDARD),
        solo("cascade", CASCADE),
        replace(solo("daily", DAILY), is_daily=True, ranking=BY_MOVES, figures=("moves", "score")),
        replace(_for_rooms("race", Race, RACE), figures=("score", "moves", "time")),
        replace(_for_rooms("puzzle", Puzzle, PUZZLE), ranking=BY_MOVES, figures=("moves", "time")),
    ),
    empty_view=Twenty48View(DEFAULT_SIZE, [(0,) * DEFAULT_SIZE] * DEFAULT_SIZE, 0, None),
    sizes=SIZES,
    default_size=DEFAULT_SIZE,
    goals=WINNING_TILES,
    milestones=tuple(2**power for power in range(8, 18)),
    practice_from=lambda view: (None, {"board": [list(row) for row in view.board]}),
    engine=ENGINE,
    review=REVIEW,
    make_referee=Twenty48Referee,
    notation=NOTATION,
)
