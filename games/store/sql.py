"""Pieces of SQL that several writers and readers share."""

import sqlite3
from collections.abc import Sequence
from typing import TypeVar

import msgspec

T = TypeVar("T")

LIST = "(SELECT value FROM json_each(?))"
# For a row of `replays`: no leaderboard and no recent daily shows it.
IS_SPARE = """NOT EXISTS (SELECT 1 FROM scores WHERE replay = id AND keeps_replay)
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE replay = id AND course IS NOT NULL)"""
ERASED_NAME = "?"  # what others see in place of an erased player


class UnreadableError(ValueError):
    """One stored thing makes no sense. The rest of the database may be fine."""


def columns(count: int, first: int = 0) -> str:
    """The fields of a row that `run` has handed over."""
    return ", ".join(f"json_extract(value, '$[{index}]')" for index in range(first, count))


def run(db: sqlite3.Connection, statement: str, rows: Sequence[object]) -> list[str]:
    """Hand SQLite all rows as one JSON text: row by row, each would fight for the GIL."""
    if not rows:
        return []
    return [row[0] for row in db.execute(statement, [msgspec.json.encode(rows).decode()])]


def parse(text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, TypeError) as error:
        raise UnreadableError(str(error)) from None
