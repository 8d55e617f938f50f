"""Every change to the database. These calls block, so the server makes them on a thread."""

import sqlite3
from collections.abc import Sequence

import msgspec

from games.store.database import transaction
from games.store.records import Batch, day_of

PLAYER_LIFETIME_S = 400 * 24 * 3600  # as long as the session cookie
SPARE_REPLAYS = 1000  # kept beside those that a leaderboard points to
RECENT_INPUTS_LIMIT = 5000

_KEEP_BETTER = """ON CONFLICT DO UPDATE SET (name, score, ms, merit, made, replay) =
    (excluded.name, excluded.score, excluded.ms, excluded.merit, excluded.made, excluded.replay)
    WHERE excluded.merit > merit"""


def _columns(count: int) -> str:
    return ", ".join(f"json_extract(value, '$[{index}]')" for index in range(count))


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        db.execute("PRAGMA synchronous = FULL")

    def write(self, batch: Batch) -> None:
        with transaction(self._db):
            self._run(
                f"""INSERT INTO players SELECT {_columns(5)} FROM json_each(?) WHERE true
                ON CONFLICT DO UPDATE SET
                (name, seen, profile) = (excluded.name, excluded.seen, excluded.profile)""",
                batch.players,
            )
            self._run(
                f"INSERT OR IGNORE INTO matches SELECT {_columns(2)} FROM json_each(?)",
                batch.matches,
            )
            self._run(
                f"""INSERT INTO recent_inputs (match, ms, log) SELECT {_columns(2)},
                nullif(trim(json_extract(value, '$[2]'), '[]'), '') FROM json_each(?)""",
                batch.progress,
            )
            self._run(f"REPLACE INTO saves SELECT {_columns(3)} FROM json_each(?)", batch.saves)
            self._write_rooms(batch)
            self._write_results(batch)
            self._release(batch.released)
            self._remove_players(batch.departed_guests)
            self._file_recent_inputs()

    def sweep(self, wall: float, guests_too: bool = False) -> None:
        """Remove what has outlived its use."""
        with transaction(self._db):
            self._remove_players(
                self._ids(
                    "SELECT id FROM players WHERE seen < ? OR (guest AND ?)",
                    wall - PLAYER_LIFETIME_S,
                    guests_too,
                )
            )
            self._db.execute("DELETE FROM scores WHERE period NOT IN ('all', ?)", (day_of(wall),))
            spare = """FROM replays WHERE NOT EXISTS (SELECT 1 FROM scores WHERE replay = id)
                ORDER BY number DESC LIMIT -1 OFFSET ?"""
            matches = self._ids(f"SELECT match {spare}", SPARE_REPLAYS)
            self._db.execute(
                f"DELETE FROM replays WHERE number IN (SELECT number {spare})", (SPARE_REPLAYS,)
            )
            self._release(matches)

    def remove_entry(self, replay_id: str) -> bool:
        """Take a game off the leaderboards. Its player's best of the day, if another, moves up."""
        with transaction(self._db):
            query = "SELECT variant, player FROM scores WHERE replay = ?"
            owner = self._db.execute(query, (replay_id,)).fetchone()
            if owner is None:
                return False
            self._db.execute("DELETE FROM scores WHERE replay = ?", (replay_id,))
            self._db.execute(
                f"""INSERT INTO scores SELECT variant, 'all', player, name, score, ms, merit, made,
                replay FROM scores WHERE variant = ? AND player = ? {_KEEP_BETTER}""",
                owner,
            )
            return True

    def _run(self, statement: str, rows: Sequence[object]) -> None:
        """Hand SQLite all rows as one JSON text: row by row, each would fight for the GIL."""
        if rows:
            self._db.execute(statement, (msgspec.json.encode(rows).decode(),))

    def _ids(self, query: str, *values: object) -> list[str]:
        return [found for (found,) in self._db.execute(query, values)]

    def _write_rooms(self, batch: Batch) -> None:
        self._run(
            "DELETE FROM rooms WHERE code IN (SELECT value FROM json_each(?))", [*batch.rooms]
        )
        self._run(
            f"INSERT INTO rooms SELECT {_columns(3)} FROM json_each(?)",
            [(code, room.match, room) for code, room in batch.rooms.items() if room],
        )

    def _write_results(self, batch: Batch) -> None:
        self._run(
            f"INSERT OR IGNORE INTO replays SELECT NULL, {_columns(5)} FROM json_each(?)",
            batch.replays,
        )
        self._run(
            f"INSERT INTO scores SELECT {_columns(9)} FROM json_each(?) WHERE true {_KEEP_BETTER}",
            [
                (e.variant, period, e.player, e.name, e.score, e.ms, e.merit, e.made, e.replay)
                for e in batch.entries
                for period in ("all", day_of(e.made))
            ],
        )

    def _release(self, matches: list[str]) -> None:
        self._run(
            """DELETE FROM matches WHERE id IN (SELECT value FROM json_each(?))
            AND NOT EXISTS (SELECT 1 FROM saves WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM replays WHERE match = matches.id)""",
            matches,
        )

    def _remove_players(self, players: list[str]) -> None:
        if not players:
            return
        theirs = "saves WHERE player IN (SELECT value FROM json_each(?))"
        matches = self._ids(f"SELECT match FROM {theirs}", msgspec.json.encode(players).decode())
        self._run(f"DELETE FROM {theirs}", players)
        self._run("DELETE FROM players WHERE id IN (SELECT value FROM json_each(?))", players)
        self._release(matches)

    def _file_recent_inputs(self) -> None:
        """Once enough has gathered, join each match's recent parts into one indexed part."""
        if not self._ids("SELECT match FROM recent_inputs WHERE id = ?", RECENT_INPUTS_LIMIT):
            return
        self._db.execute(
            """INSERT INTO inputs (match, ms, log) SELECT match, max(ms), group_concat(log)
            FROM (SELECT * FROM recent_inputs ORDER BY match, id)
            WHERE match IN (SELECT id FROM matches) GROUP BY match"""
        )
        self._db.execute("DELETE FROM recent_inputs")
