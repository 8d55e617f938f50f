from games.core.keys import CALLED, END, SPACE, UP, WITHDRAW
from tests.support.matches import Played
from tests.tetris.contests import QUAD, figures, statuses, story, top_out, waiting


def dash(seats=2, **setup):
    """Everyone has 12 lines, and is two quads from the goal."""
    well = ["#########."] * 8 + ["#........#"]
    played = Played("tetris/dash", seats=seats, board=well, queue="III", gravity=False, **setup)
    for game in played.match.games:
        game.lines = 12
    return played


def test_everyone_gets_the_same_pieces_and_goal():
    played = Played("tetris/dash", seats=2)
    for seat in (0, 1):
        played.press(UP, END, SPACE, SPACE, seat=seat)
    assert played.game.view() == played.match.games[1].view()
    assert (played.view["goal_lines"], played.view["goal_ms"]) == (20, 180_000)


def test_nothing_is_sent_and_handicaps_and_teams_mean_nothing():
    played = dash(seats=3, attack=(200, 0, 100), shield=(0, 50, 0), teams=(0, 0, 1))
    played.press(*QUAD)
    assert (waiting(played), story(played)) == ([0, 0, 0], [])
    assert played.match.live_places() == [1, 2, 2]


def test_the_rest_play_on_for_30_seconds_and_rank_by_time_then_lines():
    played = dash(seats=4)
    played.wait(4000)
    played.press(*QUAD * 2, seat=1)
    assert statuses(played) == ["playing", "won", "playing", "playing"]
    assert not played.press(SPACE, seat=1)
    assert played.view["goal_ms"] == 34_000
    played.wait(1000)
    played.press(*QUAD * 2, seat=0)
    played.press(*QUAD, seat=3)
    played.wait(28_999)
    assert (played.match.live_places(), played.match.finished) == ([2, 1, 4, 3], False)
    played.wait(1)
    assert played.match.places == played.match.order() == [2, 1, 4, 3]
    assert statuses(played) == ["over", "won", "over", "over"]
    assert story(played) == [("finish", 1, None, 0), ("finish", 0, None, 0)]
    assert figures(played, 0) == {"ms": 5000, "lines": 20, "pace": 0.4}
    assert figures(played, 3) == {"lines": 16, "pace": 0.03}


def test_a_late_finish_does_not_stretch_the_three_minutes():
    played = dash()
    played.wait(170_000)
    played.press(*QUAD * 2)
    played.wait(60_000)
    assert (played.match.now, played.match.places) == (180_000, [1, 2])


def test_it_ends_when_nobody_is_left_playing_and_a_top_out_keeps_its_lines():
    played = dash()
    played.press(*QUAD)
    top_out(played, 0)
    assert not played.match.finished
    top_out(played, 1)
    assert played.match.places == [1, 2]


def test_a_leader_who_leaves_comes_last():
    played = dash()
    played.press(*QUAD, WITHDRAW)
    assert played.match.places == [2, 1]


def test_a_finisher_has_nothing_to_withdraw_from_and_a_call_keeps_the_order():
    played = dash(seats=3)
    played.press(*QUAD * 2)
    assert not played.press(WITHDRAW)
    played.press(*QUAD, seat=2)
    played.press(CALLED)
    assert played.match.places == [1, 3, 2]
