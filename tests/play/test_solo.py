import pytest

from games import catalog
from games.core.keys import DOWN, ENTER, LEFT, PAUSE, RIGHT, SPACE, UNDO, UP
from games.play.clock import SteadyClock
from tests.support.matches import best_keys
from tests.support.world import without

ARROWS = (LEFT, UP, RIGHT, DOWN)


def game_of(world, game):
    return world.hall.roster.players["ann"].seats[game].solo.table.match.games[0]


def test_tetris_waits_for_enter_and_then_falls_unasked(world):
    ann = world.connect("tetris")
    first = ann.snapshot["next"][0]["kind"]
    world.wait(5000)
    assert (ann.press(LEFT, PAUSE)["status"], ann.snapshot["piece"]) == ("ready", None)
    assert ann.press(ENTER)["piece"]["kind"] == first
    world.wait(3000)
    assert min(ann.snapshot["piece"]["cells"])[0] == 3


@pytest.mark.parametrize("resume", [PAUSE, ENTER])
def test_a_pause_stops_the_clock_and_the_keys(world, resume):
    ann = world.connect("tetris")
    ann.say("new", queue="O")
    world.wait(600)
    paused = without(ann.press(PAUSE))
    world.wait(60_000)
    assert paused["status"] == "paused"
    assert without(ann.press(LEFT, SPACE)) == paused
    ann.press(resume)
    world.wait(399)
    assert ann.snapshot["piece"] == paused["piece"]
    world.wait(1)
    assert ann.snapshot["piece"] != paused["piece"]


def test_tetris_pauses_when_its_last_socket_closes(world):
    first, second = world.connect("tetris"), world.connect("tetris")
    first.press(ENTER)
    first.hang_up()
    assert second.press(LEFT)["status"] == "playing"
    second.hang_up()
    assert world.connect("tetris").snapshot["status"] == "paused"


def test_tetris_pauses_when_the_heartbeat_stops(world):
    ann = world.connect("tetris")
    ann.press(ENTER)
    for _ in range(5):
        ann.say("ping")
        world.wait(1000)
    assert ann.snapshot["status"] == "playing"
    world.wait(3000)
    assert ann.snapshot["status"] == "paused"


def test_the_clock_skips_time_in_which_the_server_was_frozen():
    readings = iter([0, 200, 3_600_000, 3_600_050])
    clock = SteadyClock(lambda: next(readings) * 1_000_000)
    assert [clock.now() for _ in range(3)] == [200, 1200, 1250]


def test_fast_gravity_sends_about_60_snapshots_a_second_without_drift(world):
    ann = world.connect("tetris")
    ann.say("new", mode="marathon", queue="II")
    game_of(world, "tetris").level = 15  # 7 ms a row
    ann.press(LEFT)
    before = len(ann.inbox)
    world.wait(120)
    assert len(ann.inbox) - before <= 8
    assert ann.press(LEFT)["piece"]["cells"][0][0] == 120 // 7


def test_tabs_share_one_game_and_players_do_not(world):
    one, two, bob = world.connect("2048"), world.connect("2048"), world.connect("2048", "bob")
    one.press(*ARROWS)
    two.press(*ARROWS)
    assert without(one.snapshot) == without(two.snapshot)
    assert one.snapshot["moves"] > 4
    assert len(bob.inbox) == 1


def test_each_mode_and_size_keeps_its_own_game_and_best(world):
    ann = world.connect("2048")
    classic = without(ann.press(*ARROWS * 5))
    cascade = ann.say("open", mode="cascade", size=5)
    assert (len(cascade["board"]), cascade["best"]) == (5, 0)
    assert ann.say("new")["mode"] == "cascade"
    world.hall.save()
    assert without(ann.say("open", mode="classic", size=4)) == classic
    assert classic["best"] == classic["score"] > 0


def test_opening_another_mode_pauses_the_one_left(world):
    ann = world.connect("tetris")
    ann.press(ENTER)
    assert ann.say("open", mode="sprint")["status"] == "ready"
    world.wait(600_000)
    assert ann.say("open", mode="classic")["status"] == "paused"


def test_a_seed_gives_the_same_game_to_anyone_and_is_practice(world):
    ann, bob = world.connect("2048"), world.connect("2048", "bob")
    for peer in (ann, bob):
        peer.say("new", seed="", size=3)
        peer.finish(*ARROWS)
    assert ann.snapshot["board"] == bob.snapshot["board"]
    assert (ann.snapshot["ranked"], ann.snapshot["best"]) == (False, 0)
    assert world.leaderboard("2048", size=3) == []
    assert ann.press(ENTER)["ranked"]


