"""Who has played whom."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from games.store.sql import LIST

Named = tuple[str, str | None]  # a name, and the handle of its player's page


class HeadToHead(NamedTuple):
    """One player's rounds against another."""

    handle: str
    name: str
    won: int
    lost: int
    tied: int


class Rivals:
    """The queries for them. Everything comes of the history, so an erased player is in none."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def of(self, player: str, most: int = -1) -> list[HeadToHead]:
        """The most played first. Team-mates are no rivals."""
        rows = self._db.execute(
            """SELECT handle, name, won, lost, tied FROM (
                SELECT other.player, count(*) rounds, sum(own.rival_place < other.rival_place) won,
                sum(own.rival_place > other.rival_place) lost,
                sum(own.rival_place = other.rival_place) tied
                FROM history own INDEXED BY rounds_by_player
                CROSS JOIN history other INDEXED BY rounds_by_match USING (match)
                WHERE own.player = ? AND own.seats > 1 AND other.seats > 1
                AND other.player != own.player AND own.rival_place + other.rival_place IS NOT NULL
                AND (own.team IS NULL OR own.team != other.team) GROUP BY other.player
                ORDER BY rounds DESC LIMIT ?
            ) JOIN players ON id = player ORDER BY rounds DESC, name""",
            (player, most),
        )
        return [HeadToHead(*row) for row in rows]

    def others_in(self, player: str, matches: Sequence[str]) -> dict[str, list[Named]]:
        """By match, the other people who played in it."""
        found: dict[str, list[Named]] = {}
        for match, name, handle in self._db.execute(
            f"""SELECT match, name, iif(guest, NULL, handle) FROM history INDEXED BY rounds_by_match
            JOIN players ON id = player
            WHERE seats > 1 AND match IN {LIST} AND player != ? ORDER BY place, seat""",
            (msgspec.json.encode(matches).decode(), player),
        ):
            found.setdefault(match, []).append((name, handle))
        return found

    def player_with(self, handle: str) -> tuple[str, str] | None:
        """Their id and name."""
        query = "SELECT id, name FROM players WHERE handle = ? AND NOT guest AND name != ''"
        found: tuple[str, str] | None = self._db.execute(query, (handle,)).fetchone()
        return found
