"""Tetris: its modes, and the versus that its rooms play."""

from games.core.match import Match
from games.core.mode import Mode, Title
from games.tetris.classic import ClassicTetris
from games.tetris.modern import ModernTetris
from games.tetris.pieces import CLASSIC_SHAPES, MODERN_SHAPES
from games.tetris.rules import MARATHON, SPRINT, ULTRA, Rules
from games.tetris.versus import Versus
from games.tetris.well import EMPTY_ROW

HUMAN_PIECES_PER_SECOND = 9  # a sprint in about ten seconds
_MODERN_KEYS = frozenset(ModernTetris.actions)


def _modern(name: str, rules: Rules) -> Mode:
    return Mode(
        "tetris",
        name,
        start=lambda setup: Match(setup, [ModernTetris(rules, setup)]),
        keys=_MODERN_KEYS,
        real_time=True,
        human_pace=HUMAN_PIECES_PER_SECOND,
        ranks_by_time=rules.ranks_by_time,
        shapes=MODERN_SHAPES,
    )


_CLASSIC = Mode(
    "tetris",
    "classic",
    start=lambda setup: Match(setup, [ClassicTetris(setup)]),
    keys=frozenset(ClassicTetris.actions),
    real_time=True,
    human_pace=HUMAN_PIECES_PER_SECOND,
    shapes=CLASSIC_SHAPES,
)

TITLE = Title(
    "tetris",
    modes=(
        _CLASSIC,
        _modern("marathon", MARATHON),
        _modern("sprint", SPRINT),
        _modern("ultra", ULTRA),
    ),
    contest=Mode(
        "tetris",
        "versus",
        start=Versus,
        keys=_MODERN_KEYS,
        real_time=True,
        human_pace=HUMAN_PIECES_PER_SECOND,
        has_attack=True,
        shapes=MODERN_SHAPES,
    ),
    fields=frozenset({"mode", "seed", "board", "queue", "gravity"}),
    empty_view={
        "board": [EMPTY_ROW] * ModernTetris.visible_rows,
        "piece": None,
        "next": [],
        "lines": 0,
        "pieces": 0,
    },
)