def test_the_seed_shows_only_once_the_game_is_finished(world):
    ann = world.connect("2048")
    opening = ann.say("new", size=3)["board"]
    seed = ann.finish(*ARROWS)["seed"]
    assert all("seed" not in message for message in ann.inbox[:-1])
    assert ann.say("new", seed=seed)["board"] == opening


def test_a_game_left_for_15_minutes_takes_the_next_key(world):
    ann = world.connect("2048")
    world.wait(15 * 60_000)
    assert ann.press(*ARROWS)["moves"] > 0


def test_unknown_codes_change_nothing(world):
    for game in catalog.TITLES:
        ann = world.connect(game)
        before = without(ann.say("new"))
        assert without(ann.press(0, -1, 65, 10**30)) == before


def test_a_reset_lowers_the_best_in_every_tab_until_the_next_score(world):
    one, two = world.connect("tetris"), world.connect("tetris")
    one.say("new", mode="marathon")
    assert one.press(SPACE)["best"] > 0
    world.hall.reset_best(
        world.hall.roster.players["ann"], catalog.TITLES["tetris"].variant("marathon")
    )
    assert (two.snapshot["best"], one.press(LEFT)["best"]) == (0, 0)
    assert one.press(DOWN)["best"] == one.snapshot["score"]


def test_a_slow_reader_gets_only_the_newest_snapshot(world):
    ann = world.connect("2048")
    ann.congested = True
    for seq, key in enumerate(ARROWS * 5):
        ann.session.receive(f'{{"type": "key", "code": {key}, "seq": {seq}}}')
    ann.congested = False
    ann.session.outbox.flush()
    assert [message.get("ack") for message in ann.inbox] == [None, 19]
    assert without(ann.snapshot) == world.connect("2048").snapshot


class TestLeaderboards:
    def test_each_player_has_their_best_entry_under_their_present_name(self, world):
        scores = {}
        for name in ("ann", "bob"):
            peer = world.connect("2048", name)
            for _ in range(3):
                peer.say("new", size=3)
                scores[name] = max(scores.get(name, 0), peer.finish(*ARROWS)["score"])
                world.wait(5000)
            peer.say("name", name=name.upper())
        standings = world.leaderboard("2048", size=3)
        assert {each.name.lower(): each.score for each in standings} == scores
        assert {each.name for each in standings} == {"ANN", "BOB"}
        assert standings[0].score >= standings[1].score
        assert world.leaderboard("2048") == world.leaderboard("2048", "cascade", 3) == []

    def test_today_is_empty_tomorrow(self, world):
        world.connect("tetris").finish(ENTER, SPACE)
        assert len(world.leaderboard("tetris", today=True)) == 1
        world.clock.epoch += 24 * 3600
        assert (len(world.leaderboard("tetris")), world.leaderboard("tetris", today=True)) == (
            1,
            [],
        )

    def test_undo_keeps_what_was_earned_and_earns_nothing_more(self, world):
        ann = world.connect("2048")
        ann.say("new", size=3)
        final = ann.finish(*ARROWS)
        earned, replay = world.leaderboard("2048", size=3), world.hall.replay(final["replay"])
        assert not ann.press(UNDO, UNDO, UNDO)["ranked"]
        assert ann.finish(DOWN, RIGHT, UP, LEFT)["best"] == final["score"]
        ann.say("new")
        assert world.leaderboard("2048", size=3) == earned
        assert world.hall.replay(final["replay"]) == replay

    def test_a_won_2048_game_enters_when_replaced_and_an_unwon_one_does_not(
        self, world, monkeypatch
    ):
        monkeypatch.setattr("games.twenty48.game.winning_tile", lambda size: 16)
        ann = world.connect("2048")
        ann.press(LEFT, UP)
        ann.say("new")
        while ann.press(*ARROWS)["status"] != "won":
            pass
        score = ann.press(ENTER, *ARROWS)["score"]
        ann.say("open", mode="cascade")
        world.restart()
        assert world.leaderboard("2048") == []
        world.connect("2048").say("new", mode="classic")
        assert [each.score for each in world.leaderboard("2048")] == [score]

    def test_sprint_ranks_by_time_and_only_when_finished(self, world, monkeypatch):
        monkeypatch.setattr("games.play.solo.setups.fresh_seed", lambda: "test")
        ann = world.connect("tetris")
        ann.say("new", mode="sprint")
        assert ann.finish(SPACE)["best_ms"] is None
        assert world.leaderboard("tetris", "sprint") == []
        times = []
        for pause in (300, 100, 200):
            ann.say("new")
            while not ann.snapshot["finished"]:
                world.wait(pause)
                ann.press(*best_keys(game_of(world, "tetris")))
            times.append(ann.snapshot["ms"])
        assert ann.snapshot["best_ms"] == times[1] == min(times)
        assert [each.ms for each in world.leaderboard("tetris", "sprint")] == [times[1]]
