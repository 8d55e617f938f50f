"""Finesse, and the other figures that a game of Tetris keeps of its keys."""

from collections import deque

import pytest

from games.core.keys import (
    ANTICLOCKWISE,
    DOWN,
    END,
    ENTER,
    HALF_TURN,
    HOLD,
    HOME,
    LEFT,
    PAGE_DOWN,
    REPEATED,
    RIGHT,
    SPACE,
    UNDO,
    UP,
)
from games.tetris.pieces import KINDS
from tests.support.matches import Played
from tests.support.reviews import recorded, review_of


def begun(mode="zen", queue="T", **options):
    match = recorded(f"tetris/{mode}", queue=queue, **options)
    match.press(0, ENTER)
    return match


def after(keys, *how, **options):
    match = begun(*how, **options)
    for key in keys:
        match.press(0, key)
    return match


def judged(keys, *how, **options):
    move = review_of(after([*keys, SPACE], *how, **options))["moves"][-1]
    return move["presses"], move["least_presses"]


def held(key, columns=9):
    return [key, *[key + REPEATED] * columns]


@pytest.mark.parametrize(("mode", "turns"), [("sprint", [UP, ANTICLOCKWISE]), ("classic", [UP])])
@pytest.mark.parametrize("kind", KINDS)
def test_every_place_of_an_empty_well_agrees_with_a_search_by_the_real_keys(mode, turns, kind):
    presses = [[key] for key in (*turns, LEFT, RIGHT)] + [held(LEFT), held(RIGHT)]
    fewest, seen, waiting = {}, set(), deque([[]])
    while waiting:
        way = waiting.popleft()
        keys = [key for press in way for key in press]
        piece = after(keys, mode, kind).games[0].piece
        if (piece.turn, piece.column) not in seen:
            seen.add((piece.turn, piece.column))
            lock = after([*keys, SPACE], mode, kind).games[0].last_lock
            least = fewest.setdefault(tuple(lock.piece.cells()), len(way))
            assert (lock.presses, len(lock.shortest)) == (len(way), least)
            shown = after([*lock.shortest, SPACE], mode, kind).games[0].last_lock
            assert shown.piece.cells() == lock.piece.cells()
            waiting.extend([*way, press] for press in presses)
    assert len(fewest) == {"O": 9, "I": 17, "S": 17, "Z": 17}.get(kind, 34)


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ([LEFT] * 3, (3, 1)),
        (held(LEFT), (1, 1)),
        ([LEFT, HOME + REPEATED], (1, 1)),
        (held(LEFT)[1:], (0, 1)),
        ([HALF_TURN], (1, 2)),
        ([UP, UP], (2, 2)),
        ([UP] * 3, (3, 1)),
        ([LEFT, HOLD], (1, 0)),
        ([DOWN, DOWN, END], (1, 1)),
    ],
    ids=[
        "taps to the wall",
        "a held key",
        "an instant repeat",
        "a key held since the last piece",
        "a half turn saves one",
        "and is not demanded",
        "three turns",
        "a shift before a hold",
        "soft drops are free",
    ],
)
def test_presses_are_counted_as_a_player_makes_them(keys, expected):
    assert judged(keys, queue="TT") == expected


def test_a_tuck_and_a_spin_are_not_judged():
    assert judged([RIGHT, PAGE_DOWN, HOME], queue="I", board=["##........", "." * 10]) == (
        None,
        None,
    )
    slot = ["####......", "###...####", "####.#####"]
    assert judged([UP, PAGE_DOWN, UP], board=slot) == (None, None)


@pytest.mark.parametrize(("level", "is_judged"), [(1, True), (15, False)])
def test_a_gravity_that_forbids_the_usual_way_is_no_fault(level, is_judged):
    match = begun("sprint", "O", board=["..#......."] * 6)
    match.games[0].level = level
    for key in (*[LEFT] * 4, SPACE):
        match.press(0, key)
    assert match.games[0].last_lock.is_finesse_fault == is_judged


def test_a_log_that_does_not_tell_repeats_has_no_finesse():
    played = Played("tetris/zen", queue="T")
    played.press(LEFT, LEFT, LEFT, SPACE)
    assert (played.game.tally.stats(0).finesse_faults, "finesse" in played.view) == (None, False)


def test_zen_shows_the_last_pieces_fault_until_it_is_taken_back():
    match = after([LEFT, LEFT, LEFT, SPACE], queue="TT")
    fault = match.games[0].view().finesse
    assert (fault.presses, fault.keys) == (3, [HOME])
    for key in (RIGHT, UNDO):
        match.press(0, key)
    assert not match.games[0].view().finesse
    for key in (HOME, SPACE):
        match.press(0, key)
    assert not match.games[0].view().finesse


def test_the_figures_of_a_game():
    match = begun("sprint", "IT", board=["#########."] * 4 + ["####.###.#"], gravity=False)
    match.advance(30_000)
    for key in (UP, *held(RIGHT), SPACE, LEFT, RIGHT, SPACE):
        match.press(0, key)
    stats = review_of(match)["stats"]
    assert {kind: count for kind, count in stats.pop("clears").items() if count} == {"quad": 1}
    assert stats == {
        "pieces_per_second": 0.07,
        "keys_per_piece": 3,
        "attack_per_minute": 8,
        "finesse_faults": 1,
    }
