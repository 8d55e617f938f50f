"""Tetris: its rule sets."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from games.core.match import AnyMatch, Match
from games.core.ranking import BY_SCORE, BY_TIME
from games.core.rule_set import RuleSet
from games.core.setup import Options
from games.core.title import Title
from games.tetris.bot import ENGINE
from games.tetris.bot.dealer import deal_drill
from games.tetris.classic import ClassicRules, ClassicTetris
from games.tetris.modern import rules as modern
from games.tetris.modern.battle import Battle
from games.tetris.modern.dash import Dash
from games.tetris.modern.dig import DigTetris
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.given_pieces import GivenPiecesTetris
from games.tetris.modern.rising import RISING, RisingTetris
from games.tetris.modern.rules import Rules
from games.tetris.modern.versus import Versus
from games.tetris.modern.zen import ZenTetris
from games.tetris.notation import NOTATION
from games.tetris.pieces import CLASSIC_SHAPES, MODERN_SHAPES
from games.tetris.referee import TetrisReferee
from games.tetris.review import REVIEW
from games.tetris.setup import TetrisSetup
from games.tetris.views import ModernView, TetrisView
from games.tetris.well import EMPTY_ROW, uncolored

# The pace, in pieces a second, makes a sprint of about ten seconds.
_rule_set = partial(
    RuleSet, "tetris", real_time=True, human_pace=9, stats=lambda game, ms: game.tally.stats(ms)
)
_CLASSIC = ClassicRules()
_FIGURES = {
    "marathon": ("score", "best", "level", "lines", "time", "pace"),
    **dict.fromkeys(["sprint", "dig"], ("time", "lines_left", "best", "split", "pace")),
    **dict.fromkeys(["ultra", "daily"], ("score", "best", "time", "lines", "pace")),
    "zen": ("lines", "score", "pace"),
    "versus": ("sent", "level", "lines", "time", "pace"),
    "battle": ("knockouts", "lines", "time", "pace"),
    "dash": ("lines_left", "time", "pace"),
}


def modern_rule_set(
    mode: str, rules: Rules, revision: int = 1, game: type[ModernTetris] = ModernTetris
) -> RuleSet:
    def start(setup: TetrisSetup) -> AnyMatch:
        if setup.goal and RISING in setup.goal.rules:
            return Match(setup, [RisingTetris(rules, setup)])
        return Match(setup, [(game if setup.has_chance else GivenPiecesTetris)(rules, setup)])

    return _rule_set(
        mode,
        revision=revision,
        start=start,
        keys=rules.keys,
        is_timed=rules.is_race or rules.goal_ms is not None,
        splits=rules.splits,
        figures=_FIGURES[mode],
        ranking=BY_TIME if rules.is_race else BY_SCORE,
        shapes=MODERN_SHAPES,
    )


def _for_rooms(
    mode: str, contest: Callable[[Rules, TetrisSetup], AnyMatch], rules: Rules, revision: int = 1
) -> RuleSet:
    return _rule_set(
        mode,
        revision=revision,
        start=partial(contest, rules),
        keys=rules.keys,
        for_rooms=True,
        figures=_FIGURES[mode],
        ranking=BY_TIME if rules.is_race else BY_SCORE,
        has_attack=not rules.is_race,
        round_ms=rules.round_ms,
        shapes=MODERN_SHAPES,
    )


def _practice_from(view: TetrisView) -> tuple[str, Options]:
    """The same stack, in one colour, and the same pieces as far as they were shown."""
    rows = [*view.above, *view.board] if isinstance(view, ModernView) else view.board
    queue = "".join(each.kind for each in (view.piece, *view.next) if each)
    held = {"hold": view.hold.kind} if isinstance(view, ModernView) and view.hold else {}
    return "marathon", {"board": uncolored(rows), "queue": queue, **held}


TITLE = Title(
    "tetris",
    TetrisSetup,
    rule_sets=(
        _rule_set(
            "classic",
            start=lambda setup: Match(setup, [ClassicTetris(_CLASSIC, setup)]),
            keys=_CLASSIC.keys,
            figures=("score", "best", "lines"),
            shapes=CLASSIC_SHAPES,
        ),
        modern_rule_set("marathon", modern.MARATHON_1),
        modern_rule_set("marathon", modern.MARATHON, revision=2),
        modern_rule_set("sprint", modern.SPRINT_1),
        modern_rule_set("sprint", modern.SPRINT, revision=2),
        modern_rule_set("ultra", modern.ULTRA_1),
        modern_rule_set("ultra", modern.ULTRA, revision=2),
        modern_rule_set("dig", modern.DIG, game=DigTetris),
        replace(modern_rule_set("zen", modern.ZEN, game=ZenTetris), is_ranked=False),
        replace(modern_rule_set("daily", modern.ULTRA), is_daily=True),
        _for_rooms("versus", Versus, modern.VERSUS_1),
        _for_rooms("versus", Versus, modern.VERSUS_2, revision=2),
        _for_rooms("versus", Versus, modern.VERSUS, revision=3),
        _for_rooms("battle", Battle, modern.BATTLE_1),
        _for_rooms("battle", Battle, modern.BATTLE, revision=2),
        _for_rooms("dash", Dash, modern.DASH),
    ),
    empty_view=TetrisView([EMPTY_ROW] * ModernTetris.visible_rows, None, 0, [], 0, None),
    first_mode="marathon",
    friendly_format="battle",
    best_cookies={
        "classic": "tetris_high_score",
        "marathon": "tetris_high_score_marathon",
        "ultra": "tetris_high_score_ultra",
        "sprint": "tetris_best_time_sprint",
        "dig": "tetris_best_time_dig",
    },
    practice_from=_practice_from,
    engine=ENGINE,
    review=REVIEW,
    make_referee=TetrisReferee,
    deal_drill=deal_drill,
    notation=NOTATION,
)
