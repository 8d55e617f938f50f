"""What a player knows of a game of 2048: the board and the rules, but never the next tile."""

from zlib import crc32

from games.core.engine import Observation
from games.twenty48.game import Twenty48

MOST_EMPTY_WHEN_CROWDED = 2


class Twenty48Observation(Observation):
    """What a player can see of a game of 2048."""

    size: int
    cells: bytes
    moves: int
    chance_of_four: float
    merges_chain: bool
    final_tile: int | None  # making it wins and leaves nothing to play on for
    is_puzzle: bool = False  # the final tile is wanted in few moves

    @property
    def is_crowded(self) -> bool:
        return self.cells.count(0) <= MOST_EMPTY_WHEN_CROWDED


class Twenty48Observer:
    """Makes those observations."""

    def observe(self, game: Twenty48, now: int) -> Twenty48Observation:
        rules = game.rules
        is_win_final = rules.win_ends_game or rules.round_ms is not None
        return Twenty48Observation(
            game.size,
            game.cells,
            game.moves,
            rules.chance_of_four,
            rules.merges_chain,
            rules.winning_tiles[game.size] if is_win_final else None,
            rules.most_moves is not None,
        )

    def fingerprint(self, game: Twenty48) -> int:
        return fingerprint_of(game.cells)


def fingerprint_of(cells: bytes) -> int:
    return crc32(cells)
