"""Tetris: its rule sets."""

from collections.abc import Callable
from functools import partial

from games.core.match import AnyMatch, Match
from games.core.rule_set import RuleSet
from games.core.setup import Options
from games.core.title import Title
from games.tetris.bot import THINKING
from games.tetris.classic import ClassicRules, ClassicTetris
from games.tetris.modern.battle import Battle
from games.tetris.modern.dash import Dash
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import BATTLE, DASH, MARATHON, SPRINT, ULTRA, VERSUS, Rules
from games.tetris.modern.versus import Versus
from games.tetris.pieces import CLASSIC_SHAPES, MODERN_SHAPES
from games.tetris.setup import TetrisSetup
from games.tetris.views import ModernView, TetrisView
from games.tetris.well import EMPTY, EMPTY_ROW, GARBAGE

# The pace, in pieces a second, makes a sprint of about ten seconds.
_rule_set = partial(RuleSet, "tetris", real_time=True, human_pace=9)
_CLASSIC = ClassicRules()


def modern_rule_set(mode: str, rules: Rules, revision: int = 1) -> RuleSet:
    return _rule_set(
        mode,
        revision=revision,
        start=lambda setup: Match(setup, [ModernTetris(rules, setup)]),
        keys=rules.keys,
        ranks_by_time=rules.ranks_by_time,
        shapes=MODERN_SHAPES,
    )


def _for_rooms(
    mode: str, contest: Callable[[Rules, TetrisSetup], AnyMatch], rules: Rules, has_attack: bool
) -> RuleSet:
    return _rule_set(
        mode,
        start=partial(contest, rules),
        keys=rules.keys,
        for_rooms=True,
        ranks_by_time=rules.ranks_by_time,
        has_attack=has_attack,
        round_ms=rules.round_ms,
        shapes=MODERN_SHAPES,
    )


def _practice_from(view: TetrisView) -> tuple[str, Options]:
    """The same stack, in one colour, and the same pieces as far as they were shown."""
    rows = [*view.above, *view.board] if isinstance(view, ModernView) else view.board
    board = ["".join(EMPTY if mark == EMPTY else GARBAGE for mark in row) for row in rows]
    queue = "".join(each.kind for each in (view.piece, *view.next) if each)
    return "marathon", {"board": board, "queue": queue}


TITLE = Title(
    "tetris",
    TetrisSetup,
    rule_sets=(
        _rule_set(
            "classic",
            start=lambda setup: Match(setup, [ClassicTetris(_CLASSIC, setup)]),
            keys=_CLASSIC.keys,
            shapes=CLASSIC_SHAPES,
        ),
        modern_rule_set("marathon", MARATHON),
        modern_rule_set("sprint", SPRINT),
        modern_rule_set("ultra", ULTRA),
        _for_rooms("versus", Versus, VERSUS, has_attack=True),
        _for_rooms("battle", Battle, BATTLE, has_attack=True),
        _for_rooms("dash", Dash, DASH, has_attack=False),
    ),
    empty_view=TetrisView([EMPTY_ROW] * ModernTetris.visible_rows, None, 0, [], 0, None),
    best_cookies={
        "classic": "tetris_high_score",
        "marathon": "tetris_high_score_marathon",
        "ultra": "tetris_high_score_ultra",
    },
    practice_from=_practice_from,
    thinking=THINKING,
)
