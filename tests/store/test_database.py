import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from games import replay_file
from games.play.archive import boards, career
from games.play.learning.learner import DAY_S, Learner
from games.store import database
from games.store.database import DATABASE_NAME, StoreError
from tests.personal.test_rivals import month
from tests.support.matches import TESTS
from tests.support.server import Server, tilehall
from tests.support.world import World, column, without

FIXTURE = TESTS / "fixtures/database-1.sqlite3"
EXPECTED = json.loads(FIXTURE.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
def released(tmp_path):
    (tmp_path / "data").mkdir()
    return shutil.copy(FIXTURE, tmp_path / "data" / DATABASE_NAME)


def test_a_released_database_opens_whole(released):
    with World(released.parent, epoch=EXPECTED["made"]) as world:
        for saved in EXPECTED["games"]:
            peer = world.connect(saved["game"], EXPECTED["players"]["solo"])
            assert peer.say("open", **saved["open"]).items() >= saved["snapshot"].items()
        for room in EXPECTED["rooms"]:
            peer = world.connect(room["game"], EXPECTED["players"]["in_rooms"])
            assert (peer.room["code"], peer.snapshot["board"]) == (room["code"], room["board"])
        for board, entries in EXPECTED["scores"].items():
            standings = world.leaderboard(*board.split("/"))
            assert [[e.name, e.score, e.ms, e.replay] for e in standings] == entries
            replay = replay_file.encode(world.hall.library.replay(standings[0].replay))
            assert replay_file.verify(replay.encode()).score == standings[0].score


def test_released_rooms_carry_on_in_mid_round_and_between_rounds(tmp_path):
    fixture = TESTS / "fixtures/database-1-rooms.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path) as world:
        for _ in ("as released", "as stored again"):
            for seen in expected:
                peer = world.connect(seen["room"]["game"], seen["player"])
                assert peer.snapshot.items() >= seen["snapshot"].items()
                assert peer.room.items() >= without(seen["room"], "players").items()
                for now, then in zip(peer.room["players"], seen["room"]["players"], strict=True):
                    assert now.items() >= then.items()
            world.restart()

        ann, bob, cy = (world.connect("tetris", name) for name in ("ann", "bob", "cy"))
        world.wait(3100)
        bob.finish(32)
        world.wait(100)
        assert (column(ann, "place"), column(ann, "wins")) == ([1, 2, 3], [2, 0, 0])
        replay_file.verify(
            replay_file.encode(world.hall.library.replay(ann.room["replay"])).encode()
        )
        assert cy.snapshot["mode"] == "classic"

        di = world.connect("2048", "di")
        di.say("join", room=expected[1]["room"]["code"])
        assert column(di, "wins")[di.room["you"]] == 1  # she had left


def test_a_released_room_opens_although_a_player_had_left_its_last_round(tmp_path):
    shutil.copy(TESTS / "fixtures/database-1-rooms.sqlite3", tmp_path / DATABASE_NAME)
    with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as db, db:
        # As that release did when they left.
        db.execute(
            "UPDATE rooms SET state = json_remove(state, '$.members[0]') WHERE state LIKE '%race%'"
        )
    with World(tmp_path) as world:
        flo = world.connect("2048", "flo")
        assert (column(flo, "name"), column(flo, "place")) == (["Flo", "Ed"], [2, 1])


def test_a_database_of_schema_2_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-2.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        ann = world.connect("tetris", "ann")
        assert ann.snapshot["board"] == expected["board"]
        assert has_all(ann.room, without(expected["room"], "players"))
        for now, then in zip(ann.room["players"], expected["room"]["players"], strict=True):
            assert now.items() >= then.items()
        assert {each: world.verified(each).score for each in expected["scores"]} == (
            expected["scores"]
        )
        assert len(world.past_series()) == 1
        assert world.connect("tetris", "cy").say("join", room=ann.room["code"])["code"] == "removed"


def test_a_database_of_schema_3_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-3.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        for game, snapshot in expected["snapshots"].items():
            now = world.connect(game, "phone").snapshot
            assert without(now, "challenge").items() >= without(snapshot, "challenge").items()
            assert now.get("challenge", {}).items() >= snapshot.get("challenge", {}).items()
        assert [[each.mode, each.score, each.replay] for each in world.history()] == (
            expected["history"]
        )
        for game, rows in expected["dailies"].items():
            assert [[each.name, each.score] for each in world.leaderboard(game, "daily")] == rows
        assert world.connect("2048", "cy").say("open", mode="daily")["board"] == expected["puzzle"]
        assert world.hall.roster.players["ann"].profile.controls.delay == 90
        assert len(world.ask(lambda reader: reader.player_data.clashes("ann"))) == 1


def test_a_database_of_schema_4_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-4.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        assert {each: world.verified(each).score for each in expected["scores"]} == (
            expected["scores"]
        )
        assert world.connect("2048", "phone").inbox[-1]["reason"] == "erased"
        assert world.past_series()[0] == [(1, "Ann", 10), (2, "Bob", 8)]
        world.connect("tetris").say("settings", game="2048")
        assert world.connect("2048", "bob").room["code"] == expected["joined_last"]


def test_a_database_of_schema_5_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-5.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        names = {e: [p.name for p in world.verified(e).players] for e in expected["names"]}
        assert names == expected["names"]
        assert world.past_series() == [[(1, "Ada", 10), (2, "?", 8)]]
        assert world.connect("tetris", "cy").snapshot.items() >= expected["fork"].items()


def test_a_database_of_schema_6_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-6.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        assert [each.accuracy for each in world.history()] == [None, expected["accuracy"]]
        assert world.verified(expected["with_repeats"]).repeats == [2, 3]
        ann = world.connect("tetris")
        assert ann.snapshot.items() >= expected["exercise"].items()
        assert ann.say("exercise", id=expected["exercise_id"])["exercise"]["turns_left"] == 1


def test_a_database_of_schema_7_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-7.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"] + DAY_S) as world:
        learner, tactic = Learner(world.hall.services, world.player(), "2048"), expected["tactic"]
        assert learner.has_solved("2048-merge-1")
        assert learner.record.rating.shown == tactic["own_rating"]
        retired = SimpleNamespace(id=tactic["id"], estimate=0)  # it is no longer in the stock
        assert world.hall.services.ratings.of_tactic(retired).shown == tactic["rating"]
        assert len(learner.due_mistakes()) == expected["mistakes"]
        assert world.connect("2048").snapshot["board"] == expected["position"]
        assert has_all(world.connect("tetris").snapshot, expected["exercise"])


def test_a_database_of_schema_8_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-8.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        winners = world.ask(lambda reader: reader.months.winners(world.hall.services.today))
        assert {k: [line.name for line in v] for k, v in winners.items()} == expected["winners"]
        assert [list(each[1:]) for each in rivals(world, "ann")] == expected["rivals"]
        ann, bob = (world.connect("tetris", name) for name in ("ann", "bob"))
        assert column(ann, "rating") == expected["room_ratings"]
        world.wait(3100)
        bob.say("leave")
        world.wait(100)
        assert world.hall.services.ratings.of("ann", "tetris").count == 2


def test_a_database_of_schema_10_opens_whole(tmp_path):
    fixture = TESTS / "fixtures/database-10.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        assert world.hall.services.ratings.of("cy", "2048/tactics").shown == expected["tactics"]
        assert (month(world), world.history("di")[0].withdrawn) == (expected["month"], "left")
        assert world.connect("2048", "cy").snapshot["board"] == expected["fork"]
        ann = world.connect("tetris")
        assert (column(ann, "name"), column(ann, "leaving")) == (expected["names"], [False, True])


def test_rounds_from_before_ratings_count_between_rivals_and_for_their_month(tmp_path):
    shutil.copy(TESTS / "fixtures/database-4.sqlite3", tmp_path / DATABASE_NAME)
    with World(tmp_path) as world:
        assert [each[1:] for each in rivals(world, "ann")] == [("Bob", 1, 0, 0)]
        today = world.hall.services.today
        lines = world.ask(lambda reader: boards.month(reader, today[:7], today))
        assert {line.name: line.points for _, line in lines} == {"Ann": 3, "Bob": 1}


def has_all(now, then):
    """A later version may add fields."""
    if not isinstance(then, dict):
        return now == then
    return all(has_all(now[name], value) for name, value in then.items())


def rivals(world, player):
    return world.ask(lambda reader: career.rivals(reader, player))


def test_a_released_cookie_still_names_its_player(released, tmp_path):
    with Server(tmp_path) as server:
        first = server.connect("tetris", EXPECTED["token"]).first
    assert first.items() >= EXPECTED["games"][-1]["snapshot"].items()


def test_migrations_run_once_and_a_failed_one_changes_nothing(released, monkeypatch):
    known = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", (*known, "DELETE FROM saves; SELECT nonsense;"))
    with pytest.raises(StoreError):
        database.prepare(released.parent)
    monkeypatch.setattr(database, "MIGRATIONS", (*known, "CREATE TABLE later (x);"))
    for _ in range(2):
        database.prepare(released.parent)
    with closing(sqlite3.connect(released)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(known) + 1,)
        assert db.execute("SELECT count(*) FROM saves").fetchone()[0] >= len(EXPECTED["games"])


def change(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.execute(statement)


def overwrite(path, start):
    data = path.read_bytes()
    path.write_bytes(data[:start] + b"\xff" * 4096 + data[start + 4096 :])


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: overwrite(path, 0), "damaged"),
        (lambda path: overwrite(path, 5 * 4096), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: change(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: change(path, "PRAGMA application_id = 0"), "not a Tilehall database"),
    ],
)
def test_a_bad_database_stops_the_start_and_is_left_alone(released, harm, cause):
    harm(released)
    before = released.read_bytes()
    with pytest.raises(StoreError, match=cause):
        World(released.parent)
    assert released.read_bytes() == before


