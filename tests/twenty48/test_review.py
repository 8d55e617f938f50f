"""The review of 2048: its turning points, its reasons, and what it says of the boards."""

from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from games.core.keys import LEFT, RIGHT, UNDO, UP
from games.twenty48 import board
from tests.support.reviews import faults_of, recorded, review_of
from tests.twenty48 import players
from tests.twenty48.players import play_match


@cache
def like_a_person(seed):
    return review_of(play_match(players.like_a_person, seed=seed))


@cache
def at_random(seed):
    return review_of(play_match(players.at_random, seed=seed))


def reviewed(rows, *keys, seed="test"):
    match = recorded("2048/standard", seed, board=rows, size=len(rows))
    assert all(match.press(0, key) for key in keys)
    return review_of(match)


def squares(rows):
    return {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}


def beside(rows, place):
    r, c = place
    near = ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))
    return [squares(rows)[each] for each in near if each in squares(rows)]


def is_cornered(rows):
    return max(map(max, rows)) in (rows[0][0], rows[0][3], rows[3][0], rows[3][3])


def slides_of(rows):
    slid = (board.slide(board.from_rows(rows), 4, key, False) for key in board.DIRECTIONS)
    return [board.to_rows(each.cells, 4) for each in slid if each.paths]


def with_a_tile(rows):
    for place in (place for place, tile in squares(rows).items() if not tile):
        for tile in (2, 4):
            yield [[(squares(rows) | {place: tile})[r, c] for c in range(4)] for r in range(4)]


def may_stick(rows):
    return sum(not slides_of(each) for each in with_a_tile(rows))


def may_be_forced_out(rows):
    options = filter(None, map(slides_of, with_a_tile(rows)))
    return any(not any(map(is_cornered, each)) for each in options)


def walled_in(rows):
    return sum(0 < 4 * tile <= min(beside(rows, place)) for place, tile in squares(rows).items())


def pairs(rows):
    return {tile for place, tile in squares(rows).items() if tile and tile in beside(rows, place)}


def splits(rows):
    large = sorted({tile for tile in squares(rows).values() if tile >= 32})
    touching = {(t, other) for place, t in squares(rows).items() for other in beside(rows, place)}
    return {pair for pair in pairwise(large) if pair not in touching}


def count(rows, tile):
    return sum(row.count(tile) for row in rows)


IS_TRUE = {
    "stuck": lambda own, best: may_stick(own) and may_stick(own) >= may_stick(best),
    "corner": lambda own, best: is_cornered(best) and not is_cornered(own),
    "exposed": lambda own, best: may_be_forced_out(own) and not may_be_forced_out(best),
    "chain": lambda own, best: splits(own) - splits(best),
    "trapped": lambda own, best: walled_in(own) > walled_in(best),
    "merge": lambda own, best: any(count(best, 2**n) > count(own, 2**n) for n in range(2, 13)),
    "pair": lambda own, best: max(pairs(best)) > max(pairs(own), default=0),
    "space": lambda own, best: count(best, 0) > count(own, 0),
}


@pytest.mark.slow
def test_each_kind_of_reason_is_true_of_the_two_boards():
    reviews = [*map(like_a_person, range(3)), *map(at_random, range(2))]
    explained = [move for each in reviews for move in faults_of(each) if move["reason"]]
    assert {move["reason"] for move in explained} == set(IS_TRUE)
    for move in explained:
        assert IS_TRUE[move["reason"]](move["board"], move["best_board"]), move


@pytest.mark.slow
def test_turning_points_are_spread_out_explained_and_not_the_dying_moves():
    points = [(each, index) for each in map(like_a_person, range(3)) for index in each["moments"]]
    assert len(points) == 15
    assert fmean(index >= len(each["moves"]) - 10 for each, index in points) <= 1 / 3
    assert fmean(bool(each["moves"][index]["reason"]) for each, index in points) >= 0.7
    for each in map(like_a_person, range(3)):
        assert all(later - index >= 20 for index, later in pairwise(sorted(each["moments"])))
        costs = [each["moves"][index]["cost"] for index in each["moments"]]
        assert costs == sorted(costs, reverse=True)


def test_the_summary_counts_what_it_names():
    review = like_a_person(0)
    _, habit, practise = review["summary"]
    assert (habit["kind"], practise["reason"]) == ("habit", habit["reason"])
    reasons = [move["reason"] for move in review["moves"]]
    assert reasons.count(habit["reason"]) == habit["figures"]["count"]


