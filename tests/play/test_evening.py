"""One room through formats, series and teams, under its host."""

from functools import partial

import pytest
from msgspec.structs import replace

from games.core.keys import DOWN, LEFT, RIGHT, SPACE, UP
from games.play.sessions.game import GameSession
from tests.support.world import column

NAMES = ("ann", "bob", "cy")
FORMATS = [
    ("tetris", "versus"),
    ("2048", "race"),
    ("tetris", "battle"),
    ("2048", "puzzle"),
    ("tetris", "dash"),
]


def versus(world, peers, *losers):
    """Play a round in which these go out, in this order."""
    for peer in peers:
        peer.say("ready")
    world.wait(3100)
    for loser in losers:
        loser.finish(SPACE)
        world.wait(100)


def others(world, game, names=NAMES):
    return [world.connect(game, name) for name in names]


class TestOneRoom:
    @pytest.mark.parametrize("restart", [False, True])
    def test_everyone_follows_to_the_other_game_with_all_that_they_had(self, world, restart):
        ann, bob, cy = peers = world.gather("tetris", NAMES, start=False)
        ann.say("handicap", id=2, attack=50)
        versus(world, peers, cy, bob)
        code, facts = ann.room["code"], [column(ann, f) for f in ("id", "points", "attack", "look")]
        screen, waiting = world.connect("tetris", "screen"), world.connect("2048", "bob")
        screen.say("watch", room=code)
        cy.hang_up()
        ann.say("settings", game="2048")
        world.wait(100)
        moved = {"type": "moved", "game": "2048", "code": code}
        assert all(each.all("moved")[0].items() >= moved.items() for each in (ann, bob, screen))
        assert (ann.snapshot["mode"], ann.all("left")) == ("classic", [])
        assert (waiting.room["code"], waiting.snapshot["mode"]) == (code, "race")
        if restart:
            world.restart()
        assert world.connect("tetris", "cy").inbox[-1] == moved
        cy = world.connect("2048", "cy")
        assert [column(cy, f) for f in ("id", "points", "attack", "look")] == facts
        assert (facts[1], cy.room["result"]["mode"]) == ([10, 8, 6], "versus")
        assert world.connect("tetris", "cy").all("moved") == []

    @pytest.mark.parametrize(("game", "mode"), FORMATS)
    def test_bots_play_every_format_to_its_end(self, world, game, mode):
        (ann,) = world.gather("tetris", ["ann"], start=False)
        for level in (1, 3):
            ann.say("bot", level=level)
        ann.say("settings", mode=mode)
        ann = world.connect(game)
        ann.say("sit_out")
        ann.say("start")
        while not ann.room["result"]:
            world.wait(5000)
        lines = ann.room["result"]["lines"]
        assert (ann.room["mode"], {line["bot"] for line in lines}) == (mode, {1, 3})
        assert all(any(line["figures"].values()) for line in lines)
        assert world.verified(ann.room["result"]["replay"]).mode == mode

    @pytest.mark.parametrize("absence", ["none", "away", "restart"])
    @pytest.mark.parametrize("last", ["own", "friends"])
    def test_of_two_rooms_that_come_to_one_game_the_one_joined_last_wins(
        self, world, last, absence
    ):
        ann, bob = world.gather("tetris", start=False)
        other_tab = world.connect("2048", "bob")
        other_tab.say("host")
        codes = {"own": other_tab.room["code"], "friends": ann.room["code"]}
        if last == "friends":
            bob.say("join", room=codes["friends"])
        if absence == "away":
            bob.hang_up()
        elif absence == "restart":
            world.restart()
            ann, other_tab = world.connect("tetris"), world.connect("2048", "bob")
        ann.say("settings", mode="race")
        world.wait(100)
        assert other_tab.room["code"] == codes[last]
        assert len(column(world.connect("2048"), "id")) == (1 if last == "own" else 2)

    def test_a_solo_game_pauses_when_the_room_comes_to_its_game(self, world):
        ann, _ = world.gather("2048", start=False)
        other_tab = world.connect("tetris", "bob")
        other_tab.press(13)
        ann.say("settings", game="tetris")
        world.wait(60_000)
        other_tab.say("leave")
        assert (other_tab.snapshot["status"], other_tab.snapshot["ms"]) == ("paused", 0)

    def test_a_new_format_calls_off_the_countdown_and_keeps_the_hosts_options(self, world):
        ann, bob = world.gather("tetris", start=False, queue="OOO", seed="ours")
        for peer in (ann, bob):
            peer.say("ready")
        ann.say("settings", mode="dash")
        world.wait(5000)
        assert (ann.room["phase"], bob.snapshot["mode"]) == ("waiting", "dash")
        versus(world, [ann, bob])
        assert bob.snapshot["piece"]["kind"] == "O"

    def test_messages_that_cross_a_change_of_game_still_count(self, world):
        ann, bob, cy = world.gather("tetris", NAMES, start=False)
        ann.say("settings", game="2048")
        bob.say("ready")
        cy.say("leave")
        assert cy.all("left")[0]["reason"] == "asked"
        assert column(world.connect("2048"), "ready") == [False, True]

    def test_the_rooms_clock_follows_a_dash_whose_end_has_come_forward(self, world):
        (ann,) = world.gather("tetris", ["ann"], start=False)
        ann.say("bot", level=6)
        ann.say("settings", mode="dash")
        versus(world, [ann])
        assert ann.room["goal_ms"] == 180_000
        while column(ann, "status")[1] == "playing":
            world.wait(1000)
        assert ann.room["goal_ms"] == column(ann, "figures")[1]["ms"] + 30_000

    def test_nonsense_and_bad_timing_are_refused(self, world):
        ann, bob = world.gather("tetris", start=False)
        for wish in ({"mode": "sprint"}, {"game": "chess"}, {"game": "2048", "mode": "dash"}):
            assert ann.say("settings", locked=True, **wish)["code"] == "bad_message"
        versus(world, [ann, bob])
        assert ann.say("settings", mode="dash")["code"] == "in_round"
        assert (ann.room["locked"], ann.room["mode"]) == (False, "versus")


