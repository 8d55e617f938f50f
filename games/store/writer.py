"""Every change to the database. These calls block, so the server makes them on a thread."""

import sqlite3
from collections.abc import Sequence

import msgspec

from games.store.database import transaction
from games.store.records import Batch, day_of

RECENT_INPUTS_LIMIT = 5000

_LIST = "(SELECT value FROM json_each(?))"
_KEEP_BETTER = """ON CONFLICT (variant, period, player)
    DO UPDATE SET (name, score, ms, merit, made, replay) =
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
                ON CONFLICT (id) DO UPDATE SET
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
            self._remove(batch)
            self._file_recent_inputs()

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

    def _run(self, statement: str, rows: Sequence[object]) -> list[str]:
        """Hand SQLite all rows as one JSON text: row by row, each would fight for the GIL."""
        if not rows:
            return []
        return [row[0] for row in self._db.execute(statement, [msgspec.json.encode(rows).decode()])]

    def _write_rooms(self, batch: Batch) -> None:
        self._run(f"DELETE FROM rooms WHERE code IN {_LIST}", [*batch.rooms])
        self._run(
            f"INSERT INTO rooms SELECT {_columns(3)} FROM json_each(?)",
            [(code, room.match, room) for code, room in batch.rooms.items() if room],
        )

    def _write_results(self, batch: Batch) -> None:
        self._run(
            f"INSERT OR IGNORE INTO replays SELECT NULL, {_columns(6)} FROM json_each(?)",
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

    def _remove(self, batch: Batch) -> None:
        players, replays = batch.removed_players, batch.removed_replays
        released = [
            *batch.released,
            *self._run(f"SELECT match FROM saves WHERE player IN {_LIST}", players),
            *self._run(f"SELECT match FROM replays WHERE id IN {_LIST}", replays),
        ]
        self._run(f"DELETE FROM saves WHERE player IN {_LIST}", players)
        self._run(f"DELETE FROM players WHERE id IN {_LIST}", players)
        self._run(f"DELETE FROM replays WHERE id IN {_LIST}", replays)
        self._run(
            f"DELETE FROM scores WHERE period != 'all' AND replay IN {_LIST}",
            batch.removed_daily_entries,
        )
        self._run(
            f"""DELETE FROM matches WHERE id IN {_LIST}
            AND NOT EXISTS (SELECT 1 FROM saves WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM replays WHERE match = matches.id)""",
            released,
        )

    def _file_recent_inputs(self) -> None:
        """Once enough has gathered, join each match's recent parts into one indexed part."""
        (count,) = self._db.execute("SELECT coalesce(max(id), 0) FROM recent_inputs").fetchone()
        if count < RECENT_INPUTS_LIMIT:
            return
        self._db.execute(
            """INSERT INTO inputs (match, ms, log) SELECT match, max(ms), group_concat(log)
            FROM (SELECT * FROM recent_inputs ORDER BY match, id)
            WHERE match IN (SELECT id FROM matches) GROUP BY match"""
        )
        self._db.execute("DELETE FROM recent_inputs")
