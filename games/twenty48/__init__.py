"""2048: its rule sets."""

from functools import partial

from games.core import keys
from games.core.match import Match
from games.core.rule_set import RuleSet
from games.core.title import Title
from games.twenty48.board import DIRECTIONS
from games.twenty48.game import Twenty48
from games.twenty48.race import Race
from games.twenty48.rules import (
    CASCADE,
    CLASSIC,
    DEFAULT_SIZE,
    RACE,
    SIZES,
    STANDARD,
    WINNING_TILES,
    Rules,
)
from games.twenty48.setup import Twenty48Setup
from games.twenty48.solver import THINKING
from games.twenty48.views import Twenty48View

# The pace, in moves a second, is above drumming with four fingers.
_rule_set = partial(RuleSet, "2048", human_pace=25)


def solo(mode: str, rules: Rules, revision: int = 1) -> RuleSet:
    return _rule_set(
        mode,
        revision=revision,
        start=lambda setup: Match(setup, [Twenty48(rules, setup)]),
        keys=DIRECTIONS | {keys.UNDO, keys.ENTER},
        real_time=False,
    )


TITLE = Title(
    "2048",
    Twenty48Setup,
    rule_sets=(
        solo("classic", CLASSIC),
        solo("standard", STANDARD),
        solo("cascade", CASCADE),
        _rule_set(
            "race",
            start=partial(Race, RACE),
            keys=DIRECTIONS,
            real_time=True,
            for_rooms=True,
            round_ms=RACE.round_ms,
        ),
    ),
    empty_view=Twenty48View(DEFAULT_SIZE, [(0,) * DEFAULT_SIZE] * DEFAULT_SIZE, 0, None),
    sizes=SIZES,
    default_size=DEFAULT_SIZE,
    goals=WINNING_TILES,
    practice_from=lambda view: (None, {"board": [list(row) for row in view.board]}),
    thinking=THINKING,
)
