"""Opening the data folder without ever harming what is in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from games.store.schema import APPLICATION_ID, MIGRATIONS

DATABASE_NAME = "tilehall.sqlite3"
BUSY_TIMEOUT_S = 1.0


class StoreError(Exception):
    """The data folder cannot be used. The text is one line for the host."""


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Claim the folder until the result is closed.

    SQLite's file lock works on every platform, and ends with the process however that dies.
    """
    with _explained(folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            lock.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError(f"another Tilehall server is using {folder}") from None
            raise
        return lock


def prepare(folder: Path) -> None:
    """Create the database, or check it and bring it up to date."""
    path = folder / DATABASE_NAME
    with _explained(folder), closing(connect(folder)) as db:
        version = _check(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        # With no migration left, this still proves that the file can be written.
        db.executescript(
            f"""BEGIN IMMEDIATE;
            {"".join(MIGRATIONS[version:])}
            PRAGMA application_id = {APPLICATION_ID};
            PRAGMA user_version = {len(MIGRATIONS)};
            COMMIT;"""
        )


@contextmanager
def existing(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection for a command that works beside a running server."""
    if not (folder / DATABASE_NAME).is_file():
        raise StoreError(f"there is no Tilehall database in {folder}")
    prepare(folder)
    with _explained(folder), closing(connect(folder)) as db:
        yield db


def connect(folder: Path) -> sqlite3.Connection:
    db = sqlite3.connect(
        folder / DATABASE_NAME, BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA foreign_keys = ON")
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _check(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer version of Tilehall: upgrade to open it")
    if has_tables and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise StoreError(f"{path} is not a Tilehall database")
    if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    return version


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"cannot write to the data folder {folder}: {cause}") from None
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{folder / DATABASE_NAME} is damaged ({error}): restore a backup, or move it away"
        ) from None
