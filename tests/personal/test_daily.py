import json
import time
from datetime import datetime

import pytest

from games.catalog import TITLES
from games.core.engine import Hint
from games.core.keys import ARROWS, ENTER, LEFT, SPACE, UNDO
from games.play.archive.export import export
from games.store.limits import StoreLimits
from games.twenty48.solver.planner import Twenty48Planner
from games.workers.job_queue import JobQueue
from tests.support.world import World

DAY_S = 24 * 3600


@pytest.fixture(autouse=True)
def _berlin(monkeypatch):
    monkeypatch.setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def set_time(world, text):
    world.clock.epoch = datetime.fromisoformat(text).timestamp() - world.clock.ms / 1000


def at_daily(world, name="ann", game="tetris"):
    peer = world.connect(game, name)
    peer.say("open", mode="daily")
    return peer


def play(world, name="ann", pieces=3):
    """Today's Tetris, to its end."""
    peer = at_daily(world, name)
    peer.press(ENTER)
    peer.stack(pieces)
    world.wait(120_000)
    assert peer.snapshot["finished"]
    world.hall.save()
    return peer


def table(world, day=None, game="tetris", viewer="ann"):
    world.hall.save()
    return [line.row for line in world.board(TITLES[game].daily, day, viewer).lines]


def streak(world, name="ann"):
    return world.ask(lambda reader: reader.dailies.streak(name, world.hall.services.today))


def deal_of(peer):
    return peer.snapshot["next"]


def test_the_deal_is_the_same_for_all_today_and_differs_by_day_and_server(world, tmp_path):
    def five_days(where):
        deals = []
        for _ in range(5):
            deals.append(deal_of(at_daily(where)))
            assert deal_of(at_daily(where, "bob")) == deals[-1]
            where.clock.epoch += DAY_S
        return deals

    here = five_days(world)
    with World(tmp_path / "other", seed=1) as elsewhere:
        assert five_days(elsewhere) != here
    assert len({str(each) for each in here}) > 3
    assert world.count("matches") == 0


def test_the_solver_solves_the_puzzle_in_par_and_a_restart_keeps_it(world):
    first = at_daily(world, game="2048").snapshot
    tiles = sorted(tile for row in first["board"] for tile in row if tile)
    assert tiles == [2, 32, 64, 128, 256, 512, 1024]
    world.restart()
    world.on_sleep = lambda: pytest.fail("it was solved again")
    ann = at_daily(world, game="2048")
    assert (ann.snapshot["board"], ann.snapshot["daily"]) == (first["board"], first["daily"])
    while not ann.snapshot["finished"]:
        ann.ask_hint()
        world.think()
        ann.press(*ann.all("hint")[-1]["keys"])
    assert (ann.snapshot["status"], ann.snapshot["moves"]) == ("won", first["daily"]["par"])


def test_a_deal_that_the_solver_loses_is_passed_over(world, monkeypatch):
    games = []

    def fails_at_first(planner, observation):
        games.extend([observation.cells] * (observation.moves == 0))
        return Hint([planner.best_key(observation, ()) if len(games) > 1 else 0])

    monkeypatch.setattr(Twenty48Planner, "hint", fails_at_first)
    monkeypatch.setattr(world.hall.daily_deals, "prepare", lambda title: None)
    board = at_daily(world, game="2048").snapshot["board"]
    powers = bytes(tile.bit_length() - 1 if tile else 0 for row in board for tile in row)
    assert powers == games[-1] != games[0]


