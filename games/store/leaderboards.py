"""The leaderboards, and the days' tables, which are read in the same way."""

import sqlite3
from collections.abc import Sequence

from msgspec.structs import astuple

from games.core.rule_set import Variant
from games.store.database import transaction
from games.store.records import Batch, Entry, LeaderboardRow, day_of
from games.store.sql import LIST, columns, insert, names_of, run

LEADERBOARD_LENGTH = 100

_KEEP_BETTER = """ON CONFLICT (variant, period, player)
    DO UPDATE SET (name, score, ms, merit, made, replay, inhuman, keeps_replay) = (excluded.name,
    excluded.score, excluded.ms, excluded.merit, excluded.made, excluded.replay, excluded.inhuman,
    excluded.keeps_replay) WHERE excluded.merit > merit"""
_ENTRIES = """(SELECT player, name, score, ms, replay, inhuman, made, merit, NULL turns, NULL won,
    NULL open_match, 0 removed FROM scores WHERE variant = :leaderboard AND period = :period)"""
_ATTEMPTS = """(SELECT player, name, score, ms, replay, inhuman, began made, merit, turns, won,
    iif(replay IS NULL, match, NULL) open_match, removed
    FROM attempts WHERE title = :title AND day = :period)"""
_ROW = """player, coalesce((SELECT name FROM players WHERE id = player), name), score, ms,
    (SELECT id FROM replays WHERE id = replay), inhuman, made, merit, turns, won, open_match,
    (SELECT handle FROM players WHERE id = player AND NOT guest)"""


class Leaderboard:
    """One variant's results of one day, or with no day of all time. A daily's default is today."""

    def __init__(
        self, db: sqlite3.Connection, variant: Variant, day: str | None, today: str
    ) -> None:
        is_daily = variant.rules.is_daily
        self.variant = variant
        self.day = day or (today if is_daily else None)
        self._db = db
        self._rows = _ATTEMPTS if is_daily else _ENTRIES
        self._which = {
            "leaderboard": variant.leaderboard,
            "title": variant.rules.title,
            "period": self.day or "all",
        }

    def top(
        self, length: int = LEADERBOARD_LENGTH, with_inhuman: bool = True
    ) -> list[LeaderboardRow]:
        """The best at a person's pace, and in order among them the best of the rest."""
        parts = " UNION ALL ".join(
            f"""SELECT * FROM (SELECT * FROM {self._rows} WHERE removed = 0 AND inhuman = {flag}
            ORDER BY merit DESC, made LIMIT {length})"""
            for flag in range(1 + with_inhuman)
        )
        query = f"SELECT {_ROW} FROM ({parts}) ORDER BY merit DESC, made"
        return [LeaderboardRow(*row) for row in self._db.execute(query, self._which)]

    def row_of(self, player: str) -> tuple[int | None, LeaderboardRow] | None:
        """A player's row, and its place, which equals share. An inhuman or removed one has none."""
        row = self._db.execute(
            f"""SELECT iif(inhuman OR removed, NULL, 1 + (
                SELECT count(*) FROM {self._rows} WHERE removed = 0 AND inhuman = 0
                AND merit > own.merit
            )), {_ROW} FROM {self._rows} own WHERE player = :player""",
            self._which | {"player": player},
        ).fetchone()
        return (row[0], LeaderboardRow(*row[1:])) if row else None

    def count(self) -> int:
        query = f"SELECT count(*) FROM {self._rows} WHERE removed = 0 AND inhuman = 0"
        return int(self._db.execute(query, self._which).fetchone()[0])


def write_entries(db: sqlite3.Connection, batch: Batch) -> None:
    rows = [(day, *astuple(e)) for e in batch.entries for day in ("all", day_of(e.made))]
    names = f"period, {names_of(Entry)}"
    insert(db, "INSERT INTO scores", names, rows, f"WHERE true {_KEEP_BETTER}")
    listed = f"(replay, period) IN (SELECT {columns(2)} FROM json_each(?))"
    run(db, f"DELETE FROM scores WHERE {listed}", batch.removed_entries)
    run(db, f"UPDATE scores SET keeps_replay = 0 WHERE {listed}", batch.unshown_entries)


def merge_entries(db: sqlite3.Connection, source: str, target: str) -> None:
    db.execute(
        f"""INSERT INTO scores SELECT variant, period, ?2, name, score, ms, merit, made,
        replay, inhuman, keeps_replay FROM scores WHERE player = ?1 {_KEEP_BETTER}""",
        (source, target),
    )
    db.execute("DELETE FROM scores WHERE player = ?", (source,))


def remove_entries(db: sqlite3.Connection, ids: Sequence[str]) -> list[str]:
    """Take games off the leaderboards; each player's best of a recent day moves up instead.

    The ids are of replays, or of the matches of daily attempts. Returns those that have no entry.
    If there are any, nothing is removed.
    """
    with transaction(db):
        query = "SELECT variant, player FROM scores WHERE replay = ?"
        owners = {each: db.execute(query, (each,)).fetchone() for each in ids}
        attempts = "FROM json_each(?), attempts WHERE value IN (replay, match) AND removed = 0"
        dailies = run(db, f"SELECT value {attempts}", ids)
        if unknown := [each for each in ids if not owners[each] and each not in dailies]:
            return unknown
        # An attempt stays, unseen, so that its player gets no second one.
        run(db, f"UPDATE attempts SET removed = 1 WHERE match IN (SELECT match {attempts})", ids)
        run(db, f"DELETE FROM scores WHERE replay IN {LIST}", ids)
        db.executemany(
            f"""INSERT INTO scores SELECT variant, 'all', player, name, score, ms, merit, made,
            replay, inhuman, keeps_replay FROM scores WHERE variant = ? AND player = ?
            {_KEEP_BETTER}""",
            filter(None, owners.values()),
        )
        return []
