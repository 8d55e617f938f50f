"""Every change to the database. These calls block, so the server makes them on a thread."""

import sqlite3
from collections.abc import Sequence

import msgspec

from games.store.dailies import write_dailies
from games.store.database import transaction
from games.store.history import write_history
from games.store.limits import StoreLimits
from games.store.player_data import erase_results, remove_players, write_player_data
from games.store.records import Batch, day_of
from games.store.sql import IS_SPARE, KEEP_BETTER_ENTRY, LIST, columns, run

PAGES_PER_SHRINK = 500

_OLDEST_OF_OWNERS = f"""SELECT id FROM (
    SELECT id, row_number() OVER (PARTITION BY owner ORDER BY number DESC) age
    FROM replays WHERE uploaded = {{}} AND owner IN {LIST} AND {IS_SPARE}
) WHERE age > {{}}"""


class Writer:
    def __init__(self, db: sqlite3.Connection, limits: StoreLimits) -> None:
        self._db = db
        self._limits = limits
        db.execute(f"PRAGMA busy_timeout = {round(limits.busy_timeout_s * 1000)}")

    def write(self, batch: Batch) -> None:
        with transaction(self._db):
            if batch.aged_s:
                self._db.execute("UPDATE server SET age = age + ?", (batch.aged_s,))
            self._run(
                f"""INSERT INTO players (id, name, guest, profile, seen)
                SELECT {columns(4)}, (SELECT age FROM server) FROM json_each(?) WHERE true
                ON CONFLICT (id) DO UPDATE SET
                (name, seen, profile) = (excluded.name, excluded.seen, excluded.profile)""",
                batch.players,
            )
            self._run(
                f"INSERT OR IGNORE INTO matches SELECT {columns(2)} FROM json_each(?)",
                batch.matches,
            )
            self._run(
                f"""INSERT INTO recent_inputs (match, ms, log) SELECT {columns(2)},
                nullif(trim(json_extract(value, '$[2]'), '[]'), '') FROM json_each(?)""",
                batch.progress,
            )
            self._run(f"REPLACE INTO saves SELECT {columns(6)} FROM json_each(?)", batch.saves)
            self._write_rooms(batch)
            self._write_results(batch)
            self._write_series(batch)
            write_history(self._db, batch, self._limits.history_each)
            write_dailies(self._db, batch)
            self._remove(batch, write_player_data(self._db, batch, self._limits.history_each))
            self._file_recent_inputs()
        if batch.shrink:
            self._db.executescript(
                f"PRAGMA incremental_vacuum({PAGES_PER_SHRINK}); PRAGMA wal_checkpoint(PASSIVE)"
            )

    def remove_entries(self, replay_ids: Sequence[str]) -> list[str]:
        """Take games off the leaderboards; each player's best of a recent day moves up instead.

        A daily attempt that is not over goes by its match's id.
        Returns the ids that have no entry. If there are any, nothing is removed.
        """
        with transaction(self._db):
            query = "SELECT variant, player FROM scores WHERE replay = ?"
            owners = {each: self._db.execute(query, (each,)).fetchone() for each in replay_ids}
            # An attempt stays, unseen, so that its player gets no second one.
            attempts = "SELECT {} FROM json_each(?), attempts WHERE value IN (replay, match)"
            dailies = self._run(f"{attempts.format('value')} AND removed = 0", replay_ids)
            if unknown := [each for each in replay_ids if not owners[each] and each not in dailies]:
                return unknown
            self._run(
                f"UPDATE attempts SET removed = 1 WHERE match IN ({attempts.format('match')})",
                replay_ids,
            )
            self._run(f"DELETE FROM scores WHERE replay IN {LIST}", replay_ids)
            self._db.executemany(
                f"""INSERT INTO scores SELECT variant, 'all', player, name, score, ms, merit, made,
                replay, inhuman, keeps_replay FROM scores WHERE variant = ? AND player = ?
                {KEEP_BETTER_ENTRY}""",
                filter(None, owners.values()),
            )
            return []

    def _run(self, statement: str, rows: Sequence[object]) -> list[str]:
        return run(self._db, statement, rows)

    def _write_rooms(self, batch: Batch) -> None:
        self._run(f"DELETE FROM rooms WHERE code IN {LIST}", [*batch.rooms])
        self._run(
            f"INSERT INTO rooms SELECT {columns(3)} FROM json_each(?)",
            [(code, room.match, room) for code, room in batch.rooms.items() if room],
        )

    def _write_results(self, batch: Batch) -> None:
        self._run(
            # A file that comes again is as new as if it had not been here.
            f"""INSERT INTO replays SELECT NULL, {columns(7)} FROM json_each(?) WHERE true
            ON CONFLICT (id) DO UPDATE SET owner = excluded.owner,
            number = (SELECT max(number) + 1 FROM replays) WHERE uploaded""",
            batch.replays,
        )
        self._run(
            f"""REPLACE INTO reviews SELECT {columns(3)} FROM json_each(?)
            WHERE json_extract(value, '$[0]') IN (SELECT id FROM replays)""",
            batch.reviews,
        )
        self._run(
            f"""INSERT INTO scores SELECT {columns(10)}, 1 FROM json_each(?) WHERE true
            {KEEP_BETTER_ENTRY}""",
            [
                (entry.variant, period, *msgspec.structs.astuple(entry)[1:])
                for entry in batch.entries
                for period in ("all", day_of(entry.made))
            ],
        )

    def _write_series(self, batch: Batch) -> None:
        if batch.series:
            self._run("INSERT INTO series SELECT NULL, value FROM json_each(?)", batch.series)
            query = "DELETE FROM series WHERE number <= (SELECT max(number) FROM series) - ?"
            self._db.execute(query, (self._limits.past_series,))

    def _crowded_out(self, batch: Batch) -> list[str]:
        """Spare replays past their quota. They go at once, so that no flood piles up."""
        limits = self._limits
        uploaders = [replay.owner for replay in batch.replays if replay.uploaded]
        players = [replay.owner for replay in batch.replays if not replay.uploaded]
        crowded = [
            *self._run(_OLDEST_OF_OWNERS.format(0, limits.spare_replays_each), players),
            *self._run(_OLDEST_OF_OWNERS.format(1, limits.uploads_each), uploaders),
        ]
        if uploaders:
            query = f"""SELECT id FROM replays WHERE uploaded = 1 AND id NOT IN {LIST}
                ORDER BY number DESC LIMIT -1 OFFSET {limits.uploads}"""
            crowded += self._run(query, ["", *crowded])  # with no rows it would not run
        return crowded

    def _remove(self, batch: Batch, released: list[str]) -> None:
        erased = erase_results(self._db, batch.erased_players)
        replays = [*batch.removed_replays, *erased, *self._crowded_out(batch)]
        released += batch.released
        released += remove_players(self._db, batch.removed_players + batch.erased_players)
        released += self._run(f"SELECT match FROM replays WHERE id IN {LIST}", replays)
        self._run(f"DELETE FROM replays WHERE id IN {LIST}", replays)
        self._run(
            f"""DELETE FROM scores
            WHERE (replay, period) IN (SELECT {columns(2)} FROM json_each(?))""",
            batch.removed_entries,
        )
        self._run(
            f"""UPDATE scores SET keeps_replay = 0
            WHERE (replay, period) IN (SELECT {columns(2)} FROM json_each(?))""",
            batch.unshown_entries,
        )
        self._run(
            f"""DELETE FROM matches WHERE id IN {LIST}
            AND NOT EXISTS (SELECT 1 FROM saves WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM clashes WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE match = matches.id)
            AND NOT EXISTS (SELECT 1 FROM replays WHERE match = matches.id)""",
            released,
        )
        self._run(
            f"""DELETE FROM recent_inputs WHERE match IN {LIST}
            AND match NOT IN (SELECT id FROM matches)""",
            released,
        )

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
