"""The table of the month.

Each day, both dailies and a player's best round with other people give 3 points for winning, 2 for
beating anyone, and 1 for playing.
"""

import sqlite3
from collections.abc import Sequence
from datetime import date, timedelta

from games import catalog
from games.store.records import Batch, MonthLine
from games.store.sql import ERASED_NAME, columns, run

MONTH_LENGTH = 100  # lines
SETTLING_DAYS = 2  # in which a month's last dailies may still be finished

_TITLES = ", ".join(f"'{title}'" for title in catalog.TITLES)
_COUNTED = f"""attempts WHERE title IN ({_TITLES}) AND day BETWEEN :first AND :last
    AND removed = 0 AND inhuman = 0"""
_POINTS = f"""SELECT player, points FROM round_points WHERE day BETWEEN :first AND :last
    UNION ALL SELECT player, CASE WHEN merit = best THEN 3 WHEN merit > worst THEN 2 ELSE 1 END
    FROM (SELECT title, day, max(merit) best, min(merit) worst FROM {_COUNTED} GROUP BY title, day)
    CROSS JOIN attempts USING (title, day) WHERE removed = 0 AND inhuman = 0"""


def points_for(standing: int, others: Sequence[int]) -> int:
    """Of a round, by the same rule as the query has for a daily."""
    return 3 if standing <= min(others) else 2 if standing < max(others) else 1


def first_open_month(today: str) -> str:
    """Months before this one can no longer change."""
    return (date.fromisoformat(today) - timedelta(SETTLING_DAYS)).isoformat()[:7]


class Months:
    """The queries for the months' tables."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def table(self, month: str, today: str) -> list[MonthLine]:
        """Best first."""
        is_settled = month < first_open_month(today)
        return (is_settled and self._stored("month = ?", month).get(month)) or self.added_up(month)

    def added_up(self, month: str) -> list[MonthLine]:
        rows = self._db.execute(
            f"""SELECT player, name, points, handle FROM (
                SELECT player, sum(points) points FROM ({_POINTS}) GROUP BY player
                ORDER BY points DESC, player LIMIT {2 * MONTH_LENGTH}  -- some may be guests
            ) CROSS JOIN players ON id = player WHERE NOT guest
            ORDER BY points DESC, name LIMIT {MONTH_LENGTH}""",
            {"first": f"{month}-01", "last": f"{month}-31"},
        )
        return [MonthLine(*row) for row in rows]

    def winners(self, today: str) -> dict[str, list[MonthLine]]:
        """By month, the latest first."""
        is_top = "points = (SELECT max(points) FROM past_months WHERE month = line.month)"
        tables = self._stored(f"month < ? AND {is_top}", first_open_month(today))
        last = (date.fromisoformat(today).replace(day=1) - timedelta(1)).isoformat()[:7]
        if last not in tables and (lines := self.added_up(last)):
            tables = {last: [each for each in lines if each.points == lines[0].points]} | tables
        return tables

    def unstored(self, today: str) -> list[tuple[str, list[MonthLine]]]:
        """The settled months whose tables have yet to be kept."""
        months = self._db.execute(
            """SELECT substr(day, 1, 7) month FROM round_points WHERE day < ?1
            UNION SELECT substr(day, 1, 7) FROM attempts WHERE day < ?1
            EXCEPT SELECT month FROM past_months""",
            (first_open_month(today),),
        ).fetchall()
        return [(month, lines) for (month,) in months if (lines := self.added_up(month))]

    def _stored(self, condition: str, value: str) -> dict[str, list[MonthLine]]:
        tables: dict[str, list[MonthLine]] = {}
        for month, *line in self._db.execute(
            f"""SELECT month, player, coalesce(players.name, line.name), points, handle
            FROM past_months line LEFT JOIN players ON id = player
            WHERE {condition} ORDER BY month DESC, points DESC, line.rowid""",
            (value,),
        ):
            tables.setdefault(month, []).append(MonthLine(*line))
        return tables


def write_months(db: sqlite3.Connection, batch: Batch) -> None:
    run(
        db,
        f"""INSERT INTO round_points SELECT {columns(3)} FROM json_each(?)
        WHERE json_extract(value, '$[1]') IN (SELECT id FROM players)
        ON CONFLICT (day, player) DO UPDATE SET points = max(points, excluded.points)""",
        batch.round_points,
    )
    # A month in which a round is played is not over, so its table was kept under a wrong date.
    played_in = "SELECT substr(json_extract(value, '$[0]'), 1, 7) FROM json_each(?)"
    run(db, f"DELETE FROM past_months WHERE month IN ({played_in})", batch.round_points)
    db.executemany(
        "INSERT INTO past_months SELECT ?, id, name, ? FROM players WHERE id = ?",
        [(month, e.points, e.player) for month, lines in batch.ended_months for e in lines],
    )


def merge_round_points(db: sqlite3.Connection, source: str, target: str) -> None:
    db.execute(
        """REPLACE INTO round_points SELECT day, ?2, max(points) FROM round_points
        WHERE player IN (?1, ?2) GROUP BY day""",
        (source, target),
    )
    db.execute("DELETE FROM round_points WHERE player = ?", (source,))


def merge_past_months(db: sqlite3.Connection, source: str, target: str) -> None:
    """The better line stays. A sum could take a month from whoever won it."""
    db.execute(
        """DELETE FROM past_months AS line WHERE player IN (?1, ?2) AND EXISTS (
            SELECT 1 FROM past_months WHERE player IN (?1, ?2) AND month = line.month
            AND (points, rowid) > (line.points, line.rowid)
        )""",
        (source, target),
    )


def erase_from_past_months(db: sqlite3.Connection, player: str) -> None:
    query = "UPDATE past_months SET player = NULL, name = ? WHERE player = ?"
    db.execute(query, (ERASED_NAME, player))
