"""The queries of live play. They are short, and none waits for the writer, only for the disk."""

import sqlite3
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from games import catalog, replay_file
from games.core.setup import Setup
from games.replay_file import Replay, Result
from games.store.records import MatchRecord, PastSeries, PlayerRecord, Profile
from games.store.rooms import RoomRecord, decode_room

LEADERBOARD_LENGTH = 100
_TOP_ENTRIES = f"""SELECT * FROM (
    SELECT * FROM scores WHERE variant = :variant AND period = :period AND inhuman = {{}}
    ORDER BY merit DESC, made LIMIT {LEADERBOARD_LENGTH}
)"""

T = TypeVar("T")


class UnreadableError(ValueError):
    """One stored thing makes no sense. The rest of the database may be fine."""


class Standing(Struct):
    player: str
    name: str
    score: int
    ms: int
    replay: str
    inhuman: bool


class Reader:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # Damaged text should fail where it is parsed, not in the middle of a query.
        db.text_factory = lambda raw: raw.decode(errors="replace")

    def secret(self) -> str:
        return str(self._db.execute("SELECT secret FROM server").fetchone()[0])

    def player(self, player_id: str) -> PlayerRecord | None:
        query = "SELECT name, guest, profile FROM players WHERE id = ?"
        if row := self._db.execute(query, (player_id,)).fetchone():
            name, guest, profile = row
            return PlayerRecord(player_id, name, bool(guest), _parse(profile, Profile))
        return None

    def saved_match(self, player_id: str, slot: str) -> MatchRecord | None:
        query = "SELECT match FROM saves WHERE player = ? AND variant = ?"
        row = self._db.execute(query, (player_id, slot)).fetchone()
        return self.match(row[0]) if row else None

    def match(self, match_id: str) -> MatchRecord:
        setup = self._setup(match_id)
        # One statement, because the writer moves rows from one of these tables to the other.
        parts = self._db.execute(
            """SELECT 0, id, ms, log FROM inputs WHERE match = :id
            UNION ALL SELECT 1, id, ms, log FROM recent_inputs WHERE match = :id ORDER BY 1, 2""",
            {"id": match_id},
        ).fetchall()
        log = ",".join(str(part[3]) for part in parts if part[3])
        ms = _parse(str(parts[-1][2]), int) if parts else 0
        return MatchRecord(match_id, setup, ms, _parse(f"[{log}]", list[int]))

    def room_codes(self) -> list[str]:
        return [code for (code,) in self._db.execute("SELECT code FROM rooms")]

    def room(self, code: str) -> RoomRecord:
        row = self._db.execute("SELECT state FROM rooms WHERE code = ?", (code,)).fetchone()
        try:
            return decode_room(row[0])
        except (msgspec.DecodeError, TypeError) as error:
            raise UnreadableError(str(error)) from None

    def replay(self, replay_id: str) -> Replay | None:
        query = "SELECT match, length, ms, players FROM replays WHERE id = ?"
        if row := self._db.execute(query, (replay_id,)).fetchone():
            match_id, length, ms, players = row
            match = self.match(match_id)
            results = _parse(players, list[Result])
            return replay_file.build(match.setup, results, ms, match.log[: 3 * length])
        return None

    def replay_outline(self, replay_id: str) -> tuple[Setup, int] | None:
        """A replay's setup and length in time, without reading its log."""
        query = "SELECT match, ms FROM replays WHERE id = ?"
        row = self._db.execute(query, (replay_id,)).fetchone()
        return (self._setup(row[0]), row[1]) if row else None

    def review(self, replay_id: str, seat: int) -> str | None:
        query = "SELECT review FROM reviews WHERE replay = ? AND seat = ?"
        row = self._db.execute(query, (replay_id, seat)).fetchone()
        return str(row[0]) if row else None

    def past_series(self) -> list[PastSeries]:
        """Newest first."""
        rows = self._db.execute("SELECT record FROM series ORDER BY number DESC")
        return [_parse(record, PastSeries) for (record,) in rows]

    def leaderboard(self, variant: str, period: str) -> list[Standing]:
        """Best first: the top entries at a person's pace, and among them the top of the rest."""
        rows = self._db.execute(
            f"""SELECT player, coalesce(players.name, top.name), score, ms, replay, inhuman
            FROM ({_TOP_ENTRIES.format(0)} UNION ALL {_TOP_ENTRIES.format(1)}) top
            LEFT JOIN players ON players.id = player ORDER BY merit DESC, made""",
            {"variant": variant, "period": period},
        )
        return [Standing(*row) for row in rows]

    def _setup(self, match_id: str) -> Setup:
        row = self._db.execute("SELECT setup FROM matches WHERE id = ?", (match_id,)).fetchone()
        if row is None:
            raise UnreadableError(f"match {match_id} is missing")
        return catalog.read_setup(_parse(row[0], dict[str, Any]))


def _parse(text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, TypeError) as error:
        raise UnreadableError(str(error)) from None
