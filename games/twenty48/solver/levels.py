"""The levels: how fast each plays, and how often it moves without looking."""

from dataclasses import dataclass, replace
from random import Random

from games.core.engine import levels_around
from games.core.keys import DOWN, LEFT, RIGHT, UP
from games.twenty48.rules import DEFAULT_SIZE
from games.twenty48.solver.lines import Move
from games.twenty48.solver.search import LEAST_WIDTH, Widths

UNEVENNESS = 0.35  # the standard deviation of the logarithm of a wait
PAUSE_CHANCE = 0.04
PAUSE_LENGTH = 3.0  # against a usual wait
CARELESS_LENGTH = 0.6  # against a wait with thought in it
CROWDED_LENGTH = 1.3
SHORTEST_WAIT_MS = 50


@dataclass(frozen=True)
class Level:
    """How well and how quickly one level plays."""

    pace: float  # moves a second, roughly
    habit: float  # the share of moves that are mashed into the corner
    haste: float  # the share that grab the largest merge in sight
    width: int  # how many new tiles it imagines when it does think; 0 looks one move ahead
    further_width: int = 0  # the same, for one move more

    def widths(self, size: int, effort: float) -> Widths:
        """A larger board gets a narrower search, which takes about as long."""
        share = min(1, (DEFAULT_SIZE / size) ** 2)
        widths = (round(width * effort * share) for width in (self.width, self.further_width))
        return tuple(width for width in widths if width >= LEAST_WIDTH)

    def wait_ms(self, chance: Random, is_careless: bool, is_crowded: bool) -> int:
        """Careless moves come quickly, a tight board slows it down, and now and then it pauses."""
        length = chance.lognormvariate(-(UNEVENNESS**2) / 2, UNEVENNESS)
        if is_careless:
            length *= CARELESS_LENGTH
        elif is_crowded:
            length *= CROWDED_LENGTH
        if chance.random() < PAUSE_CHANCE:
            length *= PAUSE_LENGTH
        return max(SHORTEST_WAIT_MS, round(1000 / self.pace * length / self._mean_length))

    @property
    def _mean_length(self) -> float:
        with_pauses = 1 + PAUSE_CHANCE * (PAUSE_LENGTH - 1)
        return with_pauses * (1 - (self.habit + self.haste) * (1 - CARELESS_LENGTH))


LEVELS: dict[float, Level] = {
    0.5: Level(pace=0.3, habit=0.55, haste=0.45, width=0),
    1: Level(pace=0.5, habit=0.55, haste=0.35, width=0),
    2: Level(pace=1.0, habit=0.45, haste=0.15, width=0),
    3: Level(pace=1.8, habit=0.22, haste=0.06, width=0),
    4: Level(pace=3.0, habit=0.06, haste=0.02, width=6),
    5: Level(pace=5.0, habit=0.01, haste=0.0, width=12),
    6: Level(pace=8.0, habit=0.0, haste=0.0, width=32),
}
# Speed earns nothing here, so all take their time, and the weaker need more moves in it.
PUZZLE_LEVELS: dict[float, Level] = {
    0.5: Level(pace=0.5, habit=0.2, haste=0.3, width=0),
    1: Level(pace=0.7, habit=0.0, haste=0.15, width=0),
    2: Level(pace=0.7, habit=0.0, haste=0.0, width=0),
    3: Level(pace=0.7, habit=0.0, haste=0.08, width=2),
    4: Level(pace=0.75, habit=0.0, haste=0.0, width=4),
    5: Level(pace=0.8, habit=0.0, haste=0.0, width=5, further_width=2),
    6: Level(pace=0.9, habit=0.0, haste=0.0, width=10, further_width=5),
}


def level_at(level: float, is_puzzle: bool) -> Level:
    """Between two levels, it looks as far as the nearer one, at a pace and with care in between."""
    known = PUZZLE_LEVELS if is_puzzle else LEVELS
    below, above, share = levels_around(level, [*known])
    lower, upper = known[below], known[above]
    return replace(
        upper if share > 0.5 else lower,
        pace=lower.pace * (upper.pace / lower.pace) ** share,
        habit=lower.habit + (upper.habit - lower.habit) * share,
        haste=lower.haste + (upper.haste - lower.haste) * share,
    )


def by_habit(options: list[Move], moves_made: int) -> int:
    """Left and down in turn, right when they are blocked, and up as a last resort."""
    order = (LEFT, DOWN, RIGHT, UP) if moves_made % 2 else (DOWN, LEFT, RIGHT, UP)
    return min((key for key, _, _ in options), key=order.index)


def in_haste(options: list[Move], chance: Random) -> int:
    """Any swipe that scores the most at once, whatever it drags out of place."""
    most = max(points for _, _, points in options)
    return chance.choice([key for key, _, points in options if points == most])