class TestSeries:
    def test_points_add_up_to_a_podium_through_a_restart_and_a_leaver(self, world):
        ann, bob, cy = peers = world.gather("tetris", NAMES, start=False)
        versus(world, peers, ann, bob)
        ann.say("settings", rounds=3)
        assert column(ann, "points") == [0, 0, 0]
        versus(world, peers, ann, bob)
        cy.say("leave")
        world.restart()
        ann, bob = peers = others(world, "tetris", NAMES[:2])
        versus(world, peers, bob)
        assert ann.room["series"] == {"rounds": 3, "played": 2, "over": False}
        versus(world, peers, bob)
        assert ann.room["series"]["over"]
        table = [(line["place"], line["name"], line["points"]) for line in ann.room["table"]]
        assert table == [(1, "Ann", 26), (2, "Bob", 24), (3, "Cy", 10)]
        assert column(ann, "points") == [26, 24, 10]
        assert world.past_series() == [table]
        versus(world, peers, ann)
        assert (column(ann, "points"), ann.room["series"]["played"]) == ([8, 10], 1)

    def test_wins_break_a_tie(self, world):
        ann, bob, cy = peers = world.gather("tetris", NAMES, start=False)
        ann.say("settings", rounds=2)
        versus(world, peers, cy, bob)
        versus(world, peers, ann, bob)
        assert [(each["name"], each["place"]) for each in ann.room["table"]] == [
            ("Ann", 1),
            ("Cy", 1),
            ("Bob", 3),
        ]
        assert column(ann, "points") == [16, 16, 16]

    def test_wins_of_an_earlier_series_break_no_tie(self, world):
        ann, bob = peers = world.gather("tetris", start=False)
        versus(world, peers, bob)
        ann.say("settings", rounds=2)
        versus(world, peers, ann)
        versus(world, peers, bob)
        assert [each["place"] for each in ann.room["table"]] == [1, 1]

    def test_a_mix_is_refused_if_one_of_its_formats_cannot_take_the_hosts_options(self, world):
        ann, _ = world.gather("2048", start=False)
        settings = world.hall.directory.room_of("ann", "2048").settings
        settings.chosen = replace(settings.chosen, size=5)  # a race takes it, and a puzzle does not
        assert (ann.say("settings", mix=True)["code"], ann.room["mix"]) == ("bad_message", False)

    def test_equal_places_get_equal_points_and_a_ninth_player_raises_them(self, world):
        peers = world.gather("2048", [f"p{number}" for number in range(9)])
        for count, peer in enumerate(peers[:7]):
            while peer.press(LEFT, UP, RIGHT, DOWN)["moves"] < 12 * (7 - max(count, 1)) + 12:
                pass
        world.wait(180_100)
        assert column(peers[0], "points") == [11, 11, 7, 6, 5, 4, 3, 2, 2]

    @pytest.mark.parametrize("is_eager", [False, True])
    def test_a_mix_takes_the_formats_of_both_games_in_turn(self, world, is_eager):
        peers = world.gather("tetris", start=False)
        peers[0].say("settings", rounds=5, mix=True)
        played = []
        for game, _ in FORMATS:
            peers = others(world, game, NAMES[:2])
            versus(world, peers)
            played.append((peers[0].room["game"], peers[0].room["mode"]))
            peers[1].say("leave")
            world.wait(100)
            peers[1].say("join", room=peers[0].room["code"])
            for peer in peers if is_eager and len(played) < 5 else ():
                peer.say("ready")
            world.wait(6000)
            for peer in peers:
                peer.hang_up()
        assert played == FORMATS
        assert world.past_series()[0] == [(1, "Ann", 50), (2, "Bob", 40)]

    def test_a_mix_names_its_next_format_and_shows_results_whoever_is_ready(self, world):
        ann, bob = peers = world.gather("tetris", start=False)
        ann.say("settings", mix=True)
        versus(world, peers, bob)
        versus(world, peers)
        assert (ann.room["phase"], ann.room["next_mode"]) == ("finished", "race")
        world.wait(3000)
        ann, bob = others(world, "2048", NAMES[:2])
        world.wait(3100)
        assert column(ann, "in_round") == [True, True]

    def test_the_settings_and_a_mixs_next_move_outlast_a_restart(self, world):
        ann, bob = peers = world.gather("tetris", start=False)
        wishes = {"mix": True, "teams": True, "balance": True, "listed": False, "locked": True}
        ann.say("settings", **wishes)
        versus(world, peers, bob)
        world.restart()
        world.wait(6100)
        assert world.connect("2048").room.items() >= (wishes | {"mode": "race"}).items()

    def test_only_the_newest_fifty_series_are_kept(self, world):
        ann, bob = peers = world.gather("tetris", start=False)
        ann.say("settings", rounds=1)
        for loser in [ann] + [bob] * 50:
            versus(world, peers, loser)
        assert [each[0][1] for each in world.past_series()] == ["Ann"] * 50

    def test_start_in_a_mix_waits_for_the_ready_to_reach_the_other_game(self, world):
        ann, bob = peers = world.gather("tetris", start=False)
        for _ in range(2):
            ann.say("bot", level=1)
        ann.say("settings", mix=True)
        versus(world, peers, bob, ann)
        while not ann.room["result"]:
            world.wait(100)
        ann.say("ready")
        ann.say("start")
        world.wait(12_000)
        ann = world.connect("2048")
        world.wait(3100)
        assert column(ann, "in_round") == [True, False, True, True]


