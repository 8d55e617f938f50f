"""Finds what has outlived its use. It only reads, so saving goes on while it looks."""

import sqlite3
from typing import Any

from msgspec import Struct

from games.store.leaderboards import LEADERBOARD_LENGTH
from games.store.limits import StoreLimits
from games.store.months import Months
from games.store.records import MonthLine, day_of
from games.store.sql import IS_SPARE


class Leftovers(Struct):
    """What one sweep has found."""

    players: list[str]
    replays: list[str]
    entries: list[tuple[str, str]]  # replay, period
    unshown_entries: list[tuple[str, str]]  # the same; they stay, but keep no replay
    days: list[tuple[str, str]]  # title and day of the dailies that are no longer recent
    months: list[tuple[str, list[MonthLine]]]  # that have ended, with their tables
    overdue_duels: list[str]
    old_duels: list[str]


class Sweeper:
    """The queries that find leftovers."""

    def __init__(self, db: sqlite3.Connection, limits: StoreLimits) -> None:
        self._db = db
        self._limits = limits

    def guests(self) -> list[str]:
        return self._column("SELECT id FROM players WHERE guest")

    def leftovers(self, now: int) -> Leftovers:
        today, duels = day_of(now), "SELECT id FROM duels WHERE (ending IS NULL) = ? AND due <= ?"
        return Leftovers(
            self._unseen_players(),
            self._old_replays(),
            self._old_entries(today),
            self._unshown_entries(),
            self._old_days(today),
            Months(self._db).unstored(today),
            self._column(duels, True, now),
            self._column(duels, False, now - self._limits.ended_duels_s),
        )

    def free_pages(self) -> int:
        return int(self._column("PRAGMA freelist_count")[0])

    def _unseen_players(self) -> list[str]:
        query = "SELECT id FROM players WHERE seen < (SELECT age FROM server) - ?"
        return self._column(query, self._limits.player_lifetime_s)

    def _old_replays(self) -> list[str]:
        return self._column(
            f"""WITH spare AS (SELECT number, id FROM replays WHERE NOT uploaded AND {IS_SPARE})
            SELECT id FROM spare WHERE id NOT IN (
                SELECT replay FROM (
                    SELECT replay, row_number() OVER (PARTITION BY player ORDER BY number DESC) age
                    FROM replay_players WHERE replay IN (SELECT id FROM spare)
                ) WHERE age <= ?
            ) ORDER BY number DESC LIMIT -1 OFFSET ?""",
            self._limits.safe_replays_each,
            self._limits.other_spare_replays,
        )

    def _old_entries(self, today: str) -> list[tuple[str, str]]:
        """A day's board goes only once several later days have boards, whatever today is.

        An entry that nobody is shown goes with its player.
        """
        return self._db.execute(
            """SELECT replay, period FROM scores WHERE period != ? AND period IN (
                SELECT DISTINCT period FROM scores WHERE period != 'all'
                ORDER BY period DESC LIMIT -1 OFFSET ?
            ) OR (NOT keeps_replay AND player NOT IN (SELECT id FROM players))""",
            (today, self._limits.daily_boards),
        ).fetchall()

    def _unshown_entries(self) -> list[tuple[str, str]]:
        return self._db.execute(
            """SELECT replay, period FROM (
                SELECT replay, period, row_number() OVER (
                    PARTITION BY variant, period, inhuman ORDER BY merit DESC, made
                ) place
                FROM scores WHERE keeps_replay
            ) WHERE place > ?""",
            (LEADERBOARD_LENGTH,),
        ).fetchall()

    def _old_days(self, today: str) -> list[tuple[str, str]]:
        return self._db.execute(
            """SELECT title, day FROM (
                SELECT title, day, row_number() OVER (PARTITION BY title ORDER BY day DESC) age
                FROM attempts WHERE course IS NOT NULL GROUP BY title, day
            ) WHERE age > ? AND day != ?""",
            (self._limits.daily_boards, today),
        ).fetchall()

    def _column(self, query: str, *values: object) -> list[Any]:
        return [found for (found,) in self._db.execute(query, values)]
