from dataclasses import replace

import pytest

from games import catalog, twenty48
from games.core.keys import DOWN, ENTER, LEFT, PAUSE, RIGHT, SPACE, UNDO, UP
from games.play.runtime.clock import SteadyClock
from games.twenty48.rules import CLASSIC
from tests.support.matches import add_rule_sets, best_keys
from tests.support.world import World, without

ARROWS = (LEFT, UP, RIGHT, DOWN)


def game_of(world, game, name="ann"):
    return world.solo(game, name).live.match.games[0]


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


def test_tetris_pauses_when_only_hidden_tabs_are_left(world):
    hidden, playing = world.connect("tetris"), world.connect("tetris")
    playing.press(ENTER)
    hidden.say("ping", hidden=True)
    assert hidden.snapshot["status"] == "playing"
    playing.hang_up()
    assert hidden.snapshot["status"] == "paused"


def test_tetris_pauses_when_its_last_tab_says_that_it_is_hidden(world):
    ann = world.connect("tetris")
    ann.say("new", gravity=False)
    ann.say("ping", hidden=True)
    assert ann.snapshot["status"] == "paused"
    ann.say("ping")
    ann.press(ENTER)
    ann.say("ping")
    assert ann.snapshot["status"] == "playing"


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


@pytest.mark.parametrize(
    ("game", "given"),
    [
        ("2048", {"board": [[2, 4, 8], [16, 32, 64], [2, 4, 8]]}),
        ("tetris", {"board": []}),
        ("tetris", {"queue": "O"}),
    ],
)
def test_no_seed_is_shown_where_it_would_not_give_the_same_game(world, game, given):
    ann = world.connect(game)
    final = ann.say("new", **given)
    assert "seed" not in (final if final["finished"] else ann.finish(SPACE))


def test_a_wait_between_two_moves_counts_as_three_seconds_at_most(world):
    ann = world.connect("2048")
    ann.say("new", size=3)
    for ms in (60_000, 1000):
        world.wait(ms)
        ann.press(*ARROWS)
    assert ann.finish(*ARROWS)["ms"] == 4000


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
        world.hall.roster.players["ann"], catalog.TITLES["tetris"].variant("marathon"), "ann"
    )
    assert (two.snapshot["best"], one.press(LEFT)["best"]) == (0, 0)
    assert one.press(DOWN)["best"] == one.snapshot["score"]


def test_after_a_reset_a_game_is_compared_with_no_earlier_best(world):
    ann, variant = world.connect("tetris"), catalog.TITLES["tetris"].variant("marathon")
    ann.say("new", mode="marathon")
    ann.press(DOWN)
    ann.say("new")
    assert ann.press(SPACE)["earlier_best"] == 1
    world.hall.reset_best(world.hall.roster.players["ann"], variant, "ann")
    assert "earlier_best" not in ann.finish(SPACE)


def test_a_slow_reader_gets_only_the_newest_snapshot(world):
    ann = world.connect("2048")
    ann.congested = True
    for seq, key in enumerate(ARROWS * 5):
        ann.session.receive(f'{{"type": "key", "code": {key}, "seq": {seq}}}')
    ann.congested = False
    ann.session.outbox.flush()
    assert [message.get("ack") for message in ann.inbox] == [None, 19]
    assert without(ann.snapshot) == world.connect("2048").snapshot


def test_only_a_result_that_beats_the_best_is_a_record(world):
    def play(peer):
        world.chance.seed(1)
        peer.say("new", size=3)
        return peer.finish(*ARROWS)

    first = play(world.connect("2048"))
    world.restart()
    ann = world.connect("2048")
    assert (first["record"], ann.snapshot["record"]) == (True, True)
    equal = play(ann)
    assert (equal["score"], equal["record"]) == (first["score"], False)


def test_equalling_a_best_that_only_a_cookie_holds_is_no_record(world):
    variant, records = catalog.TITLES["tetris"].variant("marathon"), []
    cookie = 0
    for name in ("ann", "bob"):
        peer = world.connect("tetris", name)
        world.hall.roster.players[name].remember_cookie(name, variant, cookie)
        world.chance.seed(1)
        peer.say("new", mode="marathon")
        cookie = peer.finish(SPACE)["score"]
        records.append(peer.snapshot["record"])
    assert records == [True, False]


def test_keep_progress_refuses_to_replace_what_can_be_played_on(world):
    ann = world.connect("2048")
    ann.say("new", size=3)
    finished = without(ann.finish(*ARROWS))
    current = without(ann.say("open", size=5))
    assert ann.say("new", size=3, seed="a", keep_progress=True)["code"] == "has_progress"
    assert (without(ann.press(0)), without(ann.say("open", size=3))) == (current, finished)
    assert ann.say("new", size=5, seed="a", keep_progress=True)["ranked"] is False