class TestCloseGames:
    def test_those_who_play_are_split_and_a_round_without_teams_shows_none(self, world):
        ann, bob, cy = world.gather("tetris", NAMES, start=False)
        bob.say("sit_out")
        ann.say("settings", teams=True, mode="dash")
        assert column(ann, "team")[::2] == [0, 1]
        versus(world, [ann, cy], ann, cy)
        assert [line["team"] for line in ann.room["result"]["lines"]] == [None, None]

    def test_team_mates_share_a_place_and_only_the_host_moves_others(self, world):
        ann, bob, cy = peers = world.gather("tetris", NAMES, start=False)
        ids = column(ann, "id")
        assert bob.say("team", id=ids[1], team=0)["code"] == "no_teams"
        ann.say("settings", teams=True)
        assert column(ann, "team") == [0, 1, 0]
        assert bob.say("team", id=ids[0], team=1)["code"] == "not_host"
        cy.say("team", id=ids[2], team=1)
        di = world.connect("tetris", "di")
        di.say("join", room=ann.room["code"])
        assert column(di, "team") == [0, 1, 1, 0]
        versus(world, [*peers, di], ann, bob, cy)
        assert column(ann, "points")[0::3] == [10, 10]
        assert column(ann, "points")[1] == column(ann, "points")[2] < 10

    def test_balance_sets_handicaps_but_for_one_set_by_hand(self, world):
        ann, bob, cy = peers = world.gather("tetris", NAMES, start=False)
        ann.say("handicap", id=2, attack=75)
        ann.say("settings", balance=True)
        for _ in range(3):
            versus(world, peers, cy, bob)
        winner, by_hand, loser = column(cy, "attack")
        assert (winner < 100 < loser, by_hand) == (True, 75)
        versus(world, peers, cy, bob)
        assert world.verified(ann.room["replay"]).setup.attack == (winner, 75, loser)
        ann.say("settings", balance=False)
        assert (column(ann, "attack"), column(ann, "shield")) == ([100, 75, 100], [0, 0, 0])


