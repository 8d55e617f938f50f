"""Replays. One belongs to all who played in it or posted it, and lives while any keeps it."""

import json
import sqlite3

from games.store.limits import StoreLimits
from games.store.records import Batch, ReplayRecord
from games.store.sql import (
    IS_SPARE,
    LIST,
    OF_KNOWN_PLAYERS,
    columns,
    insert,
    names_of,
    run,
)


def write_replays(db: sqlite3.Connection, batch: Batch, limits: StoreLimits) -> None:
    # A file that comes again is as new as if it had not been here.
    renew = """WHERE true ON CONFLICT (id)
        DO UPDATE SET number = (SELECT max(number) + 1 FROM replays) WHERE uploaded"""
    insert(db, "INSERT INTO replays", names_of(ReplayRecord), batch.replays, renew)
    links = [*dict.fromkeys(batch.replay_players)]
    pairs = f"SELECT {columns(2)} FROM json_each(?)"
    run(db, f"DELETE FROM replay_players WHERE (replay, player) IN ({pairs})", links)
    insert(db, "INSERT INTO replay_players", "replay, player, seat", links, OF_KNOWN_PLAYERS)
    names, of_kept = (
        "replay, seat, review, version, exercises",
        "WHERE replay IN (SELECT id FROM replays)",
    )
    insert(db, "REPLACE INTO reviews", names, batch.reviews, of_kept)
    db.executemany(
        """UPDATE history SET (accuracy, habits) = (?3, ?4) WHERE replay = ?1 AND seat = ?2
        AND player IN (SELECT player FROM replay_players WHERE replay = ?1 AND seat = ?2)""",
        [(e.replay, e.seat, e.accuracy, json.dumps(e.habits)) for e in batch.reviews],
    )
    # Spare ones past their quota go at once, so that no flood piles up.
    players = [player for _, player, _ in links]
    for uploaded, most in enumerate((limits.spare_replays_each, limits.uploads_each)):
        oldest = f"""SELECT number FROM (
            SELECT link.number,
            row_number() OVER (PARTITION BY player ORDER BY link.number DESC) age
            FROM replay_players link CROSS JOIN replays ON id = link.replay
            WHERE player IN {LIST} AND keeps AND uploaded = {uploaded} AND {IS_SPARE}
        ) WHERE age > {most}"""
        _stop_keeping(db, run(db, oldest, players))
    if any(each.uploaded for each in batch.replays):
        query = "SELECT id FROM replays WHERE uploaded ORDER BY number DESC LIMIT -1 OFFSET ?"
        delete_replays(db, [each for (each,) in db.execute(query, (limits.uploads,))])
    delete_replays(db, batch.removed_replays)


def stop_keeping_replays(db: sqlite3.Connection, player: str) -> None:
    """One that someone else keeps stays."""
    query = f"SELECT number FROM replay_players WHERE player IN {LIST}"
    _stop_keeping(db, run(db, query, [player]))


def rename_in_replays(db: sqlite3.Connection, player: str, old: str, name: str) -> None:
    """A posted file knows no players, so there it goes by each name that this one has had.

    One that a namesake has posted is theirs.
    """
    query = """WITH own AS (
        SELECT replay, seat, json_extract(players, '$[' || seat || '].name') name
        FROM replay_players JOIN replays ON id = replay
        WHERE player = ?1 AND seat IS NOT NULL AND json_valid(players)
    ) SELECT replay, seat FROM own UNION ALL
    SELECT replays.id, key FROM replays, json_each(iif(json_valid(players), players, '[]'))
    WHERE uploaded AND json_extract(value, '$.name') IN (SELECT name FROM own UNION SELECT ?2)
    AND json_extract(value, '$.name') NOT IN (
        SELECT name FROM replay_players JOIN players ON players.id = player
        WHERE replay = replays.id AND player != ?1
    )"""
    db.executemany(
        "UPDATE replays SET players = json_set(players, ?, ?) WHERE id = ? AND json_valid(players)",
        [(f"$[{seat}].name", name, replay) for replay, seat in db.execute(query, (player, old))],
    )


def delete_replays(db: sqlite3.Connection, ids: list[str]) -> None:
    matches = run(db, f"SELECT match FROM replays WHERE id IN {LIST}", ids)
    run(db, f"DELETE FROM replays WHERE id IN {LIST}", ids)
    release_matches(db, matches)


def release_matches(db: sqlite3.Connection, ids: list[str]) -> None:
    """Delete those of these matches that nothing needs any more."""
    unneeded = " AND ".join(
        f"NOT EXISTS (SELECT 1 FROM {table} WHERE match = matches.id)"
        for table in ("saves", "clashes", "rooms", "replays")
    )
    run(db, f"DELETE FROM matches WHERE id IN {LIST} AND {unneeded}", ids)
    is_gone = "match NOT IN (SELECT id FROM matches)"
    run(db, f"DELETE FROM recent_inputs WHERE match IN {LIST} AND {is_gone}", ids)


def _stop_keeping(db: sqlite3.Connection, links: list[str]) -> None:
    run(db, f"UPDATE replay_players SET keeps = 0 WHERE number IN {LIST}", links)
    unkept = f"""SELECT replay FROM replay_players link WHERE number IN {LIST}
        AND NOT EXISTS (SELECT 1 FROM replay_players WHERE replay = link.replay AND keeps)"""
    delete_replays(db, run(db, unkept, links))
