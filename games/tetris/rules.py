"""What differs between the modern modes, and the timing that they share."""

from dataclasses import dataclass

LOCK_DELAY_MS = 500
LOCK_RESETS = 15
# A hard drop this soon after a timed lock was meant for the piece that locked.
DROP_GUARD_MS = 100

_MS_PER_ROW = (1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1, 1)
TOP_LEVEL = len(_MS_PER_ROW) + 1


def gravity(level: int) -> tuple[int, int]:
    """How many milliseconds a step takes, and how many rows it falls."""
    return (1, 2) if level >= TOP_LEVEL else (_MS_PER_ROW[level - 1], 1)


@dataclass(frozen=True)
class Rules:
    goal_lines: int | None = None
    goal_ms: int | None = None
    lines_per_level: int | None = None
    ms_per_level: int | None = None
    ranks_by_time: bool = False


MARATHON = Rules(goal_lines=150, lines_per_level=10)
SPRINT = Rules(goal_lines=40, ranks_by_time=True)
ULTRA = Rules(goal_ms=120_000)
VERSUS = Rules(ms_per_level=30_000)
