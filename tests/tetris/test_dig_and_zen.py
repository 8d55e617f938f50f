"""The half turn, dig and zen."""

from itertools import pairwise
from random import Random

import pytest

from games.core.keys import (
    ANTICLOCKWISE,
    DOWN,
    END,
    HALF_TURN,
    HOLD,
    HOME,
    LEFT,
    PAGE_DOWN,
    RIGHT,
    SPACE,
    UNDO,
    UP,
)
from games.tetris.modern.game import spawned
from games.tetris.pieces import KINDS
from games.tetris.rotation import HALF, SRS_WITH_HALF_TURNS, turn_modern
from games.tetris.well import Well
from tests.support.matches import Played, best_keys, start
from tests.tetris.stacking import PLANNER, sight_of

SHIFTS = {
    0: [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    2: [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    1: [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    3: [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
}


@pytest.mark.parametrize("kind", KINDS)
def test_in_the_open_a_half_turn_is_two_turns(kind):
    half, twice = (Played("tetris/marathon", queue=kind) for _ in range(2))
    half.press(DOWN, DOWN, HALF_TURN)
    twice.press(DOWN, DOWN, UP, UP)
    assert half.cells == twice.cells


def test_a_half_turn_takes_the_first_shift_that_fits():
    chance, used = Random(1), set()
    for _ in range(6000):
        rows = ["".join(chance.choices(".#", (3, 1), k=10)) for _ in range(20)]
        well, state, kind = Well(40, rows), chance.randrange(4), chance.choice("IJLSTZ")
        piece = spawned(kind).moved(chance.randrange(4, 16), chance.randrange(-3, 4), state)
        if not well.fits(piece):
            continue
        shifts = [(0, 0), *SHIFTS[state][: 1 if kind == "I" else None]]
        tries = [piece.moved(-up, right, 2) for right, up in shifts]
        first = next((at for at, each in enumerate(tries) if well.fits(each)), None)
        turned = turn_modern(well, piece, HALF, SRS_WITH_HALF_TURNS)
        assert (turned and turned[0].cells()) == (
            (first is not None and tries[first].cells()) or None
        )
        used.add((state, first))
    assert used >= {(state, at) for state in range(4) for at in range(6)}


def test_a_half_turn_into_a_slot_is_a_t_spin():
    played = Played("tetris/marathon", queue="T", board=["####.#####", "###...####", "####.#####"])
    game = played.game
    game.piece, game._gap = spawned("T").moved(down=19), 0
    played.press(HALF_TURN, SPACE)
    assert (played.view["clear"]["spin"], game.lines) == ("full", 2)


@pytest.mark.parametrize("mode", ["marathon", "sprint", "ultra"])
def test_a_released_revision_has_no_half_turn(mode):
    assert not Played(f"tetris/{mode}@1", queue="T").press(HALF_TURN)
    assert Played(f"tetris/{mode}", queue="T").press(HALF_TURN)


@pytest.mark.parametrize("mode", ["versus", "battle", "dash"])
def test_rounds_have_it(mode):
    assert Played(f"tetris/{mode}", queue="T", seats=2, attack=[100, 100]).press(HALF_TURN)


def garbage(played):
    return [row for row in played.view["board"] if "#" in row]


@pytest.mark.parametrize("seed", "abc")
def test_dig_is_won_by_clearing_18_rows_that_come_nine_at_a_time(seed):
    played = Played("tetris/dig", seed)
    holes = [row.index(".") for row in garbage(played)]
    assert [row.count(".") for row in garbage(played)] == [1] * 9
    assert all(above != below for above, below in pairwise(holes))
    for _ in range(400):
        assert len(garbage(played)) == min(9, 18 - played.game.lines)
        if played.game.finished:
            break
        played.press(*PLANNER.hint(sight_of(played.match)).keys)
    assert (played.game.status, played.game.lines, played.game.level) == ("won", 18, 1)


def test_dig_shows_its_garbage_before_it_begins():
    assert sum("#" in row for row in start("tetris/dig").games[0].view().board) == 9


def test_in_zen_nothing_falls_and_a_top_out_empties_the_well():
    played = Played("tetris/zen")
    before, heights = played.cells, []
    played.wait(600_000)
    assert played.cells == before
    for _ in range(60):
        played.press(SPACE)
        heights.append(len(played.stack()))
    assert (played.game.status, played.match.ranked) == ("playing", False)
    assert (max(heights) > 18, min(heights[8:])) == (True, 0)


def test_zen_takes_back_any_number_of_pieces_and_deals_them_again():
    played, chance, seen = Played("tetris/zen"), Random(0), []
    assert not played.press(UNDO)
    for number in range(300):
        seen.append((played.view | {"clear": None}, played.game.score))
        moves = [LEFT, RIGHT, UP, ANTICLOCKWISE, HOME, END, HOLD, PAGE_DOWN]
        wild = [*chance.choices(moves, k=3), SPACE]
        played.press(*(wild if number % 100 > 60 else best_keys(played.game)))
    assert played.game.lines > 30
    while seen:
        assert played.press(LEFT, HOLD, UNDO)
        assert (played.view, played.game.score) == seen.pop()
