"""The result of a match, and what places do to ratings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.keys import CALLED, SPACE, WITHDRAW
from games.core.rating import Rating, after_round
from games.core.result import Contestant, result_of
from tests.support.matches import Played

TEAMS = {"teams": (0, 0, 1, 1)}


def played_out(who, script, interrupted=False, **setup):
    """`who` has p for a person, g for a guest and b for a bot. A seat tops out, or as -n leaves."""
    played = Played("tetris/versus", seats=len(who), **setup)
    for step in script.split():
        played.press(*[WITHDRAW] if "-" in step else [SPACE] * 30, seat=abs(int(step)))
        played.wait(1)
    played.press(CALLED)
    contestants = [
        Contestant(
            None if kind == "b" else str(seat),
            str(seat),
            is_guest=kind == "g",
            bot_rating=500 if kind == "b" else None,
            withdrawn="left" if f"-{seat}" in script else None,
        )
        for seat, kind in enumerate(who)
    ]
    return result_of(played.match, contestants, interrupted)


@pytest.mark.parametrize(
    ("who", "script", "how", "places", "month", "unrated"),
    [
        ("pp", "1", {}, [1, 2], [3, 1], None),
        ("pp", "", {}, [1, 1], [3, 3], None),
        ("ppp", "2 1", {}, [1, 2, 3], [3, 2, 1], None),
        ("ppp", "2 -1", {}, [1, 3, 2], [3, 1, 2], None),
        ("pb", "-0", {}, [2, 1], [0, 0], None),
        ("ppb", "1 0", {}, [2, 3, 1], [2, 1, 0], None),
        ("ppb", "-1 -0", {}, [2, 3, 1], [1, 1, 0], None),
        ("ppbb", "0 1", TEAMS, [3, 3, 1, 1], [1, 1, 0, 0], None),
        ("pppp", "-1 2 3", TEAMS, [1, 4, 2, 2], [3, 1, 2, 2], None),
        ("ppp", "2", {"teams": (0, 0, 1)}, [1, 1, 3], [3, 3, 1], "uneven_teams"),
        ("pg", "1", {}, [1, 2], [0, 0], "no_opponent"),
        ("pp", "1", {"attack": (50, 100)}, [1, 2], [3, 1], "handicap"),
        ("pp", "1", {"practice": True}, [1, 2], [0, 0], "chosen_board"),
        ("pp", "-1", {"interrupted": True}, [1, 2], [0, 0], "restart"),
    ],
)
def test_a_round(who, script, how, places, month, unrated):
    result = played_out(who, script, **how)
    assert [each.place for each in result.seats] == places
    assert [each.performance.won for each in result.seats] == [each == 1 for each in places]
    assert ([each.month_points for each in result.seats], result.unrated) == (month, unrated)


def test_nobody_wins_if_all_leave_at_once():
    played = Played("tetris/versus", seats=2)
    for seat in range(2):
        played.press(WITHDRAW, seat=seat)
    played.wait(1)
    result = result_of(played.match, [Contestant(each, each, withdrawn="away") for each in "ab"])
    assert [(e.performance.won, e.month_points) for e in result.seats] == [(False, 1)] * 2


@given(
    st.lists(st.integers(0, 20), min_size=2, max_size=48),
    st.booleans(),
    st.builds(Rating, st.integers(-600, 3000), st.integers(30, 700)),
)
def test_from_equal_ratings_a_better_place_always_earns_more(merits, has_teams, rating):
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    sides = [seat % 2 for seat in range(len(places))] if has_teams else None
    means = [each.mean for each in after_round([rating] * len(places), places, sides)]
    assert sum(means) == pytest.approx(rating.mean * len(means), abs=1e-6)
    for place, mean in zip(places, means, strict=True):
        for other_place, other in zip(places, means, strict=True):
            assert (
                mean == pytest.approx(other)
                if place == other_place
                else (mean > other) == (place < other_place)
            )


def test_a_win_beside_a_strong_mate_earns_less():
    def gain(mate):
        ratings = [Rating(each, 100) for each in (1000, mate, 1000, 1000)]
        return after_round(ratings, [1, 1, 3, 3], [0, 0, 1, 1])[0].mean - 1000

    assert 0 < gain(1600) < gain(1000) < gain(400)


def test_one_bad_start_does_not_put_a_newcomer_at_the_bottom():
    newcomer, _ = after_round([Rating(), Rating(450, 0)], (2, 1))
    assert 350 < newcomer.shown < 450
