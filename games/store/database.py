"""Opening the data folder without ever harming what is in it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from games.core.names import folded
from games.store.limits import StoreLimits
from games.store.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

DATABASE_NAME = "tilehall.sqlite3"
JOURNAL_BYTES = 4 * 1024 * 1024  # what the write-ahead log shrinks back to
LARGE_CACHE_KIB = 16 * 1024
OLDEST_SQLITE = (3, 32)  # the first with iif()
_INCREMENTAL = 2
_WRITE_VERSION_AT = 18  # in the file's header: 1 for rollback mode, and 2 for a write-ahead log


class StoreError(Exception):
    """The data folder cannot be used. The text is one line for the host."""


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Claim the folder until the result is closed.

    SQLite's file lock works on every platform, and ends with the process however that dies.
    """
    _check_sqlite()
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
        version = _version(db, path)
        if db.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
        _let_shrink(db)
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
def existing(folder: Path, up_to_date: bool = True) -> Iterator[sqlite3.Connection]:
    """A connection for a command that works beside a running server."""
    _check_sqlite()
    path = folder / DATABASE_NAME
    if not path.is_file():
        raise StoreError(f"there is no Tilehall database in {folder}")
    with _explained(folder), closing(connect(folder)) as db:
        if _version(db, path) < len(MIGRATIONS) and up_to_date:
            with closing(lock_folder(folder)):  # never under an older server's feet
                prepare(folder)
        yield db


def connect(folder: Path) -> sqlite3.Connection:
    db = sqlite3.connect(
        folder / DATABASE_NAME,
        timeout=StoreLimits.busy_timeout_s,
        isolation_level=None,
        check_same_thread=False,
    )
    db.create_function("folded", 1, folded, deterministic=True)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")  # or an erased name would stay in a free page
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the drive's cache
    db.execute("PRAGMA temp_store = MEMORY")  # the data folder may be the only writable place
    db.execute(f"PRAGMA journal_size_limit = {JOURNAL_BYTES}")
    return db


def allow_large_reads(db: sqlite3.Connection) -> None:
    """A busy month does not fit SQLite's usual cache, and then takes twice as long to add up."""
    db.execute(f"PRAGMA cache_size = -{LARGE_CACHE_KIB}")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def _check_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.OperationalError):
        db.execute("SELECT json('1')")  # before 3.38, a build could leave JSON out by default
        if sqlite3.sqlite_version_info >= OLDEST_SQLITE:
            return
    raise StoreError(
        f"Tilehall needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer with its JSON "
        f"functions, and this Python has {sqlite3.sqlite_version}: use a newer Python, or Docker"
    )


def check_for_leftovers(folder: Path) -> None:
    """A backup is in rollback mode, so a log beside it is another file's, and would wreck it.

    Call this before any connection: closing the file drops every lock that the process has on it.
    """
    path, wal = folder / DATABASE_NAME, folder / f"{DATABASE_NAME}-wal"
    with suppress(OSError), path.open("rb") as file:
        is_backup = file.read(_WRITE_VERSION_AT + 1)[_WRITE_VERSION_AT:] == b"\1"
        if is_backup and wal.stat().st_size:
            raise StoreError(
                f"{path} is a backup, but {wal.name} and {DATABASE_NAME}-shm beside it are left "
                "over from the database that it replaced: delete those two, and start again"
            )


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    has_tables = db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} is from a newer version of Tilehall: upgrade to open it")
    if has_tables and db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise StoreError(f"{path} is not a Tilehall database")
    return version


def _let_shrink(db: sqlite3.Connection) -> None:
    """A file that was made without this setting has to be written anew, once."""
    if db.execute("PRAGMA auto_vacuum").fetchone()[0] != _INCREMENTAL:
        try:
            db.executescript(f"PRAGMA auto_vacuum = {_INCREMENTAL}; VACUUM")
        except sqlite3.OperationalError as error:
            log.warning("the database could not be compacted, and will not shrink: %s", error)


def _cure(folder: Path) -> str:
    """Who needs the folder: in a container that is hard to guess."""
    paths = [folder, *folder.glob("*")] if os.access(folder, os.R_OK) else [folder]
    if not hasattr(os, "getuid") or all(os.access(path, os.W_OK) for path in paths):
        return ""
    user = os.getuid()
    return (
        f". Tilehall runs as user {user}: give it the folder (in Docker, the one on the host) "
        f"with chown -R {user}, or choose another"
    )


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(
            f"cannot write to the data folder {folder}: {cause}{_cure(folder)}"
        ) from None
    except sqlite3.DatabaseError as error:
        raise StoreError(
            f"{folder / DATABASE_NAME} is damaged ({error}): restore a backup, or move it away. "
            f"Either way, {DATABASE_NAME}-wal and {DATABASE_NAME}-shm must go too"
        ) from None
