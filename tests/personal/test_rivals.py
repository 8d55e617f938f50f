"""What a round counts for: ratings, rivals and the month."""

import sqlite3
from datetime import date

import pytest

from games.core.keys import DOWN, ENTER, LEFT, RIGHT, SPACE, UP
from games.core.rating import Rating
from games.play.archive import boards, career
from games.play.runtime.saver import NotSavedError
from games.store.backup import back_up
from games.store.database import DATABASE_NAME
from games.store.records import day_of
from games.store.sql import ERASED_NAME
from tests.support.pairing import pair
from tests.support.world import SOME_DAY, World, column

DAY_S = 24 * 3600
MONTH = day_of(SOME_DAY)[:7]


def stored(world, game="tetris"):
    """By player, the rating and the rounds that the database has."""
    world.hall.save()
    query = "SELECT player, round(mean), count FROM ratings WHERE pool = ?"
    return {player: (mean, rounds) for player, mean, rounds in world.sql(query, game)}


def rivals(world, player="ann"):
    return [tuple(each[1:]) for each in world.ask(lambda reader: career.rivals(reader, player))]


def month(world, which=MONTH):
    lines = world.ask(lambda reader: boards.month(reader, which, world.hall.services.today))
    return {line.name: line.points for _, line in lines}


def winners(world):
    found = world.ask(lambda reader: reader.months.winners(world.hall.services.today))
    return {key: [line.name for line in lines] for key, lines in found.items()}


def lose(world, *losers):
    """They top out, in this order."""
    for loser in losers:
        loser.finish(SPACE)
        world.wait(100)


def again(world, *peers):
    for peer in peers:
        peer.say("ready")
    world.wait(3100)


def against(world, **bot):
    ann = world.connect("tetris")
    ann.say("host")
    ann.say("bot", **bot)
    again(world, ann)
    return ann


