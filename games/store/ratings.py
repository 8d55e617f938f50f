"""Each player's ratings, from rounds and from tactics, and the tactics' own."""

import sqlite3

from games.core.rating import Rating
from games.store.records import Batch, RatingRecord
from games.store.sql import OF_KNOWN_PLAYERS, insert

_COLUMNS = "player, pool, mean, deviation, count"


class RatingQueries:
    """Reads stored ratings."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, player: str) -> dict[str, RatingRecord]:
        """By pool."""
        rows = self._db.execute(f"SELECT {_COLUMNS} FROM ratings WHERE player = ?", (player,))
        return {pool: RatingRecord(Rating(*rating), count) for _, pool, *rating, count in rows}

    def of_tactics(self) -> dict[str, Rating]:
        rows = self._db.execute("SELECT id, mean, deviation FROM tactic_ratings")
        return {tactic: Rating(*rating) for tactic, *rating in rows}


def write_ratings(db: sqlite3.Connection, batch: Batch) -> None:
    insert(db, "REPLACE INTO ratings", _COLUMNS, batch.ratings, OF_KNOWN_PLAYERS)
    insert(db, "REPLACE INTO tactic_ratings", "id, mean, deviation", batch.tactic_ratings)


def merge_ratings(db: sqlite3.Connection, source: str, target: str) -> None:
    """In each pool, the rating that rests on more results stays, and their counts add up."""
    db.execute(
        f"""INSERT INTO ratings ({_COLUMNS})
        SELECT ?2, pool, mean, deviation, count FROM ratings WHERE player = ?1
        ON CONFLICT (player, pool) DO UPDATE SET count = count + excluded.count,
        mean = iif(excluded.count > count, excluded.mean, mean),
        deviation = iif(excluded.count > count, excluded.deviation, deviation)""",
        (source, target),
    )
    db.execute("DELETE FROM ratings WHERE player = ?", (source,))
