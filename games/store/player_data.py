"""A player's devices and saved games."""

import sqlite3

from games.store.dailies import later_attempts
from games.store.records import Batch, Device, Save
from games.store.sql import insert, names_of


class PlayerData:
    """The queries for a player's devices and saved games."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def player_of(self, device: str) -> str:
        row = self._db.execute("SELECT player FROM devices WHERE id = ?", (device,)).fetchone()
        return str(row[0]) if row else device

    def devices(self, player: str) -> list[Device]:
        """Empty until a second one has been paired."""
        query = f"SELECT {names_of(Device)} FROM devices WHERE player = ? ORDER BY paired, id"
        return [Device(*row) for row in self._db.execute(query, (player,))]

    def a_device_of(self, player: str) -> str:
        return next((each.id for each in self.devices(player)), player)

    def saves(self, player: str) -> list[Save]:
        """The last touched first."""
        query = f"SELECT {names_of(Save)} FROM saves WHERE player = ? ORDER BY touched DESC"
        return [Save(*row) for row in self._db.execute(query, (player,))]

    def clashes(self, player: str) -> list[Save]:
        """Saved games that came with a second device, and found their slot taken."""
        query = f"SELECT {names_of(Save)} FROM clashes WHERE player = ?"
        return [Save(*row) for row in self._db.execute(query, (player,))]


def write_player_data(db: sqlite3.Connection, batch: Batch) -> None:
    insert(db, "REPLACE INTO saves", names_of(Save), batch.saves)
    db.executemany("DELETE FROM saves WHERE player = ? AND variant = ?", batch.dropped_saves)
    insert(db, "REPLACE INTO devices", names_of(Device), batch.devices)
    for match, is_kept in batch.settled_clashes:
        if is_kept:
            db.execute("REPLACE INTO saves SELECT * FROM clashes WHERE match = ?", (match,))
        db.execute("DELETE FROM clashes WHERE match = ?", (match,))


def merge_saves(db: sqlite3.Connection, source: str, target: str) -> None:
    """A game that can be played on beats one that cannot, and two such wait for a choice."""
    spare = later_attempts(db, source, target)

    def matters(save: Save) -> bool:
        """One from before the upgrade has no score, and may well be open."""
        return (save.is_open or save.score is None) and save.match not in spare

    own = {each.slot: each for each in PlayerData(db).saves(target)}
    for save in PlayerData(db).saves(source):
        rival = own.get(save.slot)
        if matters(save) or not rival or (save.is_open and not matters(rival)):
            table = "clashes" if rival and matters(rival) else "saves"
            save.player = target
            insert(db, f"REPLACE INTO {table}", names_of(Save), [save])
    db.execute("DELETE FROM saves WHERE player = ?", (source,))
