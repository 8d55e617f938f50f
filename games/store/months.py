"""The table of the month, to which both dailies and each day's best round with people count."""

import json
import sqlite3
from datetime import date, timedelta

from games import catalog
from games.core.result import month_points
from games.store.records import Batch, MonthLine
from games.store.sql import OF_KNOWN_PLAYERS, insert, run

MONTH_LENGTH = 100  # lines
SETTLING_DAYS = 2  # in which a month's last dailies may still be finished

_DAILY_POINTS = {
    "best": month_points(True, True),
    "usual": month_points(False, True),
    "worst": month_points(False, False),
}
_KEEP_BEST = "ON CONFLICT (day, player) DO UPDATE SET points = max(points, excluded.points)"
_COUNTED = "attempts WHERE (title, day) = (its_title, its_day) AND removed = 0 AND inhuman = 0"
# `month_sums` counts each player's dailies. Only a day's best and worst get other than the usual.
# A limit of -1 keeps SQLite from working those two out again for each row.
_UNUSUAL = f"""SELECT player, sum(iif(merit = best, :best, :worst) - :usual) points FROM (
        SELECT *, (SELECT max(merit) FROM {_COUNTED}) best,
        (SELECT min(merit) FROM {_COUNTED}) worst
        FROM (
            SELECT json_extract(value, '$[0]') its_title, json_extract(value, '$[1]') its_day
            FROM json_each(:dailies)
        ) LIMIT -1
    ) CROSS JOIN {_COUNTED} AND merit IN (best, worst) GROUP BY player"""
_POINTS = f"""SELECT player, round_points + dailies * :usual + coalesce(points, 0) points
    FROM month_sums LEFT JOIN ({_UNUSUAL}) USING (player) WHERE month = :month"""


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
        dailies = [(each, f"{month}-{day:02}") for each in catalog.TITLES for day in range(1, 32)]
        rows = self._db.execute(
            f"""SELECT player, name, points, handle FROM (
                {_POINTS}
                ORDER BY points DESC, player LIMIT {2 * MONTH_LENGTH}  -- some may be guests
            ) CROSS JOIN players ON id = player WHERE NOT guest
            ORDER BY points DESC, name LIMIT {MONTH_LENGTH}""",
            {"month": month, "dailies": json.dumps(dailies), **_DAILY_POINTS},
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
            "SELECT month FROM month_sums WHERE month < ? EXCEPT SELECT month FROM past_months",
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
    rest = f"{OF_KNOWN_PLAYERS} {_KEEP_BEST}"
    insert(db, "INSERT INTO round_points", "day, player, points", batch.round_points, rest)
    # A month in which a round is played is not over, so its table was kept under a wrong date.
    played_in = "SELECT substr(json_extract(value, '$[0]'), 1, 7) FROM json_each(?)"
    run(db, f"DELETE FROM past_months WHERE month IN ({played_in})", batch.round_points)
    db.executemany(
        "INSERT INTO past_months SELECT ?, id, name, ? FROM players WHERE id = ?",
        [(month, e.points, e.player) for month, lines in batch.ended_months for e in lines],
    )


def merge_round_points(db: sqlite3.Connection, source: str, target: str) -> None:
    db.execute(
        f"""INSERT INTO round_points (day, player, points)
        SELECT day, ?2, points FROM round_points WHERE player = ?1 {_KEEP_BEST}""",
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
