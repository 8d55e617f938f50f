from itertools import chain

import msgspec
import pytest

from games.core.keys import CALLED, DOWN, LEFT, RIGHT, UNDO, UP, WITHDRAW
from games.core.setup import SetupError
from tests.support.matches import Played

NEARLY = [[1024, 0, 0, 0], [512, 0, 0, 0], [512, 0, 0, 0], [0, 0, 0, 0]]


def puzzle(seats=2, seed="test", **setup):
    return Played("2048/puzzle", seed, seats=seats, **setup)


def tiles(played):
    return sorted(filter(None, chain(*played.view["board"])))


def story(played):
    return [(event.kind, event.seat) for event in played.match.events]


def test_the_seed_scatters_the_same_seven_tiles_for_all():
    deals = [puzzle(seed=str(seed)) for seed in range(20)]
    for played in deals:
        assert tiles(played) == [2, 32, 64, 128, 256, 512, 1024]
        assert played.game.view() == played.match.games[1].view()
    assert len({played.game.cells for played in deals}) == len(deals)


def test_one_new_tile_in_ten_is_a_4():
    fours = 0
    for seed in range(1000):
        played = puzzle(seed=str(seed))
        played.press(LEFT) or played.press(RIGHT)
        fours += 4 in tiles(played)
    assert 70 < fours < 130


def test_there_is_no_undo():
    played = puzzle()
    assert played.press(LEFT)
    assert not played.press(UNDO)


def test_only_a_given_board_makes_another_size():
    assert puzzle(board=[[2] * 5] * 5).view["size"] == 5
    with pytest.raises(SetupError, match="size is 4"):
        puzzle(size=5)


def test_fewer_moves_beat_an_earlier_finish_and_the_rest_go_by_score():
    played = puzzle(seats=5, board=NEARLY)
    played.press(RIGHT, UP, UP, seat=0)
    assert (played.game.status, played.game.finished) == ("won", True)
    assert not played.press(DOWN)
    played.wait(1000)
    played.press(UP, UP, seat=1)
    played.press(DOWN, DOWN, seat=2)
    played.press(UP, seat=4)
    played.wait(178_999)
    assert (played.match.live_places(), played.match.finished) == ([3, 1, 1, 5, 4], False)
    played.wait(1)
    assert played.match.places == played.match.order() == [3, 1, 1, 5, 4]
    assert [game.status for game in played.match.games] == ["over", "won", "won", "over", "over"]
    assert story(played) == [("finish", 0), ("finish", 1), ("finish", 2)]
    figures = msgspec.to_builtins(played.match.figures(4))
    assert figures == {"moves": 1, "top_tile": 1024, "score": 1024}


def test_it_ends_when_all_have_solved_it():
    played = puzzle(board=NEARLY)
    for seat in (0, 1):
        played.press(UP, UP, seat=seat)
    assert played.match.places == [1, 1]


@pytest.mark.parametrize(("made", "status"), [(198, "won"), (199, "over")])
def test_the_200th_move_is_the_last(made, status):
    played = puzzle(board=NEARLY)
    played.game.moves = made
    played.press(UP, UP)
    assert (played.game.moves, played.game.status) == (200, status)
    assert story(played) == [("finish" if status == "won" else "out", 0)]


def test_a_leader_who_leaves_comes_last():
    played = puzzle(board=NEARLY)
    played.press(UP, WITHDRAW)
    assert played.match.places == [2, 1]


def test_a_called_round_keeps_its_order():
    played = puzzle(board=NEARLY)
    played.press(UP, CALLED, seat=1)
    assert played.match.places == [2, 1]


def test_a_race_tells_its_winner_and_figures():
    played = Played("2048/race", seats=2, board=NEARLY)
    played.press(UP, UP, seat=1)
    assert story(played) == [("finish", 1)]
    figures = msgspec.to_builtins(played.match.figures(1))
    assert figures == {"moves": 2, "top_tile": 2048, "score": 3072}
