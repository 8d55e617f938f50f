"""Writing duels.

A duel is counted here, in the transaction of its last attempt. Its other player is not in memory,
and may have been merged or erased since that attempt began.
"""

import json
import sqlite3

import msgspec
from msgspec.structs import replace

from games.store.duels import Duels
from games.store.records import Batch, DuelEnding, NewDuel, Played, ReviewRecord, day_of
from games.store.sql import LIST, parse, run

ATTEMPT_GRACE_S = 3600  # after its last key, so that no turn runs out under a player's hands
_OF_DUEL = "duel = (SELECT number FROM duels WHERE id = ?1)"
_OF_OPEN_DUEL = "duel = (SELECT number FROM duels WHERE id = ?1 AND ending IS NULL)"


def write_duels(db: sqlite3.Connection, batch: Batch, turn_s: int) -> Batch:
    """Returns the batch with the history and the points of the duels that it has decided."""
    counted = Batch()
    for new in batch.duels:
        _add(db, new)
    for review in batch.reviews:
        _note_review(db, review)
    for each in batch.duel_attempts:
        played, curve = (msgspec.json.encode(e).decode() for e in (each.played, each.curve))
        changed = db.execute(
            f"""UPDATE duel_sides SET (played, curve, is_over) = (?3, ?4, ?5)
            WHERE {_OF_OPEN_DUEL} AND seat = ?2 AND NOT is_over""",
            (each.duel, each.seat, played, curve, each.is_over),
        )
        if changed.rowcount and each.is_over:
            _pass_turn(db, each.duel, each.played.at or 0, turn_s, counted)
            _note_seen(db, each.duel, each.played.player)
        elif changed.rowcount:
            query = "UPDATE duels SET due = ?2 WHERE id = ?1 AND due < ?2"
            db.execute(query, (each.duel, (each.played.at or 0) + ATTEMPT_GRACE_S))
    for duel_id, now in batch.declined_duels:
        if (duel := Duels(db).as_asked(duel_id)) and not (duel.ending or duel.other.played):
            _end(db, duel_id, "declined", now)
    for duel_id, now in batch.overdue_duels:
        _run_out(db, duel_id, now, turn_s, counted)
    for seen in batch.seen_duels:
        _note_seen(db, *seen)
    for pair, is_blocked in batch.duel_blocks.items():
        db.execute("DELETE FROM duel_blocks WHERE player = ? AND other = ?", pair)
        if is_blocked:
            db.execute("INSERT INTO duel_blocks SELECT ?, id FROM players WHERE id = ?", pair)
    run(db, f"DELETE FROM duels WHERE id IN {LIST}", batch.removed_duels)
    return replace(
        batch,
        history=batch.history + counted.history,
        round_points=batch.round_points + counted.round_points,
    )


def merge_duels(db: sqlite3.Connection, source: str, target: str) -> None:
    """Those between the two go."""
    db.execute(
        """DELETE FROM duels WHERE number IN (
            SELECT duel FROM duel_sides WHERE player IN (?, ?) GROUP BY duel HAVING count(*) = 2
        )""",
        (source, target),
    )


def merge_duel_blocks(db: sqlite3.Connection, source: str, target: str) -> None:
    for column in ("player", "other"):
        query = f"UPDATE OR REPLACE duel_blocks SET {column} = ? WHERE {column} = ?"
        db.execute(query, (target, source))
    db.execute("DELETE FROM duel_blocks WHERE player = ?1 AND other = ?1", (target,))


def _add(db: sqlite3.Connection, new: NewDuel) -> None:
    query = "SELECT count(*) FROM players WHERE id IN (?, ?)"
    if db.execute(query, new.players).fetchone()[0] == len(new.players):
        query = "INSERT INTO duels (id, rules, title, due) VALUES (?, ?, ?, ?)"
        number = db.execute(query, (new.id, new.rules, new.title, new.due)).lastrowid
        rows = [(number, *each) for each in enumerate(new.players)]
        db.executemany("INSERT INTO duel_sides (duel, seat, player) VALUES (?, ?, ?)", rows)


def _note_review(db: sqlite3.Connection, review: ReviewRecord) -> None:
    """The first attempt has no line of history yet, which would otherwise keep this."""
    query = """SELECT duel, seat, played FROM duel_sides WHERE is_pending AND is_over
        AND player IN (SELECT player FROM replay_players WHERE replay = ?)"""
    for duel, seat, text in db.execute(query, (review.replay,)).fetchall():
        if (played := parse(text, Played)).replay == review.replay:
            played.accuracy, played.habits = review.accuracy, json.dumps(review.habits)
            db.execute(
                "UPDATE duel_sides SET played = ? WHERE duel = ? AND seat = ?",
                (msgspec.json.encode(played).decode(), duel, seat),
            )


def _run_out(db: sqlite3.Connection, duel_id: str, now: int, turn_s: int, counted: Batch) -> None:
    """An attempt that was begun counts as it stood, or nobody would finish a bad one."""
    if not (duel := Duels(db).as_asked(duel_id)) or duel.ending or duel.due > now:
        return
    query = (
        f"UPDATE duel_sides SET is_over = 1 WHERE {_OF_DUEL} AND NOT is_over AND played NOT NULL"
    )
    if db.execute(query, (duel_id,)).rowcount:
        _pass_turn(db, duel_id, now, turn_s, counted)
    else:
        _end(db, duel_id, "lapsed", now)


def _pass_turn(db: sqlite3.Connection, duel_id: str, now: int, turn_s: int, counted: Batch) -> None:
    """An attempt is over."""
    if not (duel := Duels(db).as_asked(duel_id)) or not duel.result:
        db.execute("UPDATE duels SET due = ? WHERE id = ?", (now + turn_s, duel_id))
        return
    _end(db, duel_id, "counted", now)
    for side, own in zip((duel.own, duel.other), duel.result, strict=True):
        assert side.played
        as_round = {"match": duel_id, "seats": 2, "place": own.place, "rival_place": own.place}
        counted.history.append(replace(side.played, player=side.player, at=now, **as_round))
        counted.round_points.append((day_of(now), side.player, own.month_points))


def _end(db: sqlite3.Connection, duel_id: str, ending: DuelEnding, now: int) -> None:
    db.execute("UPDATE duels SET (ending, due) = (?, ?) WHERE id = ?", (ending, now, duel_id))
    query = f"UPDATE duel_sides SET (is_pending, curve) = (?2, NULL) WHERE {_OF_DUEL}"
    db.execute(query, (duel_id, ending == "counted"))


def _note_seen(db: sqlite3.Connection, duel_id: str, player: str) -> None:
    query = f"""UPDATE duel_sides SET is_pending = 0
        WHERE {_OF_DUEL} AND player = ?2 AND NOT coalesce({_OF_OPEN_DUEL}, 0)"""
    db.execute(query, (duel_id, player))
