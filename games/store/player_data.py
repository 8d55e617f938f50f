"""A player's devices and saved games, and all that is theirs when they are merged or erased."""

import sqlite3

from games.store import history
from games.store.records import Batch, Device, Save
from games.store.sql import KEEP_BETTER_ENTRY, LIST, columns, run

_OWN_TABLES = ("saves", "clashes", "history")


class PlayerData:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def player_of(self, device: str) -> str:
        row = self._db.execute("SELECT player FROM devices WHERE id = ?", (device,)).fetchone()
        return str(row[0]) if row else device

    def devices(self, player: str) -> list[Device]:
        """Empty until a second one has been paired."""
        query = "SELECT * FROM devices WHERE player = ? ORDER BY paired, id"
        return [Device(*row) for row in self._db.execute(query, (player,))]

    def saves(self, player: str) -> list[Save]:
        """The last touched first."""
        query = "SELECT * FROM saves WHERE player = ? ORDER BY touched DESC"
        return [Save(*row) for row in self._db.execute(query, (player,))]

    def clashes(self, player: str) -> list[Save]:
        query = "SELECT * FROM clashes WHERE player = ?"
        return [Save(*row) for row in self._db.execute(query, (player,))]

    def entries(self, player: str) -> list[dict[str, object]]:
        names = ("variant", "period", "score", "ms", "made", "replay")
        rows = self._db.execute(
            f"SELECT {', '.join(names)} FROM scores WHERE player = ?", (player,)
        )
        return [dict(zip(names, row, strict=True)) for row in rows]

    def replay_ids(self, player: str) -> list[str]:
        """Those that they have uploaded or played in, as far as they are kept."""
        query = """SELECT id FROM replays WHERE uploaded IN (0, 1) AND owner = :player UNION
            SELECT id FROM history JOIN replays ON id = replay WHERE player = :player"""
        return [each for (each,) in self._db.execute(query, {"player": player})]


def write_player_data(db: sqlite3.Connection, batch: Batch, most_history: int) -> list[str]:
    """Returns the matches that may no longer be needed."""
    released: list[str] = []
    for source, target in batch.merged_players:
        released += _merge_saves(db, source, target, _merge_attempts(db, source, target))
        _merge_results(db, source, target)
        history.trim(db, target, most_history)
        db.execute("UPDATE devices SET player = ? WHERE player = ?", (target, source))
        db.execute("DELETE FROM players WHERE id = ?", (source,))
    run(db, f"REPLACE INTO devices SELECT {columns(4)} FROM json_each(?)", batch.devices)
    for match, is_kept in batch.settled_clashes:
        released += _settle(db, match, is_kept)
    return released


def erase_results(db: sqlite3.Connection, players: list[str]) -> list[str]:
    """Returns the replays that go too. One that is in another's history stays."""
    for table in ("scores", "attempts"):
        run(db, f"DELETE FROM {table} WHERE player IN {LIST}", players)
    own = f"uploaded IN (0, 1) AND owner IN {LIST}"
    theirs = "(SELECT value FROM json_each(?1))"
    run(
        db,
        f"""UPDATE replays SET owner = '' WHERE owner IN {theirs}
        AND id IN (SELECT replay FROM history WHERE seats > 1 AND player NOT IN {theirs})""",
        players,
    )
    return run(db, f"SELECT id FROM replays WHERE {own}", players)


def remove_players(db: sqlite3.Connection, players: list[str]) -> list[str]:
    """What others can see of them stays. Returns the matches that may no longer be needed."""
    released = [
        match
        for table in ("saves", "clashes")
        for match in run(db, f"SELECT match FROM {table} WHERE player IN {LIST}", players)
    ]
    for table in _OWN_TABLES:
        run(db, f"DELETE FROM {table} WHERE player IN {LIST}", players)
    run(db, f"DELETE FROM scores WHERE player IN {LIST} AND NOT keeps_replay", players)
    run(db, f"DELETE FROM attempts WHERE player IN {LIST} AND course IS NULL", players)
    is_known = f"EXISTS (SELECT 1 FROM players WHERE id IN {LIST} AND NOT guest)"
    run(db, f"UPDATE server SET removals = removals + 1 WHERE {is_known}", players)
    run(db, f"DELETE FROM players WHERE id IN {LIST}", players)
    # With no row, a device that was signed out would be its first player again.
    is_free = "id NOT IN (SELECT id FROM players)"
    run(db, f"DELETE FROM devices WHERE player IN {LIST} AND {is_free}", players)
    run(
        db,
        f"""UPDATE devices SET player = lower(hex(randomblob(16))), label = ''
        WHERE player IN {LIST}""",
        players,
    )
    return released


