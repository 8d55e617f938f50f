"""What is stored of exercises: players' results, and their own mistakes."""

import sqlite3

import msgspec

from games.core.exercise import Exercise
from games.store.records import Batch, ExerciseResult
from games.store.sql import LIST, insert, names_of, parse, run

MISTAKE = "mistake:"  # before a turning point's id, for when it comes back
DRILL = "drill:"  # before a drill's id, or a guide's task that gets shuffled pieces
TASK = "task:"  # before a guide's task, which has its own queue if it gives one
RECENT_TRIES = 10
TASKS_KEPT = 100  # for each player, since anyone can paste ever more
_GUIDE_MARK = "@"  # every guide's text has one, and no other id


def is_guide(exercise_id: str) -> bool:
    return _GUIDE_MARK in exercise_id


class Exercises:
    """The queries for them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def results(self, player: str) -> dict[str, ExerciseResult]:
        """By exercise."""
        query = f"SELECT {names_of(ExerciseResult)} FROM exercise_results WHERE player = ?"
        return {row[1]: ExerciseResult(*row) for row in self._db.execute(query, (player,))}

    def count(self, player: str) -> int:
        query = "SELECT count(*) FROM exercise_results WHERE player = ?"
        return int(self._db.execute(query, (player,)).fetchone()[0])

    def mistakes(self, player: str, title: str) -> list[tuple[str, int]]:
        """The id of each and when it was found, oldest first."""
        query = "SELECT id, at FROM mistakes WHERE player = ? AND title = ? ORDER BY at, rowid"
        return self._db.execute(query, (player, title)).fetchall()

    def mistake(self, player: str, mistake_id: str) -> Exercise | None:
        query = "SELECT exercise FROM mistakes WHERE player = ? AND id = ?"
        row = self._db.execute(query, (player, mistake_id)).fetchone()
        return parse(row[0], Exercise) if row else None


def write_exercises(db: sqlite3.Connection, batch: Batch, mistakes_each: int) -> None:
    insert(db, "REPLACE INTO exercise_results", names_of(ExerciseResult), batch.exercise_results)
    pasted = {each.player for each in batch.exercise_results if is_guide(each.exercise)}
    _keep_newest_tasks(db, [*pasted])
    for review in batch.reviews:
        query = "SELECT player FROM replay_players WHERE replay = ? AND seat = ?"
        players = [player for (player,) in db.execute(query, (review.replay, review.seat))]
        rows = [
            (player, MISTAKE + id, each.game, msgspec.json.encode(each).decode(), review.at)
            for player in players
            for id, each in review.exercises.items()
        ]
        db.executemany("INSERT INTO mistakes VALUES (?, ?, ?, ?, ?)", rows)
        _keep_newest_mistakes(db, players, mistakes_each)


def _keep_newest_tasks(db: sqlite3.Connection, players: list[str]) -> None:
    older = f"""SELECT player, exercise FROM (
        SELECT player, exercise, row_number() OVER (PARTITION BY player ORDER BY at DESC) age
        FROM exercise_results WHERE player IN {LIST} AND exercise GLOB '*{_GUIDE_MARK}*'
    ) WHERE age > {TASKS_KEPT}"""
    run(db, f"DELETE FROM exercise_results WHERE (player, exercise) IN ({older})", players)


def _keep_newest_mistakes(db: sqlite3.Connection, players: list[str], most: int) -> None:
    older = f"""SELECT player, id FROM (
        SELECT player, id,
        row_number() OVER (PARTITION BY player, title ORDER BY at DESC, rowid DESC) age
        FROM mistakes WHERE player IN {LIST}
    ) WHERE age > {most}"""
    run(db, f"DELETE FROM exercise_results WHERE (player, exercise) IN ({older})", players)
    run(db, f"DELETE FROM mistakes WHERE (player, id) IN ({older})", players)


def merge_exercise_results(db: sqlite3.Connection, source: str, target: str) -> None:
    db.execute(
        f"""REPLACE INTO exercise_results SELECT ?2, exercise, sum(tries), max(solved), max(at),
        coalesce(substr(group_concat(recent, ''), -{RECENT_TRIES}), '') FROM (
            SELECT * FROM exercise_results WHERE player IN (?1, ?2) ORDER BY exercise, at
        ) GROUP BY exercise""",
        (source, target),
    )
    db.execute("DELETE FROM exercise_results WHERE player = ?", (source,))
