"""What the owner's page asks of the database."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from games.store import owners
from games.store.sql import LIST

LINES_SHOWN = 20

_IS_FOUND = "instr(lower(name), lower(:text))"
_PRESENT_NAME = "coalesce((SELECT nullif(name, '') FROM players WHERE id = player), name)"


class ListedPlayer(NamedTuple):
    """A player whom the owner can act on."""

    id: str
    handle: str
    name: str


class ListedResult(NamedTuple):
    """An entry of a leaderboard, or an attempt at a daily."""

    id: str  # of its replay, or of a daily's match
    name: str
    leaderboard: str | None
    daily_title: str | None
    made: float
    score: int
    ms: int
    turns: int | None
    won: bool | None


class ModerationQueries:
    """The queries for the owner's keys, and for finding players and results by a name."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def is_owner(self, browser_key: str) -> bool:
        return owners.is_browser_key(self._db, browser_key)

    def is_link_key(self, key: str, now: float) -> bool:
        return owners.is_link_key(self._db, key, now)

    def player_with(self, handle: str) -> ListedPlayer | None:
        query = "SELECT id, handle, name FROM players WHERE handle = ?"
        row = self._db.execute(query, (handle,)).fetchone()
        return ListedPlayer(*row) if row else None

    def handles(self, players: Sequence[str]) -> dict[str, str]:
        query = f"SELECT id, handle FROM players WHERE id IN {LIST}"
        return dict(self._db.execute(query, (json.dumps(players),)))

    def players(self, text: str) -> list[ListedPlayer]:
        """Those with the text in their name, the last seen first."""
        query = f"""SELECT id, handle, name FROM players WHERE name != '' AND {_IS_FOUND}
            ORDER BY lower(name) != lower(:text), seen DESC, rowid DESC LIMIT {LINES_SHOWN}"""
        return [ListedPlayer(*row) for row in self._db.execute(query, {"text": text})]

    def results(self, text: str) -> list[ListedResult]:
        """The newest of those players."""
        query = f"""SELECT * FROM (
            SELECT replay, {_PRESENT_NAME} name, variant, NULL, made, score, ms, NULL, NULL
            FROM scores GROUP BY replay
            UNION ALL
            SELECT match, {_PRESENT_NAME}, NULL, title, began, score, ms, turns, won
            FROM attempts WHERE NOT removed
        ) WHERE {_IS_FOUND} ORDER BY made DESC LIMIT {LINES_SHOWN}"""
        return [ListedResult(*row) for row in self._db.execute(query, {"text": text})]