def test_with_no_worker_there_is_a_daily_all_the_same(world, monkeypatch):
    settle = JobQueue.settle
    monkeypatch.setattr(JobQueue, "settle", lambda self, task, answer: settle(self, task, None))
    assert at_daily(world, game="2048").snapshot["daily"]["par"] is None


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("is_played", [False, True])
def test_an_unchecked_deal_is_tried_again_until_it_is_played(
    world, monkeypatch, is_played, restart
):
    settle = JobQueue.settle
    with monkeypatch.context() as patch:
        patch.setattr(JobQueue, "settle", lambda self, task, answer: settle(self, task, None))
        ann, bob = at_daily(world, game="2048"), at_daily(world, "bob", "2048")
    unchecked = bob.snapshot["board"]
    cells = bytes(tile.bit_length() - 1 if tile else 0 for row in unchecked for tile in row)
    monkeypatch.setattr(
        Twenty48Planner,
        "hint",
        lambda planner, seen: Hint([0 if seen.cells == cells else planner.best_key(seen, ())]),
    )
    if is_played:
        ann.press(*ARROWS)
    if restart:
        world.restart()
        bob = at_daily(world, "bob", "2048")
    world.wait(60_000)
    cy = at_daily(world, "cy", "2048").snapshot
    assert (cy["board"] == unchecked, cy["daily"]["par"] is None) == (is_played, is_played)
    if not is_played:  # a key that was meant for the old deal begins nothing
        assert (bob.press(LEFT)["board"], bob.snapshot["ranked"]) == (cy["board"], True)


@pytest.mark.slow
def test_the_puzzle_ranks_solvers_by_moves_and_the_rest_by_score(world):
    ann, bob, cy = (at_daily(world, name, "2048") for name in ("ann", "bob", "cy"))
    ann.ask_hint()
    while world.think() or not ann.snapshot["finished"]:
        key = ann.all("hint")[-1]["keys"][0]
        world.wait(500)
        for each in (ann, bob):
            each.press(key)
        if not ann.snapshot["finished"]:
            ann.ask_hint()
    cy.finish(*ARROWS)
    assert cy.press(UNDO)["finished"]
    rows = [(each.name, each.won, each.turns) for each in table(world, game="2048")]
    assert rows == [
        ("Bob", True, bob.snapshot["moves"]),
        ("Cy", False, cy.snapshot["moves"]),
        ("Ann", False, 0),  # her first hint ended her attempt
    ]


@pytest.mark.slow
def test_a_second_attempt_is_practice_with_the_same_deal(world):
    first = deal_of(at_daily(world))
    ann = play(world)
    score = ann.snapshot["score"]
    assert (ann.snapshot["ranked"], "seed" in ann.snapshot) == (True, False)
    assert (ann.say("new", start=False)["next"], ann.snapshot["ranked"]) == (first, False)
    ann.press(ENTER)
    assert ann.stack()["score"] > score
    assert ([each.score for each in table(world)], ann.snapshot["best"]) == ([score], score)


@pytest.mark.parametrize("how", ["new", "restart", "hint"])
def test_an_attempt_that_is_given_up_counts_as_it_stood(world, how):
    ann = at_daily(world)
    ann.press(ENTER)
    score = ann.stack(4)["score"]
    if how == "restart":
        world.restart()
        assert [(each.score, each.is_unfinished) for each in table(world)] == [(score, True)]
        ann = world.connect("tetris")
    elif how == "hint":
        ann.ask_hint()
        world.think()
        ann.stack(4)
    assert ann.say("new")["ranked"] is False
    (entry,) = table(world)
    assert entry.score == world.verified(entry.replay).score == score


def test_looking_is_no_attempt(world):
    ann = at_daily(world)
    ann.say("new", start=False)
    assert (ann.say("new", start=False)["ranked"], table(world), streak(world)) == (True, [], 0)


def test_a_chosen_seed_is_neither_the_daily_nor_an_attempt(world):
    ann = at_daily(world)
    board = ann.press(ENTER, SPACE)["board"]
    assert "daily" not in ann.say("new", gravity=False)
    ann.finish(SPACE)
    assert (ann.say("open")["board"], ann.snapshot["ranked"]) == (board, True)
    assert [each.turns for each in table(world)] == [1]


def test_a_fork_of_a_daily_leaves_the_next_days_alone(world):
    ann = play(world)
    assert "daily" not in ann.say("fork", replay=ann.snapshot["replay"], inputs=2, ms=9000)
    ann.press(ENTER)
    assert "seed" not in ann.finish(SPACE)
    world.clock.epoch += DAY_S
    assert ann.say("open", mode="daily")["ranked"]


