"""Every change to the database. These calls block, so the server makes them on a thread."""

import sqlite3
from collections.abc import Sequence

from games.store.dailies import write_dailies
from games.store.database import transaction
from games.store.duel_changes import write_duels
from games.store.exercises import write_exercises
from games.store.history import write_history
from games.store.leaderboards import write_entries
from games.store.limits import StoreLimits
from games.store.months import write_months
from games.store.player_data import write_player_data
from games.store.player_tables import merge_players, remove_players, replace_name_copies
from games.store.ratings import write_ratings
from games.store.records import Batch
from games.store.replays import release_matches, write_replays
from games.store.sql import ERASED_NAME, LIST, columns, insert, run
from games.store.ways_back import write_ways_back

PAGES_PER_SHRINK = 500


class Writer:
    """Writes each batch in one transaction."""

    def __init__(self, db: sqlite3.Connection, limits: StoreLimits) -> None:
        self._db = db
        self._limits = limits
        db.execute(f"PRAGMA busy_timeout = {round(limits.busy_timeout_s * 1000)}")

    def write(self, batch: Batch) -> None:
        with transaction(self._db):
            if batch.aged_s:
                self._db.execute("UPDATE server SET age = age + ?", (batch.aged_s,))
            self._run(
                f"""INSERT INTO players (id, name, guest, profile, visited, seen, handle)
                SELECT {columns(5)}, (SELECT age FROM server), lower(hex(randomblob(8)))
                FROM json_each(?) WHERE true
                ON CONFLICT (id) DO UPDATE SET visited = max(visited, excluded.visited),
                (name, seen, profile) = (excluded.name, excluded.seen, excluded.profile)""",
                batch.players,
            )
            insert(self._db, "INSERT OR IGNORE INTO matches", "id, setup", batch.matches)
            self._run(
                f"""INSERT INTO recent_inputs (match, ms, log) SELECT {columns(2)},
                nullif(trim(json_extract(value, '$[2]'), '[]'), '') FROM json_each(?)""",
                batch.progress,
            )
            for source, target in batch.merged_players:
                merge_players(self._db, source, target)
            self._write_rooms(batch)
            self._write_series(batch)
            write_player_data(self._db, batch)
            write_ways_back(self._db, batch)
            write_entries(self._db, batch)
            batch = write_duels(self._db, batch, self._limits.duel_turn_s)
            write_history(self._db, batch, self._limits.history_each)
            write_ratings(self._db, batch)
            write_months(self._db, batch)
            write_dailies(self._db, batch)
            write_replays(self._db, batch, self._limits)
            write_exercises(self._db, batch, self._limits.mistakes_each)
            for reset in batch.reset_names:
                replace_name_copies(self._db, *reset)
            remove_players(self._db, batch.removed_players, is_erasure=False)
            remove_players(self._db, batch.erased_players, is_erasure=True)
            release_matches(self._db, batch.released)
            self._file_recent_inputs()
        if batch.erased_players or batch.reset_names:  # the log still has the pages as they were
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if batch.shrink:
            self._db.executescript(
                f"PRAGMA incremental_vacuum({PAGES_PER_SHRINK}); PRAGMA wal_checkpoint(PASSIVE)"
            )

    def _run(self, statement: str, rows: Sequence[object]) -> list[str]:
        return run(self._db, statement, rows)

    def _write_rooms(self, batch: Batch) -> None:
        self._run(f"DELETE FROM rooms WHERE code IN {LIST}", [*batch.rooms])
        rows = [(code, room.match, room) for code, room in batch.rooms.items() if room]
        insert(self._db, "INSERT INTO rooms", "code, match, state", rows)

    def _write_series(self, batch: Batch) -> None:
        for series in batch.series:
            query = "INSERT INTO series VALUES (NULL, ?, ?)"
            number = self._db.execute(query, (series.day, series.rounds)).lastrowid
            rows = [(number, e.place, e.player, e.name, e.points) for e in series.lines]
            insert(
                self._db, "INSERT INTO series_lines", "series, place, player, name, points", rows
            )
            # Someone may have been erased since the series ended.
            self._db.execute(
                """UPDATE series_lines SET (player, name) = (NULL, ?) WHERE series = ?
                AND player IS NOT NULL AND player NOT IN (SELECT id FROM players)""",
                (ERASED_NAME, number),
            )
            query = "DELETE FROM series WHERE number <= ? - ?"
            self._db.execute(query, (number, self._limits.past_series))

    def _file_recent_inputs(self) -> None:
        """Once enough has gathered, join each match's recent parts into one indexed part."""
        (count,) = self._db.execute("SELECT coalesce(max(id), 0) FROM recent_inputs").fetchone()
        if count < self._limits.recent_inputs:
            return
        self._db.execute(
            """INSERT INTO inputs (match, ms, log) SELECT match, max(ms), group_concat(log)
            FROM (SELECT * FROM recent_inputs ORDER BY match, id)
            WHERE match IN (SELECT id FROM matches) GROUP BY match"""
        )
        self._db.execute("DELETE FROM recent_inputs")