def test_the_upgrade_marks_old_entries_that_no_person_made_and_lets_the_file_shrink(released):
    with closing(sqlite3.connect(released)) as db, db:
        db.execute("UPDATE scores SET ms = 305 WHERE variant = 'tetris/sprint'")
        db.execute("UPDATE replays SET ms = 10 * 60000")
        db.execute(
            """UPDATE replays SET ms = 100
            WHERE id IN (SELECT replay FROM scores WHERE variant = 'tetris/ultra')"""
        )
    with World(released.parent) as world:
        marked = world.sql("SELECT DISTINCT variant FROM scores WHERE inhuman ORDER BY 1")
        assert marked == [("tetris/sprint",), ("tetris/ultra",)]
        assert world.sql("PRAGMA auto_vacuum") == [(2,)]


def test_every_connection_syncs_all_the_way_to_the_disk(released):
    with closing(database.connect(released.parent)) as db:
        settings = [
            db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")
        ]
    assert settings == [(2,), (1,)]


@pytest.mark.slow
def test_no_command_upgrades_the_database_under_an_older_server(released, tmp_path):
    with closing(database.lock_folder(released.parent)):
        refused = tilehall("scores", "list", "tetris", "--data", released.parent)
        assert tilehall("backup", tmp_path / "copy", "--data", released.parent).returncode == 0
    assert "another Tilehall server" in refused.stderr
    for path in (released, tmp_path / "copy"):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (1,)