def test_no_way_round_lets_a_player_rehearse_a_deal_that_they_can_be_ranked_by(world):
    set_time(world, "2027-01-10 23:50:00")
    bob = play(world, "bob")
    first = bob.snapshot["replay"]
    bob.say("challenge", replay=first)
    bob.press(ENTER)
    second = bob.finish(SPACE)["replay"]
    ann = at_daily(world)
    for moment in ("before her attempt", "past midnight, with it paused"):
        for replay in (first, second):
            assert ann.say("challenge", replay=replay)["code"] == "no_challenge", moment
            assert ann.say("fork", replay=replay, inputs=0, ms=0)["code"] == "no_challenge"
        assert {each.replay for each in table(world, "2027-01-10")} == {None}
        ann.press(ENTER)
        ann.say("pause")
        world.hall.save()
        world.wait(1200_000)
    download = b"".join(export(world.hall.threaded_reader, "ann", {})).decode()
    assert world.verified(first).setup.seed not in download
    assert first in [each.replay for each in table(world, "2027-01-10", viewer="cy")]


def test_those_who_played_since_the_page_was_opened_run_beside_too(world):
    ann = at_daily(world)
    play(world, "bob")
    assert [each["name"] for each in ann.press(ENTER)["rivals"]] == ["Bob", "Ann"]


def test_two_tabs_share_one_attempt(world):
    one, two = at_daily(world), at_daily(world)
    one.press(ENTER, SPACE)
    assert two.press(SPACE)["pieces"] == one.snapshot["pieces"] == 2
    score = two.snapshot["score"]
    assert (two.say("new")["ranked"], one.say("new")["ranked"]) == (False, False)
    assert [each.score for each in table(world)] == [score]


@pytest.mark.slow
def test_a_restart_in_mid_attempt_carries_it_on(world):
    ann = at_daily(world)
    ann.press(ENTER)
    ann.stack(10)
    world.restart()
    ann = world.connect("tetris")
    assert ann.press(ENTER)["ranked"]
    final = ann.stack()
    assert [(each.score, each.replay) for each in table(world)] == [
        (final["score"], final["replay"])
    ]


def test_an_attempt_belongs_to_the_day_on_which_it_began(world):
    set_time(world, "2027-01-10 23:59:00")
    ann = play(world)
    assert ann.snapshot["daily"] == {"day": "2027-01-10", "is_past": True, "par": None}
    assert (len(table(world, "2027-01-10")), table(world)) == (1, [])
    today = ann.press(ENTER)
    assert (today["daily"]["day"], today["ranked"], streak(world)) == ("2027-01-11", True, 2)


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.slow
def test_a_deal_that_lay_untouched_over_midnight_makes_way_for_todays(world, game):
    set_time(world, "2027-01-10 23:59:00")
    ann = at_daily(world, game=game)
    world.wait(120_000)
    assert ann.press(ENTER if game == "tetris" else LEFT)["daily"]["day"] == "2027-01-11"
    assert table(world, game=game) == []  # a key that was meant for the old deal begins nothing
    ann.press(ENTER, *ARROWS)
    assert (table(world, "2027-01-10", game), len(table(world, game=game))) == ([], 1)


def test_the_next_day_opens_todays_unless_yesterdays_is_unfinished(world):
    play(world).hang_up()
    bob = at_daily(world, "bob")
    bob.press(ENTER, SPACE)
    bob.hang_up()
    world.clock.epoch += DAY_S
    world.restart()
    ann, bob = world.connect("tetris"), at_daily(world, "bob")
    assert (ann.snapshot["status"], ann.snapshot["daily"]["is_past"]) == ("ready", False)
    assert (bob.snapshot["status"], bob.snapshot["daily"]["is_past"]) == ("paused", True)


@pytest.mark.parametrize(
    "times",
    [
        ["2027-03-27 23:50", "2027-03-28 23:50", "2027-03-29 00:10"],  # a day of 23 hours
        ["2027-10-30 23:50", "2027-10-31 00:10", "2027-11-01 23:50"],  # and one of 25
    ],
)
def test_a_change_of_the_clocks_neither_breaks_a_streak_nor_adds_a_day(world, times):
    for count, text in enumerate(times, start=1):
        set_time(world, text)
        assert play(world).snapshot["ranked"]
        assert streak(world) == count
    set_time(world, f"{times[1][:10]} 23:30")  # or the host's date is put back
    assert at_daily(world).say("new")["ranked"] is False


