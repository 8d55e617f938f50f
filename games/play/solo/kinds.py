"""The one list of the kinds of solo game."""

from games import catalog
from games.core.setup import Setup
from games.play.solo.challenge import Challenge
from games.play.solo.daily import Daily, DailyPractice
from games.play.solo.duel import DuelKind
from games.play.solo.exercise import ExerciseKind, PositionKind
from games.play.solo.free import FreePlay
from games.play.solo.kind import Kind

# A game is of the first kind that claims it.
KINDS: list[type[Kind]] = [
    ExerciseKind,
    PositionKind,
    Challenge,
    DuelKind,
    DailyPractice,
    Daily,
    FreePlay,
]


def kind_of(setup: Setup) -> type[Kind]:
    rules = catalog.rule_set(setup.rules)
    return next(kind for kind in KINDS if kind.claims(rules, setup))
