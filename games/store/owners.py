"""The keys that make a browser the owner's. Only hashes are stored, so a backup gives none."""

import hashlib
import secrets
import sqlite3

from games.store.database import transaction

LINK_LIFETIME_S = 24 * 3600


def new_link_key(db: sqlite3.Connection, now: float) -> str:
    key = secrets.token_urlsafe(24)
    db.execute("INSERT INTO owner_links VALUES (?, ?)", (_hash(key), now))
    return key


def is_link_key(db: sqlite3.Connection, key: str, now: float) -> bool:
    query = "SELECT 1 FROM owner_links WHERE hash = ? AND made > ?"
    return bool(db.execute(query, (_hash(key), now - LINK_LIFETIME_S)).fetchone())


def use_link_key(db: sqlite3.Connection, key: str) -> str | None:
    """Gives a browser's key in exchange, unless another browser was first."""
    with transaction(db):
        if not db.execute("DELETE FROM owner_links WHERE hash = ?", (_hash(key),)).rowcount:
            return None
        browser_key = secrets.token_urlsafe(24)
        db.execute("INSERT INTO owner_browsers VALUES (?)", (_hash(browser_key),))
        return browser_key


def is_browser_key(db: sqlite3.Connection, key: str) -> bool:
    query = "SELECT 1 FROM owner_browsers WHERE hash = ?"
    return bool(db.execute(query, (_hash(key),)).fetchone())


def revoke_all(db: sqlite3.Connection) -> None:
    with transaction(db):
        db.execute("DELETE FROM owner_links")
        db.execute("DELETE FROM owner_browsers")


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