def test_a_streak_waits_for_today_and_ends_at_a_gap(world):
    lengths = []
    for plays in (True, True, False, False, True):
        if plays:
            play(world)
        lengths.append(streak(world))
        world.clock.epoch += DAY_S
    assert lengths == [1, 2, 2, 0, 1]


def test_earlier_players_run_beside_with_their_results_at_the_same_time(world):
    ann = at_daily(world)
    ann.press(ENTER)
    scores = [ann.stack(1, 1000)["score"] for _ in range(20)]
    final = ann.finish(SPACE)["score"]
    world.hall.save()
    bob = at_daily(world, "bob")
    bob.press(ENTER)
    world.wait(500)
    for score in scores[:-1]:
        world.wait(1000)
        first, own = bob.press(LEFT)["rivals"]
        assert (first["name"], first["value"], own["place"], own["you"]) == ("Ann", score, 2, True)
    assert set(first) == {"place", "name", "you", "value", "solved_in"}
    world.wait(200)
    assert final in [each["value"] for each in bob.finish(SPACE)["rivals"]]


def test_of_a_crowd_the_nearest_five_are_shown(world):
    for number in range(8):
        play(world, f"player {number}", pieces=4 * number + 1)
    rivals = play(world, pieces=15).snapshot["rivals"]
    places = {each.name: place for place, each in enumerate(table(world), start=1)}
    assert [each["you"] for each in rivals] == [False, False, True, False, False]
    assert [each["place"] for each in rivals] == [places[each["name"]] for each in rivals]


def test_others_replays_open_only_after_ones_own_attempt(world):
    replay = play(world, "bob").snapshot["replay"]
    ann = at_daily(world)
    assert ann.say("challenge", replay=replay)["code"] == "no_challenge"
    ann.press(ENTER)
    assert {each.replay for each in table(world)} == {None}
    ann.finish(SPACE)
    assert replay in [each.replay for each in table(world)]
    assert ann.say("challenge", replay=replay)["challenge"]["name"] == "Bob"


def test_recent_days_keep_their_replays_and_old_ones_their_results(tmp_path):
    limits = StoreLimits(daily_boards=2, safe_replays_each=0, other_spare_replays=0)
    with World(tmp_path, store=limits) as world:
        replays = []
        for _ in range(4):
            world.clock.epoch += DAY_S
            replays.append(play(world).snapshot["replay"])
        world.hall.sweep()
        world.hall.sweep()
        kept = [bool(world.hall.library.replay(each)) for each in replays]
        assert (kept, streak(world)) == ([False, False, True, True], 4)


def test_the_download_has_no_seed_of_a_practice_attempt(world):
    ann = play(world)
    seed = world.verified(ann.snapshot["replay"]).setup.seed
    assert ann.say("new")["ranked"] is False
    world.hall.save()
    data = json.loads(b"".join(export(world.hall.threaded_reader, "ann", {})))
    assert ([each["setup"]["practice"] for each in data["saved"]], seed in str(data["saved"])) == (
        [True],
        False,
    )


def test_an_attempt_that_waits_in_a_clash_keeps_the_deal_locked(world):
    replay = play(world, "bob").snapshot["replay"]
    ann = at_daily(world)
    ann.press(ENTER, SPACE)
    ann.hang_up()
    world.hall.save()
    world.sql("INSERT INTO clashes SELECT * FROM saves WHERE player = 'ann'")
    world.sql("DELETE FROM saves WHERE player = 'ann'")
    assert world.connect("tetris").say("challenge", replay=replay)["code"] == "no_challenge"


def test_an_attempt_at_a_pace_that_no_person_has_is_marked(world):
    play(world)
    script = at_daily(world, "script")
    script.press(ENTER)
    script.stack(40, ms_each=3)
    assert {each.player: each.inhuman for each in table(world)} == {"ann": False, "script": True}
