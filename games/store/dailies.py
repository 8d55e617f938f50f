"""The dailies: each day's deal, and each player's one ranked attempt at it."""

import sqlite3
from typing import Any

from games.core.progress_curve import ProgressCurve
from games.store.records import Attempt, Batch, Deal
from games.store.sql import columns, insert, names_of, parse, run

_CHANGING = "name, won, score, ms, turns, merit, inhuman, replay, course"
_SELECT = """SELECT title, day, player,
    coalesce((SELECT name FROM players WHERE id = player), name),
    match, began, won, score, ms, turns, merit, inhuman, replay, course FROM attempts"""


class Dailies:
    """The queries for deals and attempts."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def deal(self, title: str, day: str) -> Deal | None:
        query = f"SELECT {names_of(Deal)} FROM deals WHERE title = ? AND day = ?"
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

    def leaders(self, title: str, day: str, length: int) -> list[Attempt]:
        """Those at a person's pace, best first, under the names that they have now."""
        rows = self._db.execute(
            f"""{_SELECT}
            WHERE title = ? AND day = ? AND removed = 0 AND inhuman = 0
            ORDER BY merit DESC, began LIMIT {length}""",
            (title, day),
        )
        return [_attempt(row) for row in rows]

    def has_attempts(self, title: str, day: str) -> bool:
        query = "SELECT 1 FROM attempts WHERE title = ? AND day = ?"
        return bool(self._db.execute(query, (title, day)).fetchone())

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
    insert(db, "REPLACE INTO deals", names_of(Deal), batch.deals)
    update = f"""WHERE true ON CONFLICT (player, day, title) DO UPDATE
        SET ({_CHANGING}) = (excluded.{_CHANGING.replace(", ", ", excluded.")})
        WHERE match = excluded.match"""
    insert(db, "INSERT INTO attempts", names_of(Attempt), batch.attempts, update)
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


def later_attempts(db: sqlite3.Connection, source: str, target: str) -> list[str]:
    """Where two players have each attempted a daily, the match of the one who began later."""
    query = """SELECT match FROM attempts later WHERE player IN (?1, ?2) AND EXISTS (
        SELECT 1 FROM attempts WHERE player IN (?1, ?2) AND (day, title) = (later.day, later.title)
        AND (began, player) < (later.began, later.player)
    )"""
    return [match for (match,) in db.execute(query, (source, target))]


def merge_attempts(db: sqlite3.Connection, source: str, target: str) -> None:
    """Of two attempts at one daily, the later becomes practice."""
    rows = [(source, target, match) for match in later_attempts(db, source, target)]
    for statement in (
        "DELETE FROM attempts WHERE player IN (?1, ?2) AND match = ?3",
        "UPDATE history SET ranked = 0 WHERE player IN (?1, ?2) AND match = ?3",
        "UPDATE matches SET setup = json_set(setup, '$.practice', json('true')) WHERE id = ?3",
    ):
        db.executemany(statement, rows)