class TestTheHost:
    def test_nobody_else_can(self, world):
        ann, bob = world.gather("tetris", start=False)
        first = {"id": column(ann, "id")[0]}
        for kind, fields in [
            ("start", {}),
            ("settings", {"locked": True}),
            ("remove", first),
            ("allow", first),
            ("hand_over", first),
        ]:
            assert bob.say(kind, **fields)["code"] == "not_host"

    def test_start_waits_for_nobody_who_is_not_ready(self, world):
        ann, bob, cy = world.gather("2048", NAMES, start=False)
        bob.say("ready")
        assert ann.say("start")["code"] == "too_few_ready"
        cy.say("ready")
        ann.say("start")
        world.wait(3100)
        assert (ann.room["phase"], column(ann, "in_round")) == ("playing", [False, True, True])

    def test_sitting_out_holds_nobody_up_and_is_no_idleness(self, world):
        ann, bob, cy = world.gather("2048", NAMES, start=False)
        ann.say("sit_out")
        for _ in range(12):
            versus(world, [bob, cy])
            assert ann.room["phase"] == "playing"
            world.wait(180_100)
        assert (ann.all("left"), ann.room["host"]) == ([], 0)

    def test_a_removed_player_is_told_and_stays_out_until_allowed(self, world):
        ann, bob, _ = world.gather("2048", NAMES)
        code, bobs = ann.room["code"], column(ann, "id")[1]
        assert ann.say("remove", id=column(ann, "id")[0])["code"] == "bad_message"
        ann.say("remove", id=bobs)
        world.wait(180_100)
        assert bob.all("left")[0]["reason"] == "removed"
        world.restart()
        ann, bob = others(world, "2048", NAMES[:2])
        assert bob.say("join", room=code)["code"] == "removed"
        assert ann.room["removed"] == [{"id": bobs, "name": "Bob"}]
        ann.say("allow", id=bobs)
        assert bob.say("join", room=code)["type"] != "error"

    def test_no_run_of_bots_lets_a_removed_player_back_in(self, world):
        ann, bob = world.gather("2048", start=False)
        ann.say("remove", id=column(ann, "id")[1])
        for _ in range(70):
            ann.say("bot", level=1)
            ann.say("remove", id=column(ann, "id")[1])
        assert bob.say("join", room=ann.room["code"])["code"] == "removed"

    def test_the_role_is_handed_to_a_connected_person_and_stays_there(self, world):
        ann, _, cy = world.gather("2048", NAMES, start=False)
        ann.say("bot", level=1)
        _, bobs, cys, bots = column(ann, "id")
        cy.hang_up()
        assert {ann.say("hand_over", id=each)["code"] for each in (cys, bots)} == {"cannot_host"}
        ann.say("hand_over", id=bobs)
        world.restart()
        ann, bob = others(world, "2048", NAMES[:2])
        assert (bob.room["host"], ann.say("start")["code"]) == (bob.room["you"], "not_host")

    @pytest.mark.parametrize("is_awake", [False, True])
    def test_a_player_removed_while_away_is_told_once_even_after_a_restart(self, world, is_awake):
        ann, bob = world.gather("2048", start=False)
        bob.hang_up()
        ann.say("remove", id=column(ann, "id")[1])
        world.restart(settle=is_awake)
        world.hall.save()
        told = world.connect("2048", "bob").all("left")
        assert told == [{"type": "left", "code": ann.room["code"], "reason": "removed"}]
        world.restart()
        assert world.connect("2048", "bob").all("left") == []

    def test_a_stand_in_cannot_take_the_room_from_its_host(self, world):
        ann, bob, cy = world.gather("2048", NAMES, start=False)
        anns, _, cys = column(ann, "id")
        ann.hang_up()
        world.wait(31_000)
        assert bob.say("remove", id=anns)["code"] == "not_host"
        bob.say("hand_over", id=cys)
        world.wait(100)
        assert cy.room["host"] == cy.room["you"]
        ann = world.connect("2048")
        assert ann.room["host"] == ann.room["you"]

    def test_the_role_skips_whoever_only_shares_a_screen(self, world):
        (ann,) = world.gather("2048", ["ann"], start=False)
        beside = world.connect("2048", "ann 1", session=partial(GameSession, is_beside=True))
        for peer in (beside, bob := world.connect("2048", "bob")):
            peer.say("join", room=ann.room["code"])
        assert ann.say("hand_over", id=2)["code"] == "cannot_host"
        ann.say("leave")
        assert bob.say("settings", locked=True)["type"] != "error"
        own_page = world.connect("2048", "ann 1")
        world.wait(100)
        assert own_page.room["host"] == own_page.room["you"]
        own_page.hang_up()
        beside.hang_up()
        assert bob.say("remove", id=2)["type"] != "error"

    def test_a_lock_lets_in_those_at_the_hosts_own_screen(self, world):
        ann, _ = world.gather("2048", start=False)
        ann.say("settings", locked=True)
        for browser in ("ann", "bob"):
            peer = world.connect("2048", f"{browser} 1")
            peer.client = browser
            peer.say("join", room=ann.room["code"])
        world.wait(100)
        assert column(ann, "name") == ["Ann", "Bob", "Ann 1"]

    def test_a_lock_keeps_out_strangers_only(self, world):
        ann, bob = world.gather("2048", start=False)
        code = ann.room["code"]
        ann.say("settings", locked=True)
        bob.say("leave")
        assert world.connect("2048", "cy").say("join", room=code)["code"] == "room_locked"
        assert bob.say("join", room=code)["type"] != "error"
