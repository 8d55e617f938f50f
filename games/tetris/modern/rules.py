"""The keys, kicks, timings and goals of the modern rule sets. The defaults are revision 1's."""

from dataclasses import dataclass, field, replace

from games.core import keys
from games.tetris.modern.scoring import Scoring
from games.tetris.rotation import SRS, SRS_WITH_HALF_TURNS, Kicks

_MS_PER_ROW = (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1, 1)
_MOVES = {keys.HOME, keys.END, keys.PAGE_DOWN, keys.SPACE, keys.CLOCKWISE, keys.ANTICLOCKWISE}
_SCORING = Scoring(
    row_points={
        None: (0, 100, 300, 500, 800),
        "mini": (100, 200, 400),
        "full": (400, 800, 1200, 1600),
    },
    perfect_points=(0, 800, 1200, 1800, 2000),
    perfect_back_to_back_points=3200,
    combo_points=50,
    row_attack={None: (0, 0, 1, 2, 4), "mini": (0, 0, 1), "full": (0, 2, 4, 6)},
    combo_attack=(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5),
    perfect_attack=10,
)


@dataclass(frozen=True)
class Rules:
    """Every number that decides a modern game."""

    goal_lines: int | None = None
    goal_ms: int | None = None
    round_ms: int | None = None  # kept by the round, and so also without gravity
    first_level: int = 1
    lines_per_level: int | None = None
    ms_per_level: int | None = None
    is_race: bool = False  # to the goal's lines, against the clock
    splits: tuple[int, ...] = ()  # lines
    keys: frozenset[int] = keys.ARROWS | _MOVES | {keys.ENTER, keys.HOLD}
    kicks: Kicks = field(default_factory=lambda: SRS)
    ms_per_row: tuple[int, ...] = _MS_PER_ROW  # by level; past its end, two rows a millisecond
    lock_delay_ms: int = 500
    lock_resets: int = 15
    drop_guard_ms: int = 100  # a hard drop this soon after a timed lock was meant for that piece
    scoring: Scoring = _SCORING
    garbage_per_lock: int = 10
    garbage_to_dig_at_once: int = 9
    knockout_within_ms: int = 10_000  # of an attack, for a top-out to be the attacker's
    leavers_keep_their_place: bool = True  # in versus and battle, even a winning team's
    play_on_ms: int = 30_000  # for the rest of a dash, after the first has finished

    @property
    def top_level(self) -> int:
        return len(self.ms_per_row) + 1

    def gravity(self, level: int) -> tuple[int, int]:
        """How many milliseconds a step takes, and how many rows it falls."""
        return (1, 2) if level > len(self.ms_per_row) else (self.ms_per_row[level - 1], 1)


def with_half_turns(rules: Rules) -> Rules:
    return replace(rules, keys=rules.keys | {keys.HALF_TURN}, kicks=SRS_WITH_HALF_TURNS)


MARATHON_1 = Rules(goal_lines=150, lines_per_level=10)
SPRINT_1 = Rules(goal_lines=40, is_race=True, splits=(10, 20, 30, 40))
ULTRA_1 = Rules(goal_ms=120_000)
VERSUS_1 = Rules(ms_per_level=30_000)

MARATHON, SPRINT, ULTRA, VERSUS_2 = map(with_half_turns, (MARATHON_1, SPRINT_1, ULTRA_1, VERSUS_1))
BATTLE_1 = with_half_turns(Rules(round_ms=120_000, first_level=3))
VERSUS, BATTLE = (replace(each, leavers_keep_their_place=False) for each in (VERSUS_2, BATTLE_1))
DASH = with_half_turns(Rules(goal_lines=20, round_ms=180_000, is_race=True))
DIG = with_half_turns(Rules(goal_lines=18, is_race=True, splits=(6, 12, 18)))
ZEN = with_half_turns(Rules(keys=Rules.keys | {keys.UNDO}))
