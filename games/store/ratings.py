"""Each player's rating at each title, from their rounds."""

import sqlite3

from games.core.rating import Rating
from games.store.records import Batch, RoundsRecord
from games.store.sql import columns, run


class RatingQueries:
    """Reads a stored rating."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, player: str, title: str) -> RoundsRecord | None:
        query = "SELECT mean, deviation, rounds FROM ratings WHERE player = ? AND title = ?"
        row = self._db.execute(query, (player, title)).fetchone()
        return RoundsRecord(Rating(*row[:2]), row[2]) if row else None


def write_ratings(db: sqlite3.Connection, batch: Batch) -> None:
    run(
        db,
        f"""REPLACE INTO ratings SELECT {columns(5)} FROM json_each(?)
        WHERE json_extract(value, '$[0]') IN (SELECT id FROM players)""",
        batch.ratings,
    )


def merge_ratings(db: sqlite3.Connection, source: str, target: str) -> None:
    """At each title, the rating that rests on more rounds stays, and the rounds add up."""
    query = "SELECT title, mean, deviation, rounds FROM ratings WHERE player = ?"
    db.executemany(
        """INSERT INTO ratings VALUES (?, ?, ?, ?, ?) ON CONFLICT (player, title) DO UPDATE SET
        mean = iif(excluded.rounds > rounds, excluded.mean, mean),
        deviation = iif(excluded.rounds > rounds, excluded.deviation, deviation),
        rounds = rounds + excluded.rounds""",
        [(target, *row) for row in db.execute(query, (source,))],
    )
    db.execute("DELETE FROM ratings WHERE player = ?", (source,))
