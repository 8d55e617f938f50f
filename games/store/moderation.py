"""What the owner's page and commands ask of the database."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from games.store import owners

LINES_SHOWN = 20

_IS_FOUND = "(:text = '' OR instr(folded(name), folded(:text)))"
_PRESENT_NAME = "coalesce((SELECT nullif(name, '') FROM players WHERE id = player), name)"


class ListedPlayer(NamedTuple):
    """A player whom the owner can act on."""

    id: str
    handle: str
    name: str
    games: int = 0
    visited: int = 0  # 0 where an upgrade could not tell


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

    def has_owner(self) -> bool:
        return bool(self._db.execute("SELECT 1 FROM owner_browsers").fetchone())

    def player_with(self, handle: str) -> ListedPlayer | None:
        return next(iter(self._players("handle = :text", handle.strip().lower())), None)

    def players_among(self, ids: Sequence[str]) -> list[ListedPlayer]:
        return self._players("id IN (SELECT value FROM json_each(:text))", json.dumps(ids))

    def players_named(self, name: str) -> list[ListedPlayer]:
        return self._players("NOT guest AND folded(name) = folded(:text)", name)

    def players(self, text: str = "", most: int = LINES_SHOWN) -> list[ListedPlayer]:
        """Those with the text in their name."""
        return self._players(f"name != '' AND {_IS_FOUND}", text, most)

    def _players(self, condition: str, text: str, most: int = -1) -> list[ListedPlayer]:
        """The last seen first, after any whose whole name is the text."""
        query = f"""SELECT id, handle, name,
            (SELECT count(*) FROM history WHERE player = id), visited FROM (
                SELECT * FROM players WHERE {condition} ORDER BY
                :text = '' OR folded(name) != folded(:text), visited DESC, rowid DESC LIMIT {most}
            )"""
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
