"""The queries. None waits for the writer, only for the disk."""

import sqlite3
from typing import Any

import msgspec
from msgspec.structs import replace

from games import catalog, replay_file
from games.core import review
from games.core.exercise import Exercise
from games.core.names import told_apart
from games.core.rule_set import Variant
from games.core.setup import Setup
from games.replay_file import Replay, ReplayPlayer
from games.store.dailies import Dailies
from games.store.duels import Duels
from games.store.exercises import Exercises
from games.store.history import History
from games.store.leaderboards import Leaderboard
from games.store.moderation import ModerationQueries
from games.store.months import Months
from games.store.player_data import PlayerData
from games.store.ratings import RatingQueries
from games.store.records import (
    MatchRecord,
    PastSeries,
    PlayerRecord,
    Profile,
    SeriesLine,
)
from games.store.rivals import Rivals
from games.store.rooms import RoomRecord, decode_room
from games.store.sql import UnreadableError, parse
from games.store.ways_back import WaysBack


class Reader:
    """Every query, over one connection."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.history, self.dailies, self.player_data = History(db), Dailies(db), PlayerData(db)
        self.exercises, self.duels = Exercises(db), Duels(db)
        self.ratings = RatingQueries(db)
        self.rivals, self.months = Rivals(db), Months(db)
        self.ways_back = WaysBack(db)
        self.moderation = ModerationQueries(db)
        # Damaged text should fail where it is parsed, not in the middle of a query.
        db.text_factory = lambda raw: raw.decode(errors="replace")

    def secret(self) -> str:
        return str(self._db.execute("SELECT secret FROM server").fetchone()[0])

    def removals(self) -> int:
        """How many times players have been removed."""
        return int(self._db.execute("SELECT removals FROM server").fetchone()[0])

    def bytes_used(self) -> int:
        query = """SELECT (page_count - freelist_count) * page_size
            FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
        return int(self._db.execute(query).fetchone()[0])

    def player(self, player_id: str) -> PlayerRecord | None:
        query = "SELECT name, guest, profile FROM players WHERE id = ?"
        if row := self._db.execute(query, (player_id,)).fetchone():
            name, guest, profile = row
            return PlayerRecord(player_id, name, bool(guest), parse(profile, Profile))
        return None

    def name_of(self, player_id: str) -> str | None:
        row = self._db.execute("SELECT name FROM players WHERE id = ?", (player_id,)).fetchone()
        return str(row[0]) if row else None

    def handle_of(self, player_id: str) -> str | None:
        query = "SELECT handle FROM players WHERE id = ? AND NOT guest"
        return next((handle for (handle,) in self._db.execute(query, (player_id,))), None)

    def saved_match(self, player_id: str, slot: str) -> MatchRecord | None:
        query = "SELECT match FROM saves WHERE player = ? AND variant = ?"
        row = self._db.execute(query, (player_id, slot)).fetchone()
        return self.match(row[0]) if row else None

    def match(self, match_id: str) -> MatchRecord:
        setup = self.setup(match_id)
        # One statement, because the writer moves rows from one of these tables to the other.
        parts = self._db.execute(
            """SELECT 0, id, ms, log FROM inputs WHERE match = :id
            UNION ALL SELECT 1, id, ms, log FROM recent_inputs WHERE match = :id ORDER BY 1, 2""",
            {"id": match_id},
        ).fetchall()
        log = ",".join(str(part[3]) for part in parts if part[3])
        ms = parse(str(parts[-1][2]), int) if parts else 0
        return MatchRecord(match_id, setup, ms, parse(f"[{log}]", list[int]))

    def room_codes(self) -> list[str]:
        return [code for (code,) in self._db.execute("SELECT code FROM rooms")]

    def room(self, code: str) -> RoomRecord:
        row = self._db.execute("SELECT state FROM rooms WHERE code = ?", (code,)).fetchone()
        try:
            return decode_room(row[0])
        except (msgspec.DecodeError, TypeError) as error:
            raise UnreadableError(str(error)) from None

    def rows_of(self, player: str, table: str) -> list[dict[str, Any]]:
        rows = self._db.execute(f"SELECT * FROM {table} WHERE player = ?", (player,))
        names = [column[0] for column in rows.description]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def has_replay(self, replay_id: str | None) -> bool:
        return bool(self._db.execute("SELECT 1 FROM replays WHERE id = ?", (replay_id,)).fetchone())

    def replay(self, replay_id: str) -> Replay | None:
        """With the names that its players have now."""
        query = "SELECT match, length, ms, players FROM replays WHERE id = ?"
        if not (row := self._db.execute(query, (replay_id,)).fetchone()):
            return None
        match_id, length, ms, stored = row
        match, players = self.match(match_id), parse(stored, list[ReplayPlayer])
        if present := {seat: name for seat, _, name in self.seats_in(replay_id) if name}:
            names = told_apart(present.get(seat, each.name) for seat, each in enumerate(players))
            players = [replace(each, name=name) for each, name in zip(players, names, strict=True)]
        return replay_file.build(match.setup, players, ms, match.log[: 3 * length])

    def seats_in(self, replay_id: str) -> list[tuple[int, str, str]]:
        """The seat, id and name of each player of a replay whom the server still knows."""
        query = """SELECT seat, player, name FROM replay_players JOIN players ON id = player
            WHERE replay = ? AND seat IS NOT NULL"""
        return self._db.execute(query, (replay_id,)).fetchall()

    def first_name_in(self, replay_id: str) -> str | None:
        query = "SELECT json_extract(players, '$[0].name') FROM replays WHERE id = ?"
        return next((name for (name,) in self._db.execute(query, (replay_id,))), None)

    def replay_outline(self, replay_id: str) -> tuple[Setup, int] | None:
        """A replay's setup and length in time, without reading its log."""
        query = "SELECT match, ms FROM replays WHERE id = ?"
        row = self._db.execute(query, (replay_id,)).fetchone()
        return (self.setup(row[0]), row[1]) if row else None

    def review(self, replay_id: str, seat: int) -> str | None:
        query = "SELECT review FROM reviews WHERE replay = ? AND seat = ? AND version = ?"
        row = self._db.execute(query, (replay_id, seat, review.VERSION)).fetchone()
        return str(row[0]) if row else None

    def turning_points(self, replay_id: str) -> dict[str, Exercise]:
        """By id, from the reviews of all of its seats."""
        rows = self._db.execute("SELECT exercises FROM reviews WHERE replay = ?", (replay_id,))
        found = (parse(text, dict[str, Exercise]) for (text,) in rows)
        return {key: exercise for each in found for key, exercise in each.items()}

    def past_series(self) -> list[PastSeries]:
        """Newest first, with the names that its players have now."""
        query = "SELECT number, day, rounds FROM series ORDER BY number DESC"
        series = {
            number: PastSeries(day, rounds, []) for number, day, rounds in self._db.execute(query)
        }
        for number, *line in self._db.execute(
            """SELECT series, place, player, coalesce(nullif(players.name, ''), series_lines.name),
            points, iif(guest, NULL, handle)
            FROM series_lines LEFT JOIN players ON id = player ORDER BY series_lines.rowid"""
        ):
            if number in series:  # or else it ended between the two queries
                series[number].lines.append(SeriesLine(*line))
        return list(series.values())

    def leaderboard(self, variant: Variant, day: str | None, today: str) -> Leaderboard:
        return Leaderboard(self._db, variant, day, today)

    def setup(self, match_id: str) -> Setup:
        row = self._db.execute("SELECT setup FROM matches WHERE id = ?", (match_id,)).fetchone()
        if row is None:
            raise UnreadableError(f"match {match_id} is missing")
        return catalog.read_setup(parse(row[0], dict[str, Any]))
