"""2048: its modes, and the race that its rooms play."""

from games.core import keys
from games.core.match import Match
from games.core.mode import Mode, Title
from games.twenty48.board import DIRECTIONS
from games.twenty48.game import Twenty48
from games.twenty48.race import Race
from games.twenty48.rules import CASCADE, CLASSIC, DEFAULT_SIZE, RACE_MS, SIZES, Rules, winning_tile

HUMAN_MOVES_PER_SECOND = 25  # above drumming with four fingers


def _solo(name: str, rules: Rules) -> Mode:
    return Mode(
        "2048",
        name,
        start=lambda setup: Match(setup, [Twenty48(rules, setup)]),
        keys=DIRECTIONS | {keys.UNDO, keys.ENTER},
        real_time=False,
        human_pace=HUMAN_MOVES_PER_SECOND,
    )


TITLE = Title(
    "2048",
    modes=(_solo("classic", CLASSIC), _solo("cascade", CASCADE)),
    contest=Mode(
        "2048",
        "race",
        start=Race,
        keys=DIRECTIONS,
        real_time=True,
        human_pace=HUMAN_MOVES_PER_SECOND,
        round_ms=RACE_MS,
    ),
    fields=frozenset({"mode", "size", "seed", "board"}),
    empty_view={"size": DEFAULT_SIZE, "board": [[0] * DEFAULT_SIZE] * DEFAULT_SIZE, "moves": 0},
    sizes=SIZES,
    default_size=DEFAULT_SIZE,
    goals={size: winning_tile(size) for size in SIZES},
)