class TestRatings:
    def test_a_round_moves_both_and_the_result_says_how(self, world):
        ann, bob = world.gather("tetris")
        assert column(ann, "rating") == [None, None]
        lose(world, bob)
        winner, loser = (line["rating"] for line in ann.room["result"]["lines"])
        assert winner["change"] == -loser["change"] > 0
        assert (winner["uncertain"], ann.room["result"]["unrated"]) == (True, None)
        assert column(bob, "rating") == [winner["rating"], loser["rating"]]
        assert stored(world) == {"ann": (winner["rating"], 1), "bob": (loser["rating"], 1)}
        assert (stored(world, "2048"), world.history()[0].rating_change) == ({}, None)
        for _ in range(9):
            again(world, ann, bob)
            lose(world, ann)
        settled = ann.room["result"]["lines"][1]["rating"]
        assert (settled["uncertain"], world.history()[0].rating_change) == (
            False,
            settled["change"],
        )

    @pytest.mark.parametrize("is_saved", [True, False])
    def test_a_kill_just_after_the_end_rates_it_exactly_once(self, world, is_saved):
        _, bob = world.gather("tetris")
        world.hall.save()
        lose(world, bob)
        if not is_saved:
            world.hall.saver.flush = lambda: True
        world.restart()
        _, bob = (world.connect("tetris", name) for name in ("ann", "bob"))
        world.wait(3100)
        if not is_saved:
            assert stored(world) == {}
            lose(world, bob)
        world.restart()
        assert [rounds for _, rounds in stored(world).values()] == [1, 1]

    def test_a_restart_from_which_someone_never_returns_counts_for_nothing(self, world):
        world.gather("tetris")
        world.restart()
        ann = world.connect("tetris")
        world.wait(31_000)
        assert ann.room["result"]["unrated"] == "restart"
        assert (stored(world), rivals(world), month(world)) == ({}, [], {})

    @pytest.mark.parametrize("how", ["leave", "drop"])
    def test_leaving_is_losing_even_in_the_lead(self, world, how):
        ann, _ = world.gather("2048")
        ann.press(*[LEFT, UP, RIGHT, DOWN] * 5)
        ann.say("leave") if how == "leave" else ann.hang_up()
        world.wait(31_000)
        assert stored(world, "2048")["ann"][0] < 1000 < stored(world, "2048")["bob"][0]
        assert rivals(world) == [("Bob", 0, 1, 0)]

    def test_removing_someone_who_has_left_does_not_cancel_their_loss(self, world):
        ann, bob, cy = world.gather("tetris", ("ann", "bob", "cy"))
        bob.say("leave")
        ann.say("remove", id=2)
        lose(world, cy)
        assert stored(world)["bob"][0] < 1000

    def test_a_round_that_two_devices_played_counts_once_when_they_pair(self, world):
        _, phone, bob = world.gather("tetris", ("ann", "phone", "bob"))
        lose(world, phone, bob)
        pair(world)
        assert (rivals(world), rivals(world, "bob")) == ([("Bob", 1, 0, 0)], [("Ann", 0, 1, 0)])

    def test_a_handicap_is_unrated_but_counts_between_rivals_and_for_the_month(self, world):
        ann, bob = world.gather("tetris", start=False)
        ann.say("handicap", id=1, attack=50)
        again(world, ann, bob)
        lose(world, bob)
        assert (ann.room["result"]["unrated"], stored(world)) == ("handicap", {})
        assert (rivals(world), month(world)) == ([("Bob", 1, 0, 0)], {"Ann": 3, "Bob": 1})

    def test_a_chosen_board_counts_only_between_rivals(self, world):
        ann, bob = world.gather("tetris", seed="known")
        lose(world, bob)
        assert (ann.room["result"]["unrated"], stored(world)) == ("chosen_board", {})
        assert (rivals(world), month(world)) == ([("Bob", 1, 0, 0)], {})

    def test_a_team_wins_together_and_its_mates_are_no_rivals(self, world):
        ann, bob, cy, di = peers = world.gather("tetris", ("ann", "bob", "cy", "di"), start=False)
        ann.say("settings", teams=True)
        again(world, *peers)
        lose(world, cy, bob, di)
        assert [stored(world)[each.player][0] > 1000 for each in peers] == [
            True,
            False,
            True,
            False,
        ]
        assert rivals(world, "cy") == [("Bob", 1, 0, 0), ("Di", 1, 0, 0)]
        di.say("leave")
        again(world, ann, bob, cy)
        lose(world, bob)
        assert ann.room["result"]["unrated"] == "uneven_teams"

    def test_pairing_keeps_the_surer_rating_and_joins_the_rest(self, world):
        ann, bob = world.gather("tetris")
        lose(world, ann)
        phone, cy = world.gather("tetris", ("phone", "cy"))
        lose(world, cy)
        again(world, phone, cy)
        lose(world, cy)
        surer, _ = stored(world)["phone"]
        pair(world)
        assert stored(world)["ann"] == (surer, 3)
        assert rivals(world) == [("Cy", 2, 0, 0), ("Bob", 0, 1, 0)]
        assert month(world) == {"Ann": 3, "Bob": 3, "Cy": 1}
        world.wait(100)
        assert column(bob, "rating")[0] == surer

    def test_someone_erased_in_mid_round_leaves_no_trace(self, world):
        ann, bob, cy = world.gather("tetris", ("ann", "bob", "cy"))
        lose(world, cy, bob)
        again(world, ann, bob, cy)
        world.hall.accounts.erase("bob")
        lose(world, cy)
        assert (stored(world).keys(), rivals(world)) == ({"ann", "cy"}, [("Cy", 2, 0, 0)])
        assert month(world).keys() == {"Ann", "Cy"}


