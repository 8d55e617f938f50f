"""What differs between the rule sets of 2048."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

SIZES = range(3, 9)
DEFAULT_SIZE = 4
WINNING_TILES = dict.fromkeys(SIZES, 2048) | {3: 256}


@dataclass(frozen=True)
class Rules:
    """Every number that decides a game of 2048."""

    first_tiles: int
    chance_of_four: float
    blocked_key_adds_tile: bool
    merges_chain: bool  # a merged tile may merge again in the same move
    win_ends_game: bool
    undo: bool = True
    winning_tiles: Mapping[int, int] = field(default_factory=lambda: WINNING_TILES)  # by size
    round_ms: int | None = None
    scattered: tuple[int, ...] = ()  # tiles that the seed puts on the board, before the first tiles
    most_moves: int | None = None


CLASSIC = Rules(
    first_tiles=2,
    chance_of_four=0.2,
    blocked_key_adds_tile=False,
    merges_chain=False,
    win_ends_game=False,
)
STANDARD = replace(CLASSIC, chance_of_four=0.1)  # the odds that published scores assume
CASCADE = Rules(
    first_tiles=1,
    chance_of_four=0.5,
    blocked_key_adds_tile=True,
    merges_chain=True,
    win_ends_game=True,
)
RACE = replace(CLASSIC, undo=False, round_ms=180_000)
DAILY = replace(
    STANDARD,
    first_tiles=0,
    scattered=(1024, 512, 256, 128, 64, 32, 2),
    most_moves=200,
    win_ends_game=True,
    undo=False,
)
PUZZLE = replace(DAILY, round_ms=180_000)