@pytest.mark.parametrize(
    ("mode", "size"),
    [("classic", 3), ("cascade", 3), ("standard", 4), ("classic", 6), ("daily", 4)],
)
@pytest.mark.slow
def test_it_never_quarrels_with_the_hint(mode, size):
    review = review_of(play_match(players.hinted, mode, 1, size, 80))
    assert (faults_of(review), review["moments"]) == ([], [])
    assert review["summary"][-1]["kind"] == "nothing_lost"


def test_a_faults_better_move_is_the_hints():
    seen = players.observations(players.at_random, seed=0)
    for move in faults_of(at_random(0)):
        assert players.planner().hint(seen[move["number"] - 1]).keys == [move["best"]]


@pytest.mark.slow
def test_accuracy_tells_players_apart_and_names_the_level():
    reviews = [review_of(play_match(players.as_level(n), most_moves=250)) for n in (1, 3, 6)]
    assert all(worse["accuracy"] + 8 < better["accuracy"] for worse, better in pairwise(reviews))
    assert [each["level"] for each in reviews] == [1, 3, 6]


@pytest.mark.parametrize(
    "review", [at_random, lambda n: review_of(play_match(players.at_random, "cascade"))]
)
def test_the_outlook_falls_as_a_game_is_lost(review):
    first, *_, last = review(0)["moves"]
    assert last["outlook"] < 0.5 < 0.85 < first["outlook"]


@pytest.mark.parametrize(
    ("mode", "size", "is_rough"),
    [("classic", 4, False), ("cascade", 4, True), ("classic", 3, True), ("daily", 4, True)],
)
def test_where_the_network_does_not_serve_it_is_rough_and_has_no_yardstick(mode, size, is_rough):
    review = review_of(play_match(players.at_random, mode, 0, size, 5))
    assert (review["rough"], review["level"] is None) == (is_rough, is_rough)


def test_a_board_past_the_networks_reach_is_rough():
    assert reviewed([[2**15, 0, 0, 0], *[[0] * 4] * 3], RIGHT)["rough"]


def test_every_possible_slide_has_its_value():
    (move,) = reviewed([[0] * 4, [0] * 4, [4, 0, 0, 0], [256, 64, 0, 0]], UP)["moves"]
    assert set(move["values"]) == {str(UP), str(RIGHT)}
    assert move["values"][str(move["best"])] == 1
    assert move["values"][str(UP)] == pytest.approx(1 - move["loss"])


def test_undone_moves_are_marked_numbered_as_the_game_did_and_no_turning_points():
    rows = [[0] * 4, [8, 0, 0, 0], [64, 32, 16, 0], [1024, 512, 256, 128]]
    review = reviewed(rows, RIGHT, UP, LEFT, UNDO, UNDO, LEFT, UP, UNDO)
    assert [(move["number"], move["undone"]) for move in review["moves"]] == [
        (1, False),
        (2, True),
        (3, True),
        (2, False),
        (3, True),
    ]
    assert review["moves"][1] in faults_of(review)
    assert not {1, 2, 4} & set(review["moments"])


def test_it_says_when_the_largest_tile_left_its_corner_and_for_how_long():
    match = play_match(players.like_a_person, seed=0)
    seen = players.observations(players.like_a_person, seed=0)
    after = [board.to_rows(each.cells, 4) for each in (*seen[1:], match.games[0])]
    note = like_a_person(0)["notes"][0]
    first, length = note["figures"]["number"] - 1, note["figures"]["count"]
    assert is_cornered(after[first - 1])
    assert not any(map(is_cornered, after[first : first + length]))
    is_for_good = first + length == len(after)
    assert is_for_good or is_cornered(after[first + length])
    assert note["kind"] == ("lost_corner" if is_for_good else "left_corner")


def test_a_sound_move_that_the_new_tile_spoils_is_bad_luck_and_no_fault():
    """After the better of two slides, a 2 merges and a 4 ends the game."""
    rows = [[0, 512, 256, 128], [8, 16, 32, 2], [64, 32, 64, 512], [256, 64, 1024, 256]]
    outcomes = set()
    for seed in range(30):
        match = recorded("2048/standard", seed, board=rows, size=4)
        match.press(0, LEFT)
        review = review_of(match)
        notes = tuple(note["kind"] for note in review["notes"])
        outcomes.add((match.finished, review["moves"][0]["grade"], notes))
    assert outcomes == {(True, "best", ("bad_luck",)), (False, "best", ())}
