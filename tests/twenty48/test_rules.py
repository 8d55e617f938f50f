from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.keys import DOWN, ENTER, LEFT, RIGHT, UNDO, UP, WITHDRAW
from games.twenty48 import TITLE, board
from tests.support.matches import Played, cases

ARROWS = [LEFT, UP, RIGHT, DOWN]
STUCK_AFTER_LEFT = [[0, 16, 32], [64, 128, 8], [16, 32, 64]]


def with_row(*row):
    return [list(row), *([[0] * len(row)] * (len(row) - 1))]


def tiles(played):
    return [tile for row in played.view["board"] for tile in row if tile]


def facing(rows, key):
    """Turn a board so that sliding it left becomes sliding it towards `key`."""
    if key in (RIGHT, DOWN):
        rows = [row[::-1] for row in rows]
    return [list(line) for line in zip(*rows, strict=True)] if key in (UP, DOWN) else rows


@pytest.mark.parametrize("key", ARROWS)
@pytest.mark.parametrize("mode", ["classic", "cascade"])
def test_every_row_slides_as_in_the_original(mode, key):
    rows = cases("2048-rows.jsonl")
    assert len(rows) == 625
    for case in rows:
        played = Played(f"2048/{mode}", board=facing([case["row"]] * 4, key))
        changed = played.press(key)
        result = played.view["board"]
        if changed:
            row, column = divmod(played.view["motion"]["added"], 4)
            result[row][column] = 0
        assert result == facing([case[mode]] * 4, key), case
        if mode == "classic":
            assert played.game.score == 4 * case["score"], case


def test_a_merged_tile_does_not_merge_again_in_classic():
    played = Played("2048/classic", board=with_row(8, 8, 16, 0))
    played.press(LEFT)
    assert (played.view["board"][0][:2], played.game.score) == ([16, 16], 16)


def test_cascade_scores_every_tile_made():
    played = Played("2048/cascade", board=with_row(2, 2, 4, 8))
    played.press(LEFT)
    assert played.game.score == 4 + 8 + 16


@pytest.mark.parametrize(("mode", "count"), [("classic", 2), ("cascade", 3)])
def test_a_blocked_key_adds_a_tile_only_in_cascade(mode, count):
    played = Played(f"2048/{mode}", board=with_row(2, 4, 0, 0))
    assert played.press(LEFT) == (mode == "cascade")
    assert len(tiles(played)) == count


@pytest.mark.parametrize(
    ("mode", "count", "fours"), [("classic", 2, 0.2), ("standard", 2, 0.1), ("cascade", 1, 0.5)]
)
def test_the_deal(mode, count, fours):
    deals = [Played(f"2048/{mode}", seed=str(seed)) for seed in range(2000)]
    assert {len(tiles(deal)) for deal in deals} == {count}
    dealt = Counter(tile for deal in deals for tile in tiles(deal))
    assert set(dealt) == {2, 4}
    assert dealt[4] / dealt.total() == pytest.approx(fours, abs=0.03)
    squares = Counter(
        (r, c)
        for deal in deals
        for r, row in enumerate(deal.view["board"])
        for c in range(4)
        if row[c]
    )
    assert len(squares) == 16
    assert max(squares.values()) < 1.5 * min(squares.values())


def test_standard_is_classic_with_fewer_fours_and_classic_stays_the_default():
    assert list(TITLE.modes)[:2] == ["classic", "standard"]
    added = Counter()
    for seed in range(2000):
        played = Played("2048/standard", seed=str(seed), board=with_row(8, 8, 16, 0))
        assert not played.press(UP)
        played.press(LEFT)
        assert played.view["board"][0][:2] == [16, 16]
        added.update(tile for tile in tiles(played) if tile != 16)
    assert added[4] / added.total() == pytest.approx(0.1, abs=0.02)


def test_a_classic_win_waits_for_enter_and_is_asked_once():
    played = Played("2048/classic", board=[[1024, 1024, 0, 0], [1024, 0, 0, 0], [0] * 4, [0] * 4])
    played.press(LEFT)
    assert (played.game.status, played.game.finished) == ("won", False)
    assert not played.press(DOWN)
    played.press(ENTER, UNDO, UP)
    assert 2048 in tiles(played)
    assert played.game.status == "playing"


