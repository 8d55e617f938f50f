"""Finds what has outlived its use. It only reads, so saving goes on while it looks."""

import sqlite3

from games.store.records import Batch, day_of

PLAYER_LIFETIME_S = 400 * 24 * 3600  # as long as the session cookie
# Replays that no leaderboard points to: in all, and of one player.
SPARE_REPLAYS = 1000
SPARE_REPLAYS_EACH = 100
REMOVALS_PER_BATCH = 200


class Sweeper:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def leftovers(self, wall: float, guests_too: bool) -> list[Batch]:
        """Removals in batches so small that no save waits long behind one."""
        players = self._in_slices(
            "SELECT id FROM players WHERE seen < ? OR (guest AND ?)",
            wall - PLAYER_LIFETIME_S,
            guests_too,
        )
        replays = self._in_slices(
            """WITH spare AS (
                SELECT number, id, row_number() OVER (PARTITION BY owner ORDER BY number DESC) age
                FROM replays WHERE NOT EXISTS (SELECT 1 FROM scores WHERE replay = id)
            )
            SELECT id FROM spare WHERE number NOT IN
                (SELECT number FROM spare WHERE age <= ? ORDER BY number DESC LIMIT ?)""",
            SPARE_REPLAYS_EACH,
            SPARE_REPLAYS,
        )
        stale = self._in_slices(
            "SELECT replay FROM scores WHERE period NOT IN ('all', ?)", day_of(wall)
        )
        return [
            *(Batch(removed_players=part) for part in players),
            *(Batch(removed_replays=part) for part in replays),
            *(Batch(removed_daily_entries=part) for part in stale),
        ]

    def _in_slices(self, query: str, *values: object) -> list[list[str]]:
        ids = [found for (found,) in self._db.execute(query, values)]
        return [ids[at : at + REMOVALS_PER_BATCH] for at in range(0, len(ids), REMOVALS_PER_BATCH)]
