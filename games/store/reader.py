"""The queries. None waits for the writer, only for the disk."""

import sqlite3
from typing import Any

import msgspec

from games import catalog, replay_file
from games.core.rule_set import Variant
from games.core.setup import Setup
from games.replay_file import Replay, Result
from games.store.dailies import Dailies
from games.store.history import History
from games.store.player_data import PlayerData
from games.store.records import LeaderboardRow, MatchRecord, PastSeries, PlayerRecord, Profile
from games.store.rooms import RoomRecord, decode_room
from games.store.sql import UnreadableError, parse

LEADERBOARD_LENGTH = 100
_TOP_ENTRIES = f"""SELECT * FROM (
    SELECT * FROM scores WHERE variant = :variant AND period = :period AND inhuman = {{}}
    ORDER BY merit DESC, made LIMIT {LEADERBOARD_LENGTH}
)"""


class Reader:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.history, self.dailies, self.player_data = History(db), Dailies(db), PlayerData(db)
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

    def replay(self, replay_id: str) -> Replay | None:
        query = "SELECT match, length, ms, players FROM replays WHERE id = ?"
        if row := self._db.execute(query, (replay_id,)).fetchone():
            match_id, length, ms, players = row
            match = self.match(match_id)
            results = parse(players, list[Result])
            return replay_file.build(match.setup, results, ms, match.log[: 3 * length])
        return None

    def replay_outline(self, replay_id: str) -> tuple[Setup, int] | None:
        """A replay's setup and length in time, without reading its log."""
        query = "SELECT match, ms FROM replays WHERE id = ?"
        row = self._db.execute(query, (replay_id,)).fetchone()
        return (self.setup(row[0]), row[1]) if row else None

    def replay_players(self, replay_id: str) -> list[Result] | None:
        row = self._db.execute("SELECT players FROM replays WHERE id = ?", (replay_id,)).fetchone()
        return parse(row[0], list[Result]) if row else None

    def review(self, replay_id: str, seat: int) -> str | None:
        query = "SELECT review FROM reviews WHERE replay = ? AND seat = ?"
        row = self._db.execute(query, (replay_id, seat)).fetchone()
        return str(row[0]) if row else None

    def past_series(self) -> list[PastSeries]:
        """Newest first."""
        rows = self._db.execute("SELECT record FROM series ORDER BY number DESC")
        return [parse(record, PastSeries) for (record,) in rows]

    def leaderboard(self, variant: Variant, period: str) -> list[LeaderboardRow]:
        """Best first: the top entries at a person's pace, and among them the top of the rest.

        `period` is "all" or a day, and for a daily always a day.
        """
        if variant.rules.is_daily:
            return self.dailies.table(variant.rules.title, period, LEADERBOARD_LENGTH)
        return self._standings(
            f"{_TOP_ENTRIES.format(0)} UNION ALL {_TOP_ENTRIES.format(1)}", variant, period
        )

    def leaders(self, variant: Variant, length: int) -> list[LeaderboardRow]:
        """The first of all time, at a person's pace."""
        return self._standings(f"{_TOP_ENTRIES.format(0)} LIMIT {length}", variant, "all")

    def own_line(
        self, player: str, variant: Variant, period: str
    ) -> tuple[int | None, LeaderboardRow] | None:
        """A player's entry, and its place however far down. A program's has none."""
        if variant.rules.is_daily:
            return self.dailies.own_line(player, variant.rules.title, period)
        row = self._db.execute(
            """SELECT iif(inhuman, NULL, 1 + (
                SELECT count(*) FROM scores WHERE (variant, period) = (own.variant, own.period)
                AND inhuman = 0 AND merit >= own.merit AND (merit > own.merit OR made < own.made)
            )), player, name, score, ms, (SELECT id FROM replays WHERE id = replay), inhuman, made
            FROM scores own WHERE variant = ? AND period = ? AND player = ?""",
            (variant.leaderboard, period, player),
        ).fetchone()
        return (row[0], LeaderboardRow(*row[1:])) if row else None

    def _standings(self, entries: str, variant: Variant, period: str) -> list[LeaderboardRow]:
        rows = self._db.execute(
            f"""SELECT player, coalesce(players.name, top.name), score, ms, replay, inhuman, made
            FROM ({entries}) top
            LEFT JOIN players ON players.id = player ORDER BY merit DESC, made""",
            {"variant": variant.leaderboard, "period": period},
        )
        return [LeaderboardRow(*row) for row in rows]

    def setup(self, match_id: str) -> Setup:
        row = self._db.execute("SELECT setup FROM matches WHERE id = ?", (match_id,)).fetchone()
        if row is None:
            raise UnreadableError(f"match {match_id} is missing")
        return catalog.read_setup(parse(row[0], dict[str, Any]))
