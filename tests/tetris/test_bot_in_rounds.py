from games.core.autopilot import Autopilot
from games.tetris.bot import ENGINE
from tests.support.bots import play_out
from tests.support.matches import Played, start
from tests.tetris.contests import top_out
from tests.tetris.stacking import PLANNER, sight_of


def test_it_waits_out_a_top_out_with_one_plan_and_then_plays():
    played = Played("tetris/battle", seats=2)
    top_out(played, 0)
    played.wait(300)
    match, pieces = played.match, played.game.pieces
    pilot, _ = play_out(match, ENGINE, PLANNER, [5, 1], until=lambda: played.game.pieces > pieces)
    assert (pilot.plans, pilot.failed_plans) == (2, 0)
    assert 2000 < match.now < 3000


def test_a_top_out_in_mid_plan_fails_one_plan_and_the_next_piece_gets_a_full_look():
    played = Played("tetris/battle", seats=2)
    pilot = Autopilot(ENGINE.observer, played.game, 3, 0)

    def plan_and_take():
        question = pilot.ask(played.match.now)
        pilot.follow(
            question, PLANNER.plan(question.observation, question.params), played.match.now
        )
        if played.game.has_piece:
            top_out(played, 0)
        played.match.advance(pilot.due_at)
        return pilot.take_key()

    assert [plan_and_take(), plan_and_take()] == [None, None]
    assert (played.match.now, pilot.failed_plans) == (2000, 1)
    assert not pilot.ask(2000).params.is_retry


def test_a_hint_during_a_top_out_shows_no_landing():
    played = Played("tetris/battle", seats=2)
    top_out(played, 0)
    assert PLANNER.hint(sight_of(played.match)).cells is None


def test_in_a_dash_it_clears_lines_as_they_come():
    match = start("tetris/dash", seats=2)
    assert sight_of(match).aim == "lines"
    play_out(match, ENGINE, PLANNER, [3, 4])
    assert (match.reached_goal, match.places) == ({0, 1}, [2, 1])
    assert all(game.pieces < 60 for game in match.games)  # 50 are the fewest