def test_has_progress_shows_the_game_at_stake_and_only_that_game_is_given_up(world):
    ann, other_tab = world.connect("2048"), world.connect("2048")
    own = ann.press(*ARROWS * 3)
    ann.say("open", size=3)
    wish = {"size": 4, "seed": "a", "keep_progress": True}
    saved = ann.say("new", **wish)["saved"]
    shown = ("size", "board", "score", "ranked", "finished")
    assert [saved[each] for each in shown] == [own[each] for each in shown]
    other_tab.say("new", size=4)
    newer = other_tab.press(*ARROWS)["board"]
    saved = ann.say("new", **wish, give_up=saved["id"])["saved"]
    assert saved["board"] == ann.press(0)["board"] == newer
    assert ann.say("new", **wish, give_up=saved["id"])["ranked"] is False


def test_a_game_takes_only_so_many_keys_and_stays_as_it_is(tmp_path):
    with World(tmp_path, inputs_per_game=10) as world:
        world.connect("2048").say("new", mode="cascade", size=8)
        world.connect("2048").press(*ARROWS)
        world.restart()
        ann = world.connect("2048")
        assert ann.press(*ARROWS * 2)["moves"] == 10
        assert [error["code"] for error in ann.all("error")] == ["game_too_long"] * 2
        ann.say("new")
        assert ann.press(LEFT)["moves"] == 1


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
        ann = world.connect("tetris")
        ann.say("new", mode="marathon")
        ann.finish(SPACE)
        assert len(world.leaderboard("tetris", "marathon", today=True)) == 1
        world.clock.epoch += 24 * 3600
        assert [len(world.leaderboard("tetris", "marathon", today=e)) for e in (False, True)] == [
            1,
            0,
        ]

    def test_undo_keeps_what_was_earned_and_earns_nothing_more(self, world):
        ann = world.connect("2048")
        ann.say("new", size=3)
        final = ann.finish(*ARROWS)
        earned, replay = (
            world.leaderboard("2048", size=3),
            world.hall.library.replay(final["replay"]),
        )
        assert not ann.press(UNDO, UNDO, UNDO)["ranked"]
        assert ann.finish(DOWN, RIGHT, UP, LEFT)["best"] == final["score"]
        ann.say("new")
        assert world.leaderboard("2048", size=3) == earned
        assert world.hall.library.replay(final["replay"]) == replay

    @pytest.fixture
    def winner(self, world, monkeypatch):
        soon_won = replace(CLASSIC, winning_tiles={4: 16})
        add_rule_sets(monkeypatch, "2048", twenty48.solo("classic", soon_won, revision=99))
        ann = world.connect("2048")
        while ann.press(*ARROWS)["status"] != "won":
            pass
        return ann

    def play_on(self, peer):
        at_the_win = peer.press(ENTER)["score"]
        while peer.press(*ARROWS)["score"] == at_the_win:
            pass
        return peer.snapshot["score"]

    def verified_scores(self, world):
        entries = world.leaderboard("2048")
        assert [(each.score, False) for each in entries] == [
            (world.verified(each.replay).score, world.is_practice(each.replay)) for each in entries
        ]
        return [each.score for each in entries]

    def test_a_2048_win_enters_at_once(self, world, winner):
        winner.hang_up()
        world.restart()
        assert self.verified_scores(world) == [winner.snapshot["score"]]
        assert world.leaderboard("2048")[0].replay == winner.snapshot["replay"]
        assert "seed" not in winner.snapshot

    def test_play_after_a_win_enters_before_the_first_undo(self, world, winner):
        score = self.play_on(winner)
        winner.press(UNDO, *ARROWS * 5, UNDO)
        assert self.verified_scores(world) == [score]

    def test_play_after_a_win_enters_when_the_game_is_replaced(self, world, winner):
        score = self.play_on(winner)
        winner.say("open", mode="cascade")
        world.restart()
        world.connect("2048").say("new", mode="classic")
        assert self.verified_scores(world) == [score]

    def test_an_unwon_game_enters_neither_at_an_undo_nor_when_replaced(self, world):
        ann = world.connect("2048")
        ann.press(*ARROWS)
        ann.say("new")
        ann.press(*ARROWS, UNDO)
        assert (world.leaderboard("2048"), world.count("replays")) == ([], 0)

    def test_a_pace_that_no_person_has_is_marked(self, world):
        for name, ms_a_piece in (("script", 3), ("champion", 135)):
            peer = world.connect("tetris", name)
            world.chance.seed(1)
            peer.say("new", mode="sprint")
            while not peer.snapshot["finished"]:
                world.wait(ms_a_piece)
                peer.press(*best_keys(game_of(world, "tetris", name)))
        standings = world.leaderboard("tetris", "sprint")
        assert [(e.player, e.inhuman) for e in standings] == [("script", True), ("champion", False)]

    @pytest.mark.slow
    def test_sprint_ranks_by_time_and_only_when_finished(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="sprint")
        assert ann.finish(SPACE)["best_ms"] is None
        assert world.leaderboard("tetris", "sprint") == []
        times = []
        for pause in (300, 100, 200):
            world.chance.seed(1)
            ann.say("new")
            while not ann.snapshot["finished"]:
                world.wait(pause)
                ann.press(*best_keys(game_of(world, "tetris")))
            times.append(ann.snapshot["ms"])
        assert ann.snapshot["best_ms"] == times[1] == min(times)
        assert [each.ms for each in world.leaderboard("tetris", "sprint")] == [times[1]]
