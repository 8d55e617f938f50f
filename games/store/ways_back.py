"""What leads back to a player whose cookie is lost: a secret word, or a link from the owner."""

import hashlib
import hmac
import secrets
import sqlite3

from games.core.names import CODE_SIGNS, plain_code
from games.store.owners import LINK_LIFETIME_S
from games.store.records import Batch
from games.store.sql import LIST, OF_KNOWN_PLAYERS, insert, run

LINK_CODE_LENGTH = 16


class WaysBack:
    """The queries for them. Only hashes are stored."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def has_word(self, player: str) -> bool:
        query = "SELECT 1 FROM secret_words WHERE player = ?"
        return bool(self._db.execute(query, (player,)).fetchone())

    def players_with(self, name: str, slow_hash: bytes) -> list[str]:
        """Those of that name whose word has that hash."""
        query = """SELECT player, hash FROM secret_words JOIN players ON id = player
            WHERE folded(name) = folded(?)"""
        return [
            player
            for player, stored in self._db.execute(query, (name,))
            if hmac.compare_digest(stored, salted(slow_hash, stored.partition(" ")[0]))
        ]

    def has_namesake(self, player: str, name: str) -> bool:
        query = "SELECT 1 FROM players WHERE id != ? AND NOT guest AND folded(name) = folded(?)"
        return bool(self._db.execute(query, (player, name)).fetchone())

    def linked_player(self, typed: str, now: float) -> str | None:
        query = "SELECT player FROM player_links WHERE hash = ? AND made > ?"
        row = self._db.execute(query, (_hash(typed), now - LINK_LIFETIME_S)).fetchone()
        return str(row[0]) if row else None


def salted(slow_hash: bytes, salt: str) -> str:
    """So that two players with the same word have different rows."""
    return f"{salt} {hmac.digest(slow_hash, salt.encode(), 'sha256').hex()}"


def new_link_code(db: sqlite3.Connection, player: str, now: float) -> str:
    code = "".join(secrets.choice(CODE_SIGNS) for _ in range(LINK_CODE_LENGTH))
    db.execute("DELETE FROM player_links WHERE made <= ?", (now - LINK_LIFETIME_S,))
    insert(
        db,
        "INSERT INTO player_links",
        "hash, player, made",
        [(_hash(code), player, now)],
        OF_KNOWN_PLAYERS,
    )
    return code


def write_ways_back(db: sqlite3.Connection, batch: Batch) -> None:
    run(db, f"DELETE FROM secret_words WHERE player IN {LIST}", [*batch.secret_words])
    words = [each for each in batch.secret_words.items() if each[1]]
    insert(db, "INSERT INTO secret_words", "player, hash", words, OF_KNOWN_PLAYERS)
    run(db, f"DELETE FROM player_links WHERE hash IN {LIST}", [*map(_hash, batch.used_codes)])


def merge_secret_words(db: sqlite3.Connection, source: str, target: str) -> None:
    query = "DELETE FROM secret_words WHERE player = ? AND ? IN (SELECT player FROM secret_words)"
    db.execute(query, (source, target))


def _hash(typed: str) -> str:
    return hashlib.sha256(plain_code(typed).encode()).hexdigest()
