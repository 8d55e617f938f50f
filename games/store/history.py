"""Each player's finished games and rounds. These rows outlive their replays."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from games.core.engine import LEVELS
from games.store.records import Batch, Played
from games.store.sql import LIST, columns, names_of, run

FIELDS = Played.__struct_encode_fields__
_NEWEST = 2**62
# A replay that has been pruned reads as none.
_READ_AS = {"replay": "(SELECT id FROM replays WHERE id = replay)"}
_SELECT = f"SELECT {', '.join(_READ_AS.get(each, each) for each in FIELDS)} FROM history"


class Tally(Struct):
    """All that a player has played alone of one mode and size."""

    title: str
    mode: str
    size: int | None
    games: int
    ranked: int
    last: int  # the number of the newest
    fewest_turns: int | None  # of a ranked win


class BotRecord(Struct):
    """A player's rounds against one level of bot."""

    level: int
    wins: int
    losses: int


class History:
    """The queries for a player's finished games."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def page(self, player: str, before: int | None, length: int) -> list[Played]:
        """Newest first."""
        query = f"{_SELECT} WHERE player = ? AND number < ? ORDER BY number DESC LIMIT ?"
        return self._played(query, player, _NEWEST if before is None else before, length)

    def ranked_games(
        self, player: str, title: str, mode: str, size: int | None, length: int
    ) -> list[Played]:
        """The newest, oldest first."""
        query = f"""{_SELECT} WHERE player = ? AND title = ? AND mode = ? AND size IS ? AND ranked
            ORDER BY number DESC LIMIT ?"""
        return self._played(query, player, title, mode, size, length)[::-1]

    def reviewed(self, player: str, title: str, length: int) -> list[Played]:
        """The newest that have an accuracy, oldest first."""
        query = f"""{_SELECT} INDEXED BY reviewed_history
            WHERE player = ? AND title = ? AND accuracy IS NOT NULL ORDER BY number DESC LIMIT ?"""
        return self._played(query, player, title, length)[::-1]

    def has_progress(self, player: str, title: str) -> bool:
        """Whether a game of theirs has got anywhere, as the title measures that."""
        query = "SELECT 1 FROM history WHERE player = ? AND title = ? AND reach AND score"
        return bool(self._db.execute(query, (player, title)).fetchone())

    def incomplete(self, length: int) -> list[Played]:
        """Rows that an upgrade made, and that lack what only their replay can tell."""
        return self._played(f"{_SELECT} WHERE turns IS NULL LIMIT ?", length)

    def tallies(self, player: str) -> list[Tally]:
        rows = self._db.execute(
            """SELECT title, mode, size, count(*), sum(ranked), max(number),
            min(iif(won AND ranked, turns, NULL))
            FROM history WHERE player = ? AND seats = 1 GROUP BY title, mode, size""",
            (player,),
        )
        return [Tally(*row) for row in rows]

    def reached(
        self, player: str, title: str, size: int | None, modes: Sequence[str], marks: Sequence[int]
    ) -> tuple[int, list[int]]:
        """How many ranked games there are of those modes, and how many reached each mark."""
        games, *counts = self._db.execute(
            f"""SELECT count(reach), {", ".join(["count(iif(reach >= ?, 1, NULL))"] * len(marks))}
            FROM history WHERE player = ? AND ranked AND title = ? AND size IS ?
            AND mode IN ({", ".join("?" * len(modes))})""",
            (*marks, player, title, size, *modes),
        ).fetchone()
        return games, counts

    def against_bots(self, player: str) -> dict[str, list[BotRecord]]:
        """By title, for every level."""
        records: dict[str, list[BotRecord]] = {}
        for title, beat, lost_to, rounds in self._db.execute(
            """SELECT title, beat, lost_to, count(*) FROM history
            WHERE player = ? AND (beat OR lost_to) GROUP BY title, beat, lost_to""",
            (player,),
        ):
            for record in records.setdefault(title, [BotRecord(each, 0, 0) for each in LEVELS]):
                record.wins += rounds * (beat >> record.level & 1)
                record.losses += rounds * (lost_to >> record.level & 1)
        return records

    def _played(self, query: str, *values: object) -> list[Played]:
        return [Played(*row) for row in self._db.execute(query, values)]


def write_history(db: sqlite3.Connection, batch: Batch, most_each: int) -> None:
    """A game that is played on past a win, or past an undo, takes the place of its earlier row."""
    newest = {(each.player, each.match, each.ranked): each for each in batch.history}
    counts: Counter[str] = Counter()
    rows = []
    for each in newest.values():
        counts[each.player] += 1
        rows.append(replace(each, number=counts[each.player]))
    run(
        db,
        f"""DELETE FROM history WHERE player IN (SELECT {columns(1)} FROM json_each(?1))
        AND (+player, match, ranked) IN (SELECT {columns(3)} FROM json_each(?1))""",
        [*newest],
    )
    run(
        db,
        f"""INSERT INTO history ({names_of(Played)}) SELECT players.id,
        json_extract(value, '$[1]')
        + (SELECT coalesce(max(number), 0) FROM history WHERE player = players.id),
        {columns(len(FIELDS), first=2)}
        FROM json_each(?) JOIN players ON players.id = json_extract(value, '$[0]') AND NOT guest""",
        rows,
    )
    query = f"SELECT player, max(number) FROM history WHERE player IN {LIST} GROUP BY player"
    grown = [*counts, *(target for _, target in batch.merged_players)]
    for player in run(db, f"{query} HAVING max(number) > {most_each}", grown):
        _trim(db, player, most_each)
    db.executemany(
        "UPDATE history SET (ranked, ms, turns, reach) = (?3, ?4, ?5, ?6) "
        "WHERE player = ?1 AND number = ?2 AND turns IS NULL",
        batch.history_details,
    )


def _trim(db: sqlite3.Connection, player: str, most: int) -> None:
    db.execute(
        """DELETE FROM history WHERE player = :player AND number <= (
            SELECT number FROM history WHERE player = :player
            ORDER BY number DESC LIMIT 1 OFFSET :most
        )""",
        {"player": player, "most": most},
    )


def merge_history(db: sqlite3.Connection, source: str, target: str) -> None:
    """Both players' rows are numbered anew, in the order of their dates.

    Of a round that both played, only the better place counts between rivals.
    """
    db.execute(
        """UPDATE history AS own SET rival_place = NULL
        WHERE player IN (?1, ?2) AND seats > 1 AND EXISTS (
            SELECT 1 FROM history other INDEXED BY rounds_by_match
            WHERE match = own.match AND seats > 1 AND player IN (?1, ?2)
            AND (rival_place, seat) < (own.rival_place, own.seat)
        )""",
        (source, target),
    )
    query = "SELECT coalesce(max(number), 0) FROM history WHERE player = ?"
    values = (source, target, db.execute(query, (target,)).fetchone()[0])
    db.execute(
        f"""INSERT INTO history ({names_of(Played)}) SELECT ?2,
        ?3 + row_number() OVER (ORDER BY coalesce(at, 0), number),
        {", ".join(FIELDS[2:])} FROM history WHERE player IN (?1, ?2)""",
        values,
    )
    db.execute("DELETE FROM history WHERE player = ?1 OR (player = ?2 AND number <= ?3)", values)
