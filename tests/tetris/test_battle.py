from functools import partial

import pytest

from games.core.keys import CALLED, HOLD, LEFT, SPACE, WITHDRAW
from tests.support.matches import Played
from tests.tetris.contests import QUAD, figures, staged, statuses, story, top_out, waiting

battle = partial(staged, "battle")


def test_it_lasts_two_minutes_at_level_3():
    played = Played("tetris/battle", seats=2)
    top = played.top
    played.wait(618)
    assert played.top == top + 1
    played.wait(119_999 - 618)
    assert (played.view["level"], played.view["goal_ms"]) == (3, 120_000)
    assert figures(played, 0)["top_outs"] > 0
    assert not played.match.finished
    played.wait(1)
    assert played.match.places == [1, 1]


@pytest.mark.parametrize("gravity", [True, False])
def test_a_top_out_costs_two_seconds(gravity):
    played = Played("tetris/battle", seats=2, gravity=gravity)
    top_out(played, 0)
    coming = played.view["next"][0]["kind"]
    played.wait(1999)
    assert (played.game.status, played.view["piece"], played.view["ghost"]) == ("playing", None, [])
    assert played.game.public_view().piece is None
    assert not any(played.press(key) for key in (LEFT, HOLD, SPACE))
    played.wait(1)
    assert played.view["piece"]["kind"] == coming
    assert played.press(HOLD)
    assert figures(played, 0)["top_outs"] == 1


def test_a_top_out_empties_the_well_and_the_waiting_garbage():
    played = battle()
    played.game.garbage.waiting = [0] * 100
    top_out(played, 0)
    assert (played.stack(), waiting(played)) == ([], [0, 0])


def test_a_given_board_with_no_room_is_a_top_out_at_the_start():
    played = Played("tetris/battle", seats=2, board=["#########."] * 30)
    assert story(played) == [("out", 0, None, 0), ("out", 1, None, 0)]
    played.wait(2000)
    assert played.view["piece"]


@pytest.mark.parametrize(("ms", "by"), [(10_000, 0), (10_001, None)])
def test_a_knockout_needs_garbage_within_ten_seconds(ms, by):
    played = battle()
    played.press(*QUAD)
    played.wait(ms)
    top_out(played, 1)
    assert story(played)[-1] == ("out", 1, by, 0)
    assert figures(played, 0)["knockouts"] == (by is not None)


def test_the_knockout_is_for_the_last_to_send():
    played = battle(seats=3, teams=(0, 0, 1))
    played.press(*QUAD, seat=0)
    played.press(*QUAD, seat=1)
    top_out(played, 2)
    assert [figures(played, seat)["knockouts"] for seat in range(3)] == [0, 1, 0]


def test_places_go_by_knockouts_less_top_outs_and_then_rows_sent():
    played = battle(seats=5, attack=(50, 100, 100, 100, 100))
    assert played.match.live_places() == [None] * 5
    played.press(*QUAD, seat=0)
    played.press(*QUAD, seat=2)
    assert played.match.live_places() == [2, 3, 1, 3, 3]
    top_out(played, 1)
    assert played.match.live_places() == [1, 5, 2, 3, 3]
    assert figures(played, 0) == {"knockouts": 1, "top_outs": 0, "sent": 2, "pace": 0.0}
    played.wait(120_000)
    assert played.match.places == [1, 5, 2, 3, 3]


def test_a_team_adds_up_its_figures():
    played = battle(seats=4, teams=(0, 1, 0, 1))
    played.press(*QUAD, seat=0)
    assert played.match.order() == [1, 3, 1, 3]
    top_out(played, 2)
    played.press(CALLED)
    assert played.match.places == [3, 1, 3, 1]


def test_a_leader_who_leaves_comes_last_and_two_cannot_go_on_without_one():
    played = battle(seats=3)
    played.press(*QUAD, WITHDRAW)
    assert (played.match.order(), played.match.finished) == ([3, 1, 1], False)
    top_out(played, 1)
    played.press(WITHDRAW, seat=1)
    assert played.match.places == [2, 3, 1]
    assert statuses(played) == ["over", "over", "won"]


def test_it_ends_when_a_whole_team_has_left():
    played = battle(seats=4, teams=(0, 0, 1, 1))
    played.press(*QUAD, WITHDRAW)
    assert not played.match.finished
    played.press(WITHDRAW, seat=1)
    assert played.match.places == [3, 3, 1, 1]
