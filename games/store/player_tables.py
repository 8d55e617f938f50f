"""Every table that names a player. Merging, erasing and exporting all work from this list."""

import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.core.exercise import Exercise
from games.core.keys import KEY_BITS
from games.store.dailies import merge_attempts
from games.store.duel_changes import merge_duel_blocks, merge_duels
from games.store.duels import DuelRow
from games.store.exercises import merge_exercise_results
from games.store.history import merge_history
from games.store.leaderboards import merge_entries
from games.store.months import merge_past_months, merge_round_points
from games.store.player_data import merge_saves
from games.store.ratings import merge_ratings
from games.store.reader import Reader
from games.store.records import HistoryRow, MatchRecord, Played
from games.store.replays import release_matches, rename_in_replays, stop_keeping_replays
from games.store.sql import ERASED_NAME, LIST, parse, run
from games.store.ways_back import merge_secret_words

Row = dict[str, Any]


class PlayerTable(NamedTuple):
    """A table with a `player` column, and what becomes of a player's rows in it."""

    name: str
    export_as: str  # the list in the download
    export: Callable[[Reader, Row], object]  # what a row adds to that list, or None for nothing
    merge: Callable[[sqlite3.Connection, str, str], None] | None = None  # settles what both have
    erase: Callable[[sqlite3.Connection, str], None] | None = None  # goes before the rows do
    outlives_player: str = "false"  # the rows that stay when a player who is long gone is removed
    is_large: bool = False  # each row is exported by itself
    has_name: bool = False  # a copy, which is shown once the player is long gone
    is_shared: bool = False  # with others, so an erased player's row stays, without them


def _fields(*names: str) -> Callable[[Reader, Row], object]:
    return lambda reader, row: {name: row[name] for name in names}


def _nothing(reader: Reader, row: Row) -> None:
    """For what is derived, or secret."""


def _saved_game(reader: Reader, row: Row) -> MatchRecord:
    """Without its seed, which would tell what is to come, unless the player chose that."""
    match = reader.match(row["match"])
    if match.setup.day or not match.setup.practice:
        match.setup = replace(match.setup, seed="")
    match.log[2::3] = [key & KEY_BITS for key in match.log[2::3]]
    return match


def _history_row(reader: Reader, row: Row) -> HistoryRow:
    replay = row["replay"] if reader.has_replay(row["replay"]) else None
    played = Played(*(row[each] for each in Played.__struct_encode_fields__))
    return HistoryRow.of(replace(played, replay=replay))


def _exercise_result(reader: Reader, row: Row) -> Row:
    return {
        "id": row["exercise"],
        "tries": row["tries"],
        "solved": bool(row["solved"]),
        "recent": [each == "1" for each in row["recent"]],
        "at": row["at"],
    }


def _duel(reader: Reader, row: Row) -> DuelRow | None:
    duel = reader.duels.numbered(row["duel"], row["seat"])
    return duel.row if duel else None


# `saves` comes before `attempts`, because its merge asks which attempts are the later ones.
# Triggers keep `month_sums`, and have moved a player's rows by the time that it comes.
PLAYER_TABLES = (
    PlayerTable("saves", "saved", _saved_game, merge_saves, is_large=True),
    PlayerTable("clashes", "saved", _saved_game, is_large=True),
    PlayerTable(
        "attempts",
        "dailies",
        _fields("title", "day", "won", "score", "ms", "turns", "replay"),
        merge_attempts,
        outlives_player="course IS NOT NULL",
        has_name=True,
    ),
    PlayerTable("history", "games", _history_row, merge_history),
    PlayerTable(
        "scores",
        "entries",
        _fields("variant", "period", "score", "ms", "made", "replay"),
        merge_entries,
        outlives_player="keeps_replay",
        has_name=True,
    ),
    PlayerTable(
        "replay_players",
        "replays",
        lambda reader, row: reader.replay(row["replay"]),
        erase=stop_keeping_replays,
        is_large=True,
    ),
    PlayerTable(
        "series_lines",
        "series",
        _fields("series", "place", "points"),
        outlives_player="true",
        has_name=True,
        is_shared=True,
    ),
    PlayerTable("ratings", "ratings", _fields("pool", "mean", "deviation", "count"), merge_ratings),
    PlayerTable("round_points", "round_points", _fields("day", "points"), merge_round_points),
    PlayerTable(
        "past_months",
        "months",
        _fields("month", "points"),
        merge_past_months,
        outlives_player="true",
        has_name=True,
        is_shared=True,
    ),
    PlayerTable("month_sums", "months", _nothing, outlives_player="true"),
    PlayerTable("exercise_results", "exercises", _exercise_result, merge_exercise_results),
    PlayerTable("mistakes", "mistakes", lambda reader, row: parse(row["exercise"], Exercise)),
    PlayerTable("duel_sides", "duels", _duel, merge_duels),
    PlayerTable(
        "duel_blocks", "refused", lambda r, row: r.name_of(row["other"]), merge_duel_blocks
    ),
    PlayerTable("secret_words", "devices", _nothing, merge_secret_words),
    PlayerTable("player_links", "devices", _nothing),
    PlayerTable("devices", "devices", lambda reader, row: row["label"]),
)


def merge_players(db: sqlite3.Connection, source: str, target: str) -> None:
    matches = _saved_matches(db, [source, target])
    for table in PLAYER_TABLES:
        if table.merge:
            table.merge(db, source, target)
        db.execute(f"UPDATE {table.name} SET player = ? WHERE player = ?", (target, source))
    db.execute("DELETE FROM players WHERE id = ?", (source,))
    release_matches(db, matches)


def replace_name_copies(db: sqlite3.Connection, player: str, old: str, name: str) -> None:
    rename_in_replays(db, player, old, name)
    for table in PLAYER_TABLES:
        if table.has_name:
            db.execute(f"UPDATE {table.name} SET name = ? WHERE player = ?", (name, player))


def remove_players(db: sqlite3.Connection, players: list[str], is_erasure: bool) -> None:
    matches = _saved_matches(db, players)
    for player in players if is_erasure else ():
        old = db.execute("SELECT max(name) FROM players WHERE id = ?", (player,)).fetchone()[0]
        replace_name_copies(db, player, old, ERASED_NAME)
    is_known = f"EXISTS (SELECT 1 FROM players WHERE id IN {LIST} AND NOT guest)"
    run(db, f"UPDATE server SET removals = removals + 1 WHERE {is_known}", players)
    run(db, f"DELETE FROM players WHERE id IN {LIST}", players)
    # With no row, a device that was signed out would be its first player again.
    run(
        db,
        f"""UPDATE devices SET player = lower(hex(randomblob(16))), label = ''
        WHERE player IN {LIST} AND id IN (SELECT id FROM players)""",
        players,
    )
    for table in PLAYER_TABLES:
        for player in players:
            if table.erase and is_erasure:
                table.erase(db, player)
        if table.is_shared and is_erasure:
            run(db, f"UPDATE {table.name} SET player = NULL WHERE player IN {LIST}", players)
        stays = "false" if is_erasure else table.outlives_player
        run(db, f"DELETE FROM {table.name} WHERE player IN {LIST} AND NOT ({stays})", players)
    release_matches(db, matches)


def _saved_matches(db: sqlite3.Connection, players: list[str]) -> list[str]:
    queries = (f"SELECT match FROM {each} WHERE player IN {LIST}" for each in ("saves", "clashes"))
    return [match for query in queries for match in run(db, query, players)]
