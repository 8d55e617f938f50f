import pytest

from games.core.keys import END, SPACE, UP, WITHDRAW
from games.tetris.modern.scoring import Clear
from tests.support.matches import Played

QUAD = (UP, END, SPACE)


def versus(seats=2, quads=1, **setup):
    well = ["#########."] * 4 * quads + ["#........#"]
    return Played("tetris/versus", seats=seats, board=well, queue="I" * 6, gravity=False, **setup)


def waiting(played):
    return [game.view().garbage for game in played.match.games]


@pytest.mark.parametrize(
    ("clear", "rows"),
    [
        *[(Clear(lines, None), rows) for lines, rows in [(1, 0), (2, 1), (3, 2), (4, 4)]],
        *[(Clear(lines, "mini"), rows) for lines, rows in [(1, 0), (2, 1)]],
        *[(Clear(lines, "full"), rows) for lines, rows in [(1, 2), (2, 4), (3, 6)]],
        *[(Clear(1, None, combo=n), int(rows)) for n, rows in enumerate("00112233444555")],
        (Clear(4, None, back_to_back=True), 5),
        (Clear(4, None, back_to_back=True, combo=9, perfect=True), 10),
    ],
)
def test_attack(clear, rows):
    assert clear.attack() == rows


def test_garbage_waits_for_a_lock_that_clears_nothing_and_has_one_hole():
    played = versus()
    played.press(*QUAD)
    assert waiting(played) == [0, 4]
    played.press(SPACE, seat=1)
    bottom = played.stack(1)[-4:]
    assert waiting(played) == [0, 0]
    assert len(set(bottom)) == 1
    assert bottom[0].count(".") == 1


def test_an_attack_cancels_before_it_sends():
    played = versus(quads=2)
    played.press(*QUAD, seat=1)
    played.press(*QUAD)
    assert waiting(played) == [0, 0]
    played.press(*QUAD)
    assert waiting(played) == [0, 5]


def test_at_most_ten_rows_enter_and_the_rest_keep_their_hole():
    played = versus(quads=3)
    played.press(*QUAD * 3)
    assert waiting(played) == [0, 15]
    last_hole = played.match.games[1].garbage.waiting[-1]
    played.press(SPACE, seat=1)
    assert played.match.games[1].garbage.waiting == [last_hole] * 5


def test_an_attacker_takes_the_survivors_in_turn():
    played = versus(seats=4, quads=3)
    played.press(WITHDRAW, seat=2)
    played.press(*QUAD * 3)
    assert waiting(played) == [0, 4 + 6, 0, 5]


def test_half_an_attack_makes_four_lines_send_two():
    played = versus(attack=(50, 100))
    played.press(*QUAD)
    assert waiting(played) == [0, 2]


def test_pushing_a_cell_out_of_the_top_loses():
    played = Played("tetris/versus", seats=2, board=["#........."] * 40, gravity=False)
    played.game.garbage.waiting = [3]
    played.press(SPACE)
    assert played.game.status == "over"


def test_places_go_by_survival_and_one_millisecond_is_shared():
    played = versus(seats=4)
    played.press(WITHDRAW, seat=3)
    played.wait(5)
    played.press(WITHDRAW, seat=0)
    played.press(WITHDRAW, seat=2)
    played.wait(1)
    assert played.match.places == [2, 1, 2, 4]
    assert [game.status for game in played.match.games] == ["over", "won", "over", "over"]


def test_idle_players_get_the_same_pieces_rising_levels_and_a_shared_end():
    played = Played("tetris/versus", seats=2)
    played.wait(29_999)
    assert played.view["level"] == 1
    played.wait(1)
    assert played.view["level"] == 2
    assert played.game.view() == played.match.games[1].view()
    played.wait(200_000)
    assert played.match.places == [1, 1]
