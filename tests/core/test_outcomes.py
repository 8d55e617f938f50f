"""What a snapshot says that a key would show is what the key then does."""

import json
from random import Random

import msgspec
import pytest

from games.catalog import TITLES
from games.core.keys import ARROWS, CLOCKWISE, ENTER, HOLD, LEFT, PAUSE, SPACE, UNDO
from games.tetris.modern.game import spawned
from games.tetris.pieces import KINDS
from games.tetris.well import Well
from tests.support.matches import Played

SOLO = [each for title in TITLES.values() for each in title.rule_sets if not each.for_rooms]


def plain(thing):
    return json.loads(msgspec.json.encode(thing))


def check_slide(played, key):
    outcome, before = plain(played.game.outcomes()).get(str(key)), played.view
    played.press(key)
    view = plain(played.view)
    if not outcome:
        assert view["moves"] == before["moves"] or not view["motion"]["slides"]
        return False
    motion = view["motion"]
    if motion["added"] is not None:
        row, column = divmod(motion["added"], view["size"])
        view["board"][row][column] = 0
    assert outcome == {
        "board": view["board"],
        "slides": motion["slides"],
        "merged": motion["merged"],
    }
    return True


def check_placement(played, key):
    game, locked = played.game, []
    outcome, before = plain(game.outcomes()).get(str(key)), plain(played.view)["piece"]
    fix, is_guarded = game._fix_piece, game._now < getattr(game, "_may_drop_at", 0)
    game._fix_piece = lambda *spin: locked.append(game.piece.cells(-game.hidden_rows)) or fix(*spin)
    played.press(key)
    del game._fix_piece
    view = plain(played.view)
    if locked:
        # Just after a timed lock, a snapshot cannot know whether a drop will come too soon.
        assert outcome["cells"] == plain(locked[0]) if outcome else is_guarded
    elif outcome:
        assert outcome == {"cells": view["piece"]["cells"], "ghost": view.get("ghost", [])}
    else:
        assert view["piece"] == before
    return bool(outcome)


@pytest.mark.parametrize("rules", SOLO, ids=lambda rules: rules.id)
def test_every_outcome_comes_true_and_a_key_with_none_moves_nothing(rules):
    chance, foreseen = Random(0), 0
    keys = sorted(rules.keys - {ENTER, HOLD, UNDO, CLOCKWISE})
    check = check_slide if rules.title == "2048" else check_placement
    played = Played(rules.id)
    for turn in range(1500):
        played.wait(chance.choice([0, 30, 400]))
        if played.game.status != "playing":
            played = Played(rules.id, str(turn))
        foreseen += check(played, chance.choice(keys))
    assert foreseen > 900


def test_the_well_as_one_number_agrees_with_its_rows():
    chance, fitting = Random(0), 0
    for _ in range(300):
        rows = ["".join(chance.choices(".#", (4, 1), k=10)) for _ in range(chance.randrange(41))]
        well = Well(40, rows)
        for _ in range(60):
            down, right = chance.randrange(-22, 24), chance.randrange(-6, 8)
            piece = spawned(chance.choice(KINDS)).moved(down, right, chance.randrange(4))
            if not all(-3 <= column < 13 for _, column in piece.cells()):
                continue  # further out than a kick can put it

            def fits(down, well=well, piece=piece):
                return not any(well.is_filled(*cell) for cell in piece.cells(down))

            assert well.fits(piece) == fits(0)
            if fits(0):
                fitting += 1
                assert well.drop_distance(piece) == next(n for n in range(45) if not fits(n + 1))
    assert fitting > 3000


def test_only_a_socket_that_asks_gets_them_and_only_while_keys_act(world):
    asking, other = world.connect("tetris", outcomes=True), world.connect("tetris")
    assert "outcomes" not in asking.snapshot
    assert str(LEFT) in asking.press(ENTER)["outcomes"]
    assert "outcomes" not in other.snapshot
    assert "outcomes" not in asking.press(PAUSE)


@pytest.mark.parametrize("game", TITLES)
def test_a_round_has_them_from_its_start_and_not_in_the_rooms_news(world, game):
    asking = world.connect(game, outcomes=True)
    ann, _ = world.gather(game)
    assert asking.snapshot["outcomes"].keys() & set(map(str, ARROWS))
    assert "outcomes" not in json.dumps([asking.room, ann.snapshot])


def test_a_view_counts_the_chains_while_they_last():
    played = Played("tetris/marathon", queue="IIIO", board=["#########."] * 13, gravity=False)
    seen = []
    for _ in range(3):
        played.press(38, 35, SPACE)
        seen.append((played.view["combo"], played.view["back_to_backs"]))
    played.press(SPACE)
    seen.append((played.view["combo"], played.view["back_to_backs"]))
    assert seen == [(0, 0), (1, 1), (2, 2), (0, 2)]


def test_they_are_worked_out_once_and_only_for_a_snapshot_that_is_sent(world, monkeypatch):
    first, second = (world.connect("2048", outcomes=True) for _ in range(2))
    game_type, asked = type(world.solo("2048").live.match.games[0]), []
    outcomes = game_type.outcomes
    monkeypatch.setattr(game_type, "outcomes", lambda game: asked.append(1) or outcomes(game))
    first.press(37)
    assert (len(asked), second.snapshot["outcomes"]) == (1, first.snapshot["outcomes"])
    second.congested = True
    plain = world.connect("2048")
    first.hang_up()
    plain.press(38, 39, 40)
    second.congested = False
    second.session.outbox.flush()
    assert len(asked) == 2
    assert second.snapshot["outcomes"] == world.connect("2048", outcomes=True).snapshot["outcomes"]