def _merge_attempts(db: sqlite3.Connection, source: str, target: str) -> list[str]:
    """Of two attempts at one daily, the later becomes practice. Returns the matches of those."""
    both = {"source": source, "target": target}
    later = db.execute(
        """SELECT match FROM attempts later WHERE player IN (:source, :target) AND EXISTS (
            SELECT 1 FROM attempts WHERE player IN (:source, :target)
            AND (day, title) = (later.day, later.title)
            AND (began, player) < (later.began, later.player)
        )""",
        both,
    ).fetchall()
    theirs = "player IN (:source, :target) AND match = :match"
    for statement in (
        f"DELETE FROM attempts WHERE {theirs}",
        f"UPDATE history SET ranked = 0 WHERE {theirs}",
        "UPDATE matches SET setup = json_set(setup, '$.practice', json('true')) WHERE id = :match",
    ):
        db.executemany(statement, (both | {"match": match} for (match,) in later))
    db.execute("UPDATE attempts SET player = :target WHERE player = :source", both)
    return [match for (match,) in later]


def _merge_saves(db: sqlite3.Connection, source: str, target: str, spare: list[str]) -> list[str]:
    """A game that can be played on beats one that cannot, and two such wait for a choice."""

    def matters(save: Save) -> bool:
        """One from before the upgrade has no score, and may well be open."""
        return (save.is_open or save.score is None) and save.match not in spare

    own = {each.slot: each for each in PlayerData(db).saves(target)}
    released = []
    for save in PlayerData(db).saves(source):
        rival = own.get(save.slot)
        if matters(save) or not rival or (save.is_open and not matters(rival)):
            table = "clashes" if rival and matters(rival) else "saves"
            row = (target, save.slot, save.match, save.is_open, save.score, save.touched)
            db.execute(f"REPLACE INTO {table} VALUES (?, ?, ?, ?, ?, ?)", row)
        released += [each.match for each in (save, rival) if each]
    db.execute("DELETE FROM saves WHERE player = ?", (source,))
    db.execute("UPDATE clashes SET player = ? WHERE player = ?", (target, source))
    return released


def _merge_results(db: sqlite3.Connection, source: str, target: str) -> None:
    both = {"source": source, "target": target}
    query = "SELECT coalesce(max(number), 0) FROM history WHERE player = :target"
    both["last"] = db.execute(query, both).fetchone()[0]
    for statement in (
        f"""INSERT INTO history SELECT :target,
        :last + row_number() OVER (ORDER BY coalesce(at, 0), number),
        {", ".join(history.FIELDS[2:])} FROM history WHERE player IN (:source, :target)""",
        "DELETE FROM history WHERE player = :source OR (player = :target AND number <= :last)",
        f"""INSERT INTO scores SELECT variant, period, :target, name, score, ms, merit, made,
        replay, inhuman, keeps_replay FROM scores WHERE player = :source {KEEP_BETTER_ENTRY}""",
        "DELETE FROM scores WHERE player = :source",
        "UPDATE replays SET owner = :target WHERE uploaded IN (0, 1) AND owner = :source",
    ):
        db.execute(statement, both)


def _settle(db: sqlite3.Connection, match: str, is_kept: bool) -> list[str]:
    query = """SELECT saves.match FROM clashes JOIN saves USING (player, variant)
        WHERE clashes.match = ?"""
    released = [match, *(each for (each,) in db.execute(query, (match,)))]
    if is_kept:
        db.execute("REPLACE INTO saves SELECT * FROM clashes WHERE match = ?", (match,))
    db.execute("DELETE FROM clashes WHERE match = ?", (match,))
    return released
