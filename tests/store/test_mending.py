"""What an upgrade puts right in a database from an earlier release."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from games import replay_file
from games.core.keys import ARROWS
from games.store import database
from games.store.database import DATABASE_NAME
from tests.support.matches import TESTS, start
from tests.support.world import World


def released(folder, name, *statements):
    shutil.copy(TESTS / f"fixtures/{name}.sqlite3", folder / DATABASE_NAME)
    with closing(sqlite3.connect(folder / DATABASE_NAME)) as db, db:
        for statement in statements:
            db.execute(statement)


def test_a_round_of_one_seat_goes_from_the_history_and_the_saved_games(tmp_path):
    released(
        tmp_path,
        "database-3",
        """INSERT INTO matches VALUES ('lone',
        '{"rules":"2048/race@1","seed":"a","size":4,"challenge":"file-1"}')""",
        "REPLACE INTO saves VALUES ('bob', '2048/challenge', 'lone', 0, 0, 0)",
        """INSERT INTO history VALUES
        ('bob', 99, 0, '2048', 'race', 4, 'lone', NULL, 0, 1, 0, 0, 0, 2, 0, 1, 1, 0, 0)""",
    )
    with World(tmp_path) as world:
        assert "race" not in [each.mode for each in world.history("bob")]
        assert (
            world.count("saves WHERE match = 'lone'")
            == world.count("matches WHERE id = 'lone'")
            == 0
        )


def test_a_game_that_was_given_a_day_is_no_daily_any_more(tmp_path):
    released(
        tmp_path,
        "database-3",
        """INSERT INTO matches VALUES ('dated',
        '{"rules":"2048/classic@1","seed":"a","size":3,"day":"2020-01-01","practice":true}')""",
        "REPLACE INTO saves VALUES ('bob', '2048/classic/3', 'dated', 0, 0, 0)",
    )
    with World(tmp_path) as world:
        bob = world.connect("2048", "bob")
        bob.say("open", mode="classic", size=3)
        assert (bob.press(*ARROWS)["mode"], "daily" in bob.snapshot) == ("classic", False)


def test_an_edited_file_that_was_taken_in_earlier_cannot_be_played(world):
    match = start("2048/classic", size=3)
    setup = replace(match.setup, day="2020-01-01")
    file = replay_file.build(setup, replay_file.players_of(match, ["Eve"]), 0, [])
    replay = world.hall.library.keep_file(file, world.player("eve"))
    ann = world.connect("2048")
    ann.say("open", mode="daily")
    board = ann.press(*ARROWS)["board"]
    assert ann.say("fork", replay=replay, inputs=0, ms=0)["code"] == "bad_message"
    assert ann.say("challenge", replay=replay)["code"] == "bad_message"
    assert (ann.press(0)["board"], ann.snapshot["ranked"]) == (board, True)


@pytest.mark.parametrize("has_played_since", [False, True])
def test_rounds_whose_first_player_had_no_row_come_into_their_history(
    tmp_path, monkeypatch, has_played_since
):
    released(tmp_path, "database-1-rooms", "DELETE FROM players")
    if has_played_since:
        with monkeypatch.context() as patch:
            patch.setattr(database, "MIGRATIONS", database.MIGRATIONS[:3])
            database.prepare(tmp_path)
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as db, db:
            db.execute("INSERT INTO players VALUES ('ann', 'Ann', 0, 0, '{}')")
            db.execute(
                """INSERT INTO history VALUES
                ('ann', 1, 9, '2048', 'classic', 4, 'new', NULL,
                0, 0, 0, 0, 0, 2, 0, 1, NULL, 0, 0)"""
            )
    with World(tmp_path) as world:
        world.hall.sweep()
        rounds = world.sql("SELECT player, replay FROM replay_players WHERE keeps")
        assert "ann" in dict(rounds)
        for owner, replay in rounds:
            assert replay in [each.replay for each in world.history(owner)]
        assert [each.mode for each in world.history()] == ["classic"] * has_played_since + [
            "versus"
        ]


def test_a_rounds_players_get_their_own_time_and_each_keeps_its_replay(tmp_path):
    released(tmp_path, "database-4", "UPDATE history SET ms = 999999 WHERE seats > 1")
    with World(tmp_path) as world:
        world.hall.sweep()
        (ann,), (bob,) = (world.history(name) for name in ("ann", "bob"))
        assert bob.ms == ann.ms - 1 == world.verified(ann.replay).ms - 1
        world.hall.accounts.erase("ann")
        assert [each.name for each in world.verified(bob.replay).players] == ["?", "Bob"]


def test_a_win_that_was_played_on_is_a_win_again_and_reviews_are_kept(tmp_path):
    released(
        tmp_path,
        "database-4",
        """INSERT INTO history VALUES
        ('bob', 99, 0, '2048', 'classic', 4, 'm', NULL, 1, 0, 0, 0, 0, 2048, 0, 1, NULL, 0, 0)""",
        "INSERT INTO reviews SELECT id, 0, '{}' FROM replays",
    )
    with World(tmp_path) as world:
        assert (world.history("bob")[0].won, world.count("reviews")) == (True, 2)


def test_an_entry_of_0_goes_and_its_game_stays_in_the_history(tmp_path):
    released(
        tmp_path,
        "database-1",
        "UPDATE scores SET (score, merit) = (0, 0) WHERE variant LIKE '%ultra'",
    )
    with World(tmp_path) as world:
        assert (
            world.leaderboard("tetris", "ultra"),
            world.count("history WHERE mode = 'ultra'"),
        ) == ([], 1)
        assert world.leaderboard("tetris", "sprint")
