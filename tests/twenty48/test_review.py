"""The review of 2048: its turning points, its reasons, and what it says of the boards."""

from functools import cache
from itertools import pairwise, product
from random import Random

import pytest
from msgspec import to_builtins

from games.core.keys import LEFT, RIGHT, UNDO, UP
from games.twenty48 import board
from games.twenty48.corner import leaves_corner
from games.twenty48.review.story import Step, Troubles, how_it_was_lost, longest_absence, praise
from tests.support.exercises import begin, follow_hints, play
from tests.support.reviews import faults_of, recorded, review_of, review_record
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
    reviews = [*map(like_a_person, range(6)), *map(at_random, range(2))]
    faults = [move for each in reviews for move in faults_of(each)]
    explained = [move for move in faults if move["reason"] not in (None, "crowding", "loose")]
    assert {move["reason"] for move in explained} == set(IS_TRUE)
    for move in explained:
        assert IS_TRUE[move["reason"]](move["board"], move["best_board"]), move


@pytest.mark.slow
def test_turning_points_are_few_spread_out_and_each_has_a_reason_and_its_evidence():
    reviews = [*map(like_a_person, range(6))]
    assert 6 <= sum(len(each["moments"]) for each in reviews) <= 18
    for each in reviews:
        assert all(later - index >= 20 for index, later in pairwise(sorted(each["moments"])))
        points = [each["moves"][index] for index in each["moments"]]
        assert points == sorted(points, key=lambda move: -move["cost"])
        for move in points:
            assert move["reason"]
            assert move["evidence"]["own"] >= move["evidence"]["better"] + 10


@pytest.mark.slow
def test_the_better_slide_gains_a_script_points_when_it_plays_on_to_the_end():
    script, gains = players.by_rules_of_thumb, []
    for seed in range(4):
        seen = players.observations(script, seed=seed)
        review = review_of(play_match(script, seed=seed))
        for index in review["moments"]:
            own, better = (
                sum(players.points_to_come(script, seen[index], key, Random(n)) for n in range(60))
                for key in (review["moves"][index]["code"], review["moves"][index]["best"])
            )
            gains.append(better / own)
    assert len(gains) >= 4
    assert sum(gain > 1.1 for gain in gains) >= 0.6 * len(gains)


@pytest.mark.slow
def test_a_turning_point_plays_on_and_the_hints_reach_its_goal_but_the_same_slide_fails():
    exercises = review_record(play_match(players.like_a_person, seed=1)).exercises
    assert exercises
    for exercise in exercises.values():
        # It comes back as a mistake under another id, and must have the same tiles then.
        assert len(follow_hints(match := begin(exercise, "mistake:x"))) == 20
        assert (match.ending, match.games[0].score > 0) == ("solved", True)
        assert play(begin(exercise), [exercise.goal.played]) == "same"


def are_largest_apart(rows):
    largest, second = sorted(squares(rows).values(), reverse=True)[:2]
    places = [place for place, tile in squares(rows).items() if tile == largest]
    return not any(second in beside(rows, place) for place in places)


TROUBLES = {
    "lost_corner": lambda rows: not is_cornered(rows),
    "split_chain": are_largest_apart,
    "walled_in": walled_in,
    "crowded": lambda rows: count(rows, 0) < 3,
}


def story_of(script, seed):
    """The remarks that the boards give, with no judge, and those boards."""
    seen, last = players.observations(script, seed=seed), play_match(script, seed=seed).games[0]
    boards = [each.cells for each in (*seen[1:], last)]
    steps = [Step(n, n + 1, Troubles.of(cells, 4)) for n, cells in enumerate(boards)]
    remarks = [how_it_was_lost(steps), *praise(steps), *longest_absence(steps)]
    return remarks, [board.to_rows(cells, 4) for cells in boards]


@pytest.mark.slow
def test_each_kind_of_remark_is_true_of_the_games_boards():
    scripts = (players.like_a_person, players.by_rules_of_thumb, players.corner_mashing)
    kinds = set()
    for script, seed in product((*scripts, players.at_random), range(25)):
        remarks, boards = story_of(script, seed)
        assert remarks[0].figures["last"] == len(boards)
        for remark in remarks:
            kinds.add(remark.kind)
            first = int(remark.figures.get("number", 1)) - 1
            if remark.kind in TROUBLES:
                holds = [bool(TROUBLES[remark.kind](rows)) for rows in boards[first - 1 :]]
                assert holds == [False] + [True] * (len(boards) - first)
            elif remark.kind == "left_corner":
                length = int(remark.figures["count"])
                around = [*map(is_cornered, boards[first - 1 : first + length + 1])]
                assert around == [True, *[False] * length, True]
            else:
                percent = 100 * sum(map(is_cornered, boards)) // len(boards)
                assert remark.figures["percent"] == percent
                assert percent >= 90 if remark.kind == "kept_corner" else percent < 50
    assert kinds == {*TROUBLES, "left_corner", "kept_corner", "no_corner"}


def test_a_lost_game_leads_with_how_and_ends_with_what_to_practise():
    lead, *_, practise = like_a_person(0)["summary"]
    assert lead == to_builtins(story_of(players.like_a_person, 0)[0][0])
    assert (practise["kind"], practise["reason"]) == ("practise", lead["reason"])


def test_random_play_gets_no_praise():
    kinds = {each["kind"] for seed in range(2) for each in at_random(seed)["summary"]}
    assert kinds <= {"no_corner", "no_turning_point", "practise"}


def test_a_hint_keeps_the_corner_where_the_solver_would_slide_out_of_it():
    seen = players.observations(players.like_a_person, seed=0)[100:]

    def departures(player):
        slid = ((e.cells, board.slide(e.cells, 4, player(e, None), False).cells) for e in seen)
        return sum(leaves_corner(before, after, 4) for before, after in slid)

    assert 10 * departures(players.hinted) < departures(players.two_ply)


@pytest.mark.parametrize(
    ("mode", "size"),
    [("classic", 3), ("cascade", 3), ("standard", 4), ("classic", 6), ("daily", 4)],
)
@pytest.mark.slow
def test_it_never_quarrels_with_the_hint(mode, size):
    review = review_of(play_match(players.hinted, mode, 1, size, 80))
    assert (faults_of(review), review["moments"]) == ([], [])
    assert review["summary"][-1]["kind"] in ("no_turning_point", "practise")


def test_a_faults_better_move_is_the_hints():
    seen = players.observations(players.at_random, seed=0)
    for move in faults_of(at_random(0)):
        assert players.planner().hint(seen[move["number"] - 1]).keys == [move["best"]]


@pytest.mark.slow
def test_accuracy_tells_players_apart():
    reviews = [review_of(play_match(players.as_level(n), most_moves=250)) for n in (1, 3, 6)]
    assert all(worse["accuracy"] + 8 < better["accuracy"] for worse, better in pairwise(reviews))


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
def test_where_the_coach_does_not_serve_it_is_rough(mode, size, is_rough):
    review = review_of(play_match(players.at_random, mode, 0, size, 5))
    assert review["rough"] == is_rough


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
