"""How the server last ran: at which addresses, and behind which password."""

import sqlite3
from typing import NamedTuple


class LastRun(NamedTuple):
    """Columns of `server`."""

    address: str  # for the host's own browser
    players_address: str | None
    password_hash: str | None  # None if it never had a password, and empty if it was opened since
    key_salt: str


_COLUMNS = ", ".join(LastRun._fields)


def last_run(db: sqlite3.Connection) -> LastRun:
    return LastRun(*db.execute(f"SELECT {_COLUMNS} FROM server").fetchone())


def note_run(db: sqlite3.Connection, run: LastRun) -> None:
    db.execute(f"UPDATE server SET ({_COLUMNS}) = (?, ?, ?, ?)", run)
