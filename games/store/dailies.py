"""The dailies: each day's deal, and each player's one ranked attempt at it."""

import sqlite3
from typing import Any

from games.core.progress_curve import ProgressCurve
from games.store.records import Attempt, Batch, Deal, LeaderboardRow
from games.store.sql import columns, parse, run

_CHANGING = "name, won, score, ms, turns, merit, inhuman, replay, course"
_SELECT = """SELECT title, day, player,
    coalesce((SELECT name FROM players WHERE id = player), name),
    match, began, won, score, ms, turns, merit, inhuman, replay, course FROM attempts"""
_OF_THE_DAY = "title = :title AND day = :day AND removed = 0"


class Dailies:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def deal(self, title: str, day: str) -> Deal | None:
        query = "SELECT * FROM deals WHERE title = ? AND day = ?"
        row = self._db.execute(query, (title, day)).fetchone()
        return Deal(*row) if row else None

    def attempt(self, player: str, title: str, day: str) -> Attempt | None:
        query = f"{_SELECT} WHERE player = ? AND day = ? AND title = ?"
        row = self._db.execute(query, (player, day, title)).fetchone()
        return _attempt(row) if row else None

    def may_see(self, player: str, title: str, day: str, today: str) -> bool:
        """Whether a day's deal may be shown to a player, who then has no ranked use for it."""
        row = self._db.execute(
            """SELECT replay IS NULL AND (
                match IN (SELECT match FROM saves) OR match IN (SELECT match FROM clashes)
            ) FROM attempts WHERE player = ? AND day = ? AND title = ?""",
            (player, day, title),
        ).fetchone()
        return not row[0] if row else day != today

    def attempts_of(self, player: str) -> list[Attempt]:
        rows = self._db.execute(f"{_SELECT} WHERE player = ? ORDER BY day", (player,))
        return [Attempt(*row[:-1]) for row in rows]

    def leaders(self, title: str, day: str, length: int) -> list[Attempt]:
        """Those at a person's pace, best first, under the names that they have now."""
        rows = self._db.execute(
            f"""{_SELECT}
            WHERE {_OF_THE_DAY} AND inhuman = 0 ORDER BY merit DESC, began LIMIT {length}""",
            {"title": title, "day": day},
        )
        return [_attempt(row) for row in rows]

    def table(self, title: str, day: str, length: int) -> list[LeaderboardRow]:
        """As a leaderboard is read."""
        top = f"""SELECT * FROM (SELECT * FROM attempts WHERE {_OF_THE_DAY} AND inhuman = {{}}
            ORDER BY merit DESC, began LIMIT {length})"""
        rows = self._db.execute(
            f"""SELECT player, coalesce(players.name, top.name), score, ms, replay, inhuman, began,
            turns, won, iif(replay IS NULL, match, NULL)
            FROM ({top.format(0)} UNION ALL {top.format(1)}) top
            LEFT JOIN players ON players.id = player ORDER BY merit DESC, began""",
            {"title": title, "day": day},
        )
        return [LeaderboardRow(*row) for row in rows]

    def own_line(
        self, player: str, title: str, day: str
    ) -> tuple[int | None, LeaderboardRow] | None:
        """With its place, unless it has none."""
        row = self._db.execute(
            f"""SELECT iif(inhuman OR removed, NULL, 1 + (
                SELECT count(*) FROM attempts WHERE {_OF_THE_DAY} AND inhuman = 0
                AND merit >= own.merit AND (merit > own.merit OR began < own.began)
            )), player, name, score, ms, replay, inhuman, began, turns, won,
            iif(replay IS NULL, match, NULL)
            FROM attempts own WHERE player = :player AND day = :day AND title = :title""",
            {"player": player, "title": title, "day": day},
        ).fetchone()
        return (row[0], LeaderboardRow(*row[1:])) if row else None

    def has_attempts(self, title: str, day: str) -> bool:
        query = "SELECT 1 FROM attempts WHERE title = ? AND day = ?"
        return bool(self._db.execute(query, (title, day)).fetchone())

    def count(self, title: str, day: str) -> int:
        query = f"SELECT count(*) FROM attempts WHERE {_OF_THE_DAY} AND inhuman = 0"
        return int(self._db.execute(query, {"title": title, "day": day}).fetchone()[0])

    def streak(self, player: str, today: str) -> int:
        """Days in a row with an attempt. Today's may be yet to come."""
        last = self._db.execute(
            "SELECT max(day) FROM attempts WHERE player = ?1 AND day IN (?2, date(?2, '-1 day'))",
            (player, today),
        ).fetchone()[0]
        query = """WITH RECURSIVE run (day) AS (
            SELECT ?2 WHERE ?2 IS NOT NULL UNION ALL
            SELECT date(day, '-1 day') FROM run WHERE EXISTS (
                SELECT 1 FROM attempts WHERE player = ?1 AND day = date(run.day, '-1 day')
            )
        ) SELECT count(*) FROM run"""
        return int(self._db.execute(query, (player, last)).fetchone()[0])


def write_dailies(db: sqlite3.Connection, batch: Batch) -> None:
    run(db, f"REPLACE INTO deals SELECT {columns(4)} FROM json_each(?)", batch.deals)
    run(
        db,
        f"""INSERT INTO attempts SELECT {columns(len(Attempt.__struct_fields__))}, 0
        FROM json_each(?) WHERE true ON CONFLICT (player, day, title) DO UPDATE
        SET ({_CHANGING}) = (excluded.{_CHANGING.replace(", ", ", excluded.")})
        WHERE match = excluded.match""",
        batch.attempts,
    )
    run(
        db,
        f"""UPDATE attempts SET course = NULL
        WHERE (title, day) IN (SELECT {columns(2)} FROM json_each(?))""",
        batch.old_days,
    )
    run(
        db,
        f"""DELETE FROM attempts WHERE (title, day) IN (SELECT {columns(2)} FROM json_each(?))
        AND player NOT IN (SELECT id FROM players)""",
        batch.old_days,
    )


def _attempt(row: tuple[Any, ...]) -> Attempt:
    *fields, curve = row
    attempt = Attempt(*fields)
    attempt.curve = parse(curve, ProgressCurve) if curve else None
    return attempt
