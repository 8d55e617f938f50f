from functools import partial

import pytest

from games.core.keys import CALLED, SPACE, WITHDRAW
from games.core.setup import Entrant, SetupError
from games.tetris.modern.rules import VERSUS
from games.tetris.modern.scoring import Clear
from games.tetris.setup import TetrisSetup
from tests.support.matches import Played
from tests.tetris.contests import QUAD, figures, staged, statuses, story, top_out, waiting

versus = partial(staged, "versus")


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
    assert VERSUS.scoring.attack(clear) == rows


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


def test_a_round_tells_its_attacks_and_knockouts():
    played = versus(seats=3)
    played.wait(500)
    played.press(*QUAD)
    top_out(played, 1)
    assert played.match.live_places() == [None, 3, None]
    played.press(WITHDRAW, seat=2)
    assert story(played) == [("attack", 1, 0, 4), ("out", 1, 0, 0), ("out", 2, None, 0)]
    assert [(each.number, each.ms) for each in played.match.events] == [
        (1, 500),
        (2, 500),
        (3, 500),
    ]
    assert figures(played, 0) == {"knockouts": 1, "sent": 4, "pace": 2.0}


def test_the_pace_of_a_player_who_is_out_stays():
    played = versus(seats=3)
    played.wait(1000)
    played.press(SPACE, WITHDRAW)
    played.wait(9000)
    assert figures(played, 0)["pace"] == 1.0


def test_leaving_under_attack_is_nobodys_knockout():
    played = versus()
    played.press(*QUAD)
    played.press(WITHDRAW, seat=1)
    assert figures(played, 0)["knockouts"] == 0


class TestShield:
    def test_it_keeps_off_its_share_and_fractions_carry_over(self):
        played = versus(quads=2, shield=(0, 65))
        played.press(*QUAD)
        assert waiting(played) == [0, 1]  # 1.4 rows
        played.press(*QUAD)
        assert waiting(played) == [0, 3]  # and 1.75 more
        assert figures(played, 0)["sent"] == 3

    def test_what_it_keeps_off_earns_no_knockout(self):
        played = versus(shield=(0, 100))
        played.press(*QUAD)
        top_out(played, 1)
        assert story(played) == [("out", 1, None, 0)]


class TestTeams:
    def test_garbage_goes_only_to_the_other_team_in_turn(self):
        played = versus(seats=4, quads=3, teams=(0, 0, 1, 1))
        played.press(*QUAD * 3)
        assert waiting(played) == [0, 0, 4 + 6, 5]

    def test_the_smaller_team_attacks_harder_by_the_ratio_of_the_sizes(self):
        played = versus(seats=5, teams=(0, 1, 1, 0, 1))
        played.press(*QUAD)
        played.press(*QUAD, seat=2)
        assert waiting(played) == [0, 6, 0, 4, 0]

    def test_it_ends_when_one_team_is_left_and_team_mates_share_a_place(self):
        played = versus(seats=4, teams=(0, 1, 0, 1))
        for seat in (0, 1):
            top_out(played, seat)
            played.wait(10)
        assert played.match.live_places() == [None] * 4
        top_out(played, 3)
        played.wait(1)
        assert played.match.places == [1, 3, 1, 3]
        assert statuses(played) == ["won", "over", "won", "over"]

    def test_a_called_round_is_shared_while_both_teams_stand(self):
        played = versus(seats=3, teams=(0, 1, 1))
        played.press(CALLED)
        assert played.match.places == [1, 1, 1]

    @pytest.mark.parametrize(
        ("rules", "places"),
        [
            ("versus@2", [3, 1, 1]),
            ("versus", [2, 1, 3]),
            ("battle@1", [3, 1, 1]),
            ("battle", [2, 1, 3]),
        ],
    )
    def test_a_leaver_shared_their_teams_win_only_in_earlier_revisions(self, rules, places):
        played = Played(f"tetris/{rules}", seats=3, teams=(0, 1, 1))
        played.press(WITHDRAW, seat=2)
        played.press(*[SPACE] * 30)
        played.wait(120_000)
        assert played.match.places == places

    def test_a_called_round_ranks_those_who_stand_by_what_they_did(self):
        played = versus(seats=3)
        played.press(*QUAD, seat=2)
        played.press(SPACE, CALLED, seat=1)
        assert played.match.places == [3, 2, 1]

    def test_one_team_is_no_teams(self):
        played = versus(teams=(1, 1))
        played.press(*QUAD)
        assert waiting(played) == [0, 4]


@pytest.mark.parametrize(
    ("entrants", "shield", "teams"),
    [
        ([Entrant(), Entrant()], (), ()),
        ([Entrant(team=1), Entrant(team=1)], (), ()),
        ([Entrant(team=0), Entrant(team=1), Entrant()], (), ()),
        ([Entrant(team=1), Entrant(shield=30, team=0)], (0, 30), (1, 0)),
    ],
)
def test_a_setup_names_shields_and_teams_only_where_they_count(entrants, shield, teams):
    earlier = TetrisSetup("tetris/versus@1", "", shield=(5, 5), teams=(0, 1))
    setup = earlier.for_round("seed", entrants)
    assert (setup.shield, setup.teams) == (shield, teams)


@pytest.mark.parametrize(
    "setup",
    [
        {"shield": (0, 101)},
        {"shield": (-1, 0)},
        {"shield": (5,)},
        {"teams": (0, 2)},
        {"teams": (0,)},
    ],
)
def test_impossible_terms_are_refused(setup):
    with pytest.raises(SetupError, match=next(iter(setup))):
        versus(**setup)
