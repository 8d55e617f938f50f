"""Finds what has outlived its use. It only reads, so saving goes on while it looks."""

import sqlite3
from typing import Any

from msgspec import Struct

from games.store.limits import StoreLimits
from games.store.reader import LEADERBOARD_LENGTH


class Leftovers(Struct):
    players: list[str]
    replays: list[str]
    entries: list[tuple[str, str]]  # replay, period


class Sweeper:
    def __init__(self, db: sqlite3.Connection, limits: StoreLimits) -> None:
        self._db = db
        self._limits = limits

    def guests(self) -> list[str]:
        return self._column("SELECT id FROM players WHERE guest")

    def leftovers(self, today: str) -> Leftovers:
        return Leftovers(self._unseen_players(), self._old_replays(), self._unshown_entries(today))

    def free_pages(self) -> int:
        return int(self._column("PRAGMA freelist_count")[0])

    def _unseen_players(self) -> list[str]:
        query = "SELECT id FROM players WHERE seen < (SELECT age FROM server) - ?"
        return self._column(query, self._limits.player_lifetime_s)

    def _old_replays(self) -> list[str]:
        return self._column(
            """SELECT id FROM (
                SELECT number, id, owner,
                row_number() OVER (PARTITION BY owner ORDER BY number DESC) age
                FROM replays
                WHERE NOT uploaded AND NOT EXISTS (SELECT 1 FROM scores WHERE replay = id)
            )
            WHERE age > ? OR owner NOT IN (SELECT id FROM players)
            ORDER BY number DESC LIMIT -1 OFFSET ?""",
            self._limits.safe_replays_each,
            self._limits.other_spare_replays,
        )

    def _unshown_entries(self, today: str) -> list[tuple[str, str]]:
        """A day's board goes only once several later days have boards, whatever today is."""
        return self._db.execute(
            """SELECT replay, period FROM (
                SELECT replay, period,
                row_number() OVER (
                    PARTITION BY variant, period, inhuman ORDER BY merit DESC, made
                ) place,
                dense_rank() OVER (ORDER BY period = 'all', period DESC) day
                FROM scores
            )
            WHERE place > ? OR (day > ? AND period NOT IN ('all', ?))""",
            (LEADERBOARD_LENGTH, self._limits.daily_boards, today),
        ).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [found for (found,) in self._db.execute(query, values)]