class TestARoundThatEndsDuringARewrite:
    def rewrite_as_cy_loses(self, world, monkeypatch, rewrite):
        """Bob is out already, so Ann wins just as the database is being rewritten."""
        _, bob, cy = world.gather("tetris", ("ann", "bob", "cy"))
        lose(world, bob)
        write = world.hall.saver.write_apart

        def write_slowly(batch):
            lose(world, cy)
            write(batch)

        monkeypatch.setattr(world.hall.saver, "write_apart", write_slowly)
        rewrite()
        world.wait(100)
        return cy

    def test_it_counts_for_the_player_whom_a_device_has_joined(self, world, monkeypatch):
        self.rewrite_as_cy_loses(world, monkeypatch, lambda: pair(world, "ann", with_="di"))
        ratings = stored(world)
        assert ratings.keys() == {"di", "bob", "cy"}
        assert (ratings["di"][0] > 1000, ratings["di"][1], month(world)["Di"]) == (True, 1, 3)
        assert [each.place for each in world.history("di")] == [1]

    def test_it_counts_for_a_player_who_takes_in_a_device(self, world, monkeypatch):
        self.rewrite_as_cy_loses(world, monkeypatch, lambda: pair(world))
        assert stored(world)["ann"][1] == 1

    def test_it_keeps_no_name_of_an_erased_player(self, world, monkeypatch):
        cy = self.rewrite_as_cy_loses(world, monkeypatch, lambda: world.hall.accounts.erase("bob"))
        assert stored(world).keys() == {"ann", "cy"}
        players = world.verified(cy.room["result"]["replay"]).players
        assert [each.name for each in players] == ["Ann", ERASED_NAME, "Cy"]

    def test_it_counts_once_if_the_write_fails_or_is_killed(self, world, monkeypatch):
        _, bob = world.gather("tetris")
        (at_the_kill := world.folder / "killed").mkdir()

        def fail(_):
            lose(world, bob)
            world.hall.save()
            back_up(world.folder, at_the_kill / DATABASE_NAME)
            raise sqlite3.OperationalError("disk full")

        monkeypatch.setattr(world.hall.saver, "write_apart", fail)
        with pytest.raises(NotSavedError):
            world.hall.accounts.erase("ann")
        with World(at_the_kill) as killed:
            for each in (world, world, killed, killed):
                each.restart()
                assert (stored(each)["ann"][1], rivals(each)) == (1, [("Bob", 1, 0, 0)])


class TestBots:
    @pytest.mark.parametrize(
        ("bot", "row"),
        [
            ({"rating": 250}, ("CPU 250", 1, 250)),
            ({"rating": 1260}, ("CPU 1260", 3, 1260)),
            ({"rating": 3000}, ("CPU 6", 6, 3000)),
            ({"level": 2}, ("CPU 2", 2, 1000)),
            ({"follows_host": True}, ("CPU", 1, 500)),
        ],
    )
    def test_one_plays_at_any_rating_which_never_moves(self, world, bot, row):
        ann = against(world, **bot)
        world.restart()
        ann = world.connect("tetris")
        world.wait(12_000)
        seated = ann.room["players"][1]
        assert (seated["name"], seated["bot"], seated["rating"]) == row
        assert set("".join(seated["board"])) != {"."}
        lose(world, ann)
        assert stored(world).keys() == {"ann"}
        assert (rivals(world), month(world), world.history()[0].bots) == ([], {}, row[0])

    @pytest.mark.parametrize(
        "bot", [{}, {"rating": 249}, {"rating": 3001}, {"level": 1, "rating": 500}]
    )
    def test_anything_else_is_refused(self, world, bot):
        ann = world.connect("tetris")
        ann.say("host")
        assert ann.say("bot", **bot)["code"] == "bad_message"

    def test_one_at_the_hosts_level_follows_their_rating_and_keeps_its_name(self, world):
        world.hall.services.ratings.move("ann", "tetris", Rating(1500, 100))
        ann = against(world, follows_host=True)
        for _ in range(2):
            lose(world, ann)
            own, its = column(ann, "rating")
            assert its == round(own, -1) < 1500
            assert ann.room["table"][0]["name"] == ann.room["result"]["lines"][0]["name"] == "CPU"
            again(world, ann)

    def test_one_between_two_levels_plays_between_them(self, world):
        ann = world.connect("2048")
        ann.say("host")
        for rating in (760, 1240) * 4:
            ann.say("bot", rating=rating)
        again(world, ann)
        world.wait(60_000)
        moves = [each["moves"] for each in column(ann, "figures")[1:]]
        assert column(ann, "bot")[1:] == [2] * 8
        assert sum(moves[1::2]) > 1.3 * sum(moves[::2])


