"""What differs between the modes of 2048."""

from dataclasses import dataclass, replace

SIZES = range(3, 9)
DEFAULT_SIZE = 4
RACE_MS = 180_000


@dataclass(frozen=True)
class Rules:
    first_tiles: int
    chance_of_four: float
    blocked_key_adds_tile: bool
    merges_chain: bool  # a merged tile may merge again in the same move
    win_ends_game: bool
    undo: bool = True


CLASSIC = Rules(
    first_tiles=2,
    chance_of_four=0.2,
    blocked_key_adds_tile=False,
    merges_chain=False,
    win_ends_game=False,
)
CASCADE = Rules(
    first_tiles=1,
    chance_of_four=0.5,
    blocked_key_adds_tile=True,
    merges_chain=True,
    win_ends_game=True,
)
RACE = replace(CLASSIC, undo=False)


def winning_tile(size: int) -> int:
    return 256 if size == 3 else 2048
