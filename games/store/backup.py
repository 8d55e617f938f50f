"""A copy of the database as it is at one moment, made while the server goes on writing."""

import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from games.store import database
from games.store.database import StoreError

DOWNLOAD_PREFIX = "unfinished-download-"  # of a folder that holds a copy while it is sent


def back_up(folder: Path, target: Path) -> None:
    """Write `target` whole or not at all, and never over another file."""
    if target.exists():
        raise StoreError(f"{target} exists already: choose another name")
    draft = target.with_name(f"{target.name}.{os.getpid()}.part")
    # Not migrated, so that a backup made before an upgrade still opens in the older version.
    with database.existing(folder, up_to_date=False) as db:
        try:
            draft.touch(mode=0o600)  # it holds the server's secret
            # One read transaction. SQLite's backup API would start again at every commit.
            db.execute("VACUUM INTO ?", (str(draft.absolute()),))
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.rename(target)
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"cannot write {target}: {cause}") from None
        finally:
            with suppress(OSError):
                draft.unlink()


def remove_unfinished_downloads(folder: Path) -> None:
    """A server that is killed leaves its copy, which would keep what players erase later."""
    for leftover in folder.glob(f"{DOWNLOAD_PREFIX}*"):
        shutil.rmtree(leftover, ignore_errors=True)