class TestMonth:
    def daily(self, world, player, pieces):
        peer = world.connect("tetris", player)
        peer.say("leave")
        peer.say("new", mode="daily")
        peer.press(ENTER, *[SPACE] * pieces)
        peer.say("new")

    def test_dailies_and_the_best_round_of_each_day_add_up_and_grinding_adds_nothing(self, world):
        ann, bob, cy = world.gather("tetris", ("ann", "bob", "cy"))
        lose(world, cy, bob)
        assert month(world) == {"Ann": 3, "Bob": 2, "Cy": 1}
        for _ in range(3):
            again(world, ann, bob, cy)
            lose(world, cy, bob)
        assert month(world) == {"Ann": 3, "Bob": 2, "Cy": 1}
        world.clock.epoch += DAY_S
        again(world, ann, bob, cy)
        lose(world, ann, cy)
        for player, pieces in (("cy", 3), ("di", 2), ("ann", 1), ("cy", 5)):
            self.daily(world, player, pieces)
        assert [*month(world).items()] == [("Cy", 6), ("Ann", 5), ("Bob", 5), ("Di", 2)]

    @pytest.mark.parametrize("flag", ["removed", "inhuman"])
    def test_a_daily_that_is_on_no_table_earns_nothing_and_beats_nobody(self, world, flag):
        for player, pieces in (("ann", 3), ("bob", 2), ("cy", 1)):
            self.daily(world, player, pieces)
        assert month(world) == {"Ann": 3, "Bob": 2, "Cy": 1}
        world.sql(f"UPDATE attempts SET {flag} = 1 WHERE player = 'ann'")
        assert month(world) == {"Bob": 3, "Cy": 1}

    def test_a_daily_that_is_finished_early_next_month_still_counts(self, world):
        world.clock.epoch += (31 - date.fromtimestamp(SOME_DAY).day) * DAY_S
        self.daily(world, "ann", 2)
        bob = world.connect("tetris", "bob")
        bob.say("new", mode="daily")
        bob.press(SPACE)
        world.clock.epoch += 2 * DAY_S
        world.hall.save()
        world.hall.sweep()
        bob.press(SPACE, SPACE, SPACE)
        world.clock.epoch += DAY_S
        world.hall.save()
        world.hall.sweep()
        assert (winners(world), world.count("past_months")) == ({MONTH: ["Bob"]}, 2)

    @pytest.mark.parametrize("names", [("ann", "phone"), ("phone", "ann")])
    def test_pairing_keeps_the_better_line_of_a_past_month(self, world, names):
        lose(world, world.gather("tetris", names)[1])
        world.clock.epoch += 40 * DAY_S
        world.restart()
        pair(world)
        assert month(world) == {"Ann": 3}

    def test_the_sums_follow_pairing_and_erasure(self, world):
        lose(world, *world.gather("tetris", ("ann", "phone", "bob"))[:2])
        for player, pieces in (("phone", 3), ("ann", 1), ("bob", 2)):
            self.daily(world, player, pieces)
        pair(world)
        assert month(world) == {"Ann": 3, "Bob": 6}
        world.hall.accounts.erase("ann")
        assert (month(world), world.count("month_sums")) == ({"Bob": 6}, 1)

    def test_a_past_month_keeps_its_winner_until_they_erase_themselves(self, world):
        ann, bob = world.gather("tetris")
        lose(world, bob)
        for peer in (ann, bob):
            peer.say("leave")
            peer.hang_up()
        assert winners(world) == {}
        world.clock.epoch += (32 - date.fromtimestamp(SOME_DAY).day) * DAY_S
        assert winners(world) == {MONTH: ["Ann"]}
        world.clock.epoch += 90 * DAY_S
        world.restart()
        world.sql("UPDATE players SET seen = -1e9 WHERE id = 'bob'")
        world.restart()
        world.hall.accounts.rename(world.player(), "Annie")
        assert (world.count("players"), month(world)) == (1, {"Annie": 3, "Bob": 1})
        world.hall.accounts.erase("ann")
        assert winners(world) == {MONTH: ["?"]}


def test_history_names_the_others_and_the_series(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("settings", rounds=3)
    ann.say("bot", level=1)
    again(world, ann, bob)
    lose(world, ann, bob)
    world.wait(2000)
    bob.say("name", name="Robert")
    games = world.history()
    ((played, _, others),) = world.ask(lambda reader: career.with_notes(reader, "ann", games))
    ((handle,),) = world.sql("SELECT handle FROM players WHERE name = 'Robert'")
    assert others == [("Robert", handle), ("CPU 1", None)]
    assert (played.series_round, played.series_length) == (1, 3)