def test_a_cascade_win_adds_no_tile_and_ends_the_game():
    played = Played("2048/cascade", board=with_row(1024, 1024, 0, 0))
    played.press(LEFT)
    assert (played.game.status, played.game.finished, tiles(played)) == ("won", True, [2048])
    assert not played.press(RIGHT)
    assert not played.press(ENTER)


def test_the_small_board_is_won_at_256_and_a_stuck_win_is_final():
    played = Played("2048/classic", board=[[128, 128, 32], [64, 16, 8], [16, 32, 64]])
    played.press(LEFT)
    assert (played.game.status, played.game.finished) == ("won", True)


def test_the_game_ends_when_stuck_and_undo_leads_out():
    played = Played("2048/classic", board=STUCK_AFTER_LEFT)
    played.press(LEFT)
    assert (played.game.status, played.game.finished) == ("over", True)
    assert not any(played.press(key) for key in ARROWS)
    assert played.press(UNDO)
    assert (played.game.status, played.view["board"]) == ("playing", STUCK_AFTER_LEFT)
    assert not played.press(UNDO)
    assert not played.match.ranked


games = st.tuples(
    st.sampled_from(["2048/classic", "2048/cascade"]),
    st.text(max_size=4),
    st.integers(3, 8),
    st.lists(st.sampled_from(ARROWS), min_size=20, max_size=150),
)


@given(games)
def test_a_move_adds_only_its_new_tile_and_its_motion_tells_all(game):
    rules, seed, size, keys = game
    played = Played(rules, seed, size=size)
    for key in keys:
        before = [tile for row in played.view["board"] for tile in row]
        if not played.press(key):
            continue
        motion = played.view["motion"]
        after = [tile for row in played.view["board"] for tile in row]
        if motion["added"] is not None:
            assert after[motion["added"]] in (2, 4)
            after[motion["added"]] = 0
        moved = [0] * len(before)
        for square, tile in enumerate(before):
            moved[dict(motion["slides"]).get(square, square)] += tile
        assert moved == after


@given(games)
def test_undo_retraces_every_step_and_the_same_moves_bring_the_same_tiles(game):
    rules, seed, size, keys = game
    played = Played(rules, seed, size=size)

    def play():
        states = [(played.view["board"], played.game.score)]
        states += [(played.view["board"], played.game.score) for key in keys if played.press(key)]
        return states

    states = play()
    for state in reversed(states[:-1]):
        assert played.press(UNDO)
        assert (played.view["board"], played.game.score) == state
    assert play() == states


def test_tiles_can_grow_past_the_largest_that_can_be_given():
    cells = board.from_rows(with_row(2**29, 2**29, 0))
    assert board.to_rows(board.slide(cells, 3, LEFT, False).cells, 3)[0] == (2**30, 0, 0)


class TestRace:
    def test_everyone_gets_the_same_tiles_and_no_undo(self):
        race = Played("2048/race", seats=2, size=4)
        for seat in (0, 1):
            race.press(*ARROWS * 5, seat=seat)
        assert race.match.games[0].view() == race.match.games[1].view()
        assert not race.press(UNDO)

    def test_the_first_to_2048_beats_a_higher_score(self):
        rows = [[1024, 1024, 0, 0], [0] * 4, [0, 0, 0, 4096], [0, 0, 0, 4096]]
        race = Played("2048/race", seats=2, board=rows)
        race.press(DOWN)
        race.press(LEFT, seat=1)
        assert race.match.places == [2, 1]

    def test_the_best_score_wins_at_three_minutes_and_equals_share(self):
        race = Played("2048/race", seats=3, board=with_row(2, 2, 0, 0))
        race.press(LEFT, seat=2)
        race.wait(179_999)
        assert not race.match.finished
        race.wait(1)
        assert race.match.places == [2, 2, 1]

    def test_it_ends_when_everyone_is_stuck(self):
        race = Played("2048/race", seats=2, board=STUCK_AFTER_LEFT)
        race.press(LEFT)
        assert not race.match.finished
        race.press(LEFT, seat=1)
        assert race.match.finished

    def test_a_leader_who_leaves_comes_last(self):
        race = Played("2048/race", seats=2, board=with_row(2, 2, 0, 0))
        race.press(LEFT, WITHDRAW)
        assert race.match.places == [2, 1]
