"""What a result says, whose it is, and under which name it is shown."""

import json
from dataclasses import replace

import pytest

from games import twenty48
from games.core.keys import ARROWS, ENTER, SPACE, UNDO
from games.play.archive.export import export
from games.store.limits import StoreLimits
from games.store.player_tables import PLAYER_TABLES
from games.twenty48.rules import CLASSIC
from tests.personal.test_devices import pair
from tests.support.matches import TESTS, add_rule_sets, best_keys
from tests.support.world import World, column

MOVES = sorted(ARROWS)
FILE = (TESTS / "fixtures/replays-1/2048-cascade.json").read_bytes()


@pytest.fixture
def _soon_won(monkeypatch):
    rules = replace(CLASSIC, winning_tiles={3: 16, 4: 16})
    add_rule_sets(monkeypatch, "2048", twenty48.solo("classic", rules, revision=99))


def win(peer):
    while peer.press(*MOVES)["status"] != "won":
        pass
    return peer.snapshot


def play_on(peer):
    at_the_win = peer.press(ENTER)["score"]
    while peer.press(*MOVES)["score"] == at_the_win:
        pass
    return peer.snapshot["score"]


def finish_round(world, *names):
    *others, loser = peers = world.gather("tetris", names)
    loser.finish(SPACE)
    world.wait(100)
    return peers, others[0].room["replay"]


def names_in(world, replay):
    return [each.name for each in world.verified(replay).players]


def everything_stored(world):
    world.hall.save()
    tables = world.sql("SELECT name FROM sqlite_master WHERE type = 'table'")
    return str([world.sql(f"SELECT * FROM {name}") for (name,) in tables])


class TestChallenges:
    @pytest.mark.usefixtures("_soon_won")
    def test_a_win_that_can_be_played_on_has_no_verdict_yet(self, world):
        ann, bob = world.connect("2048"), world.connect("2048", "bob")
        bob.say("challenge", replay=ann.finish(*MOVES, ENTER)["replay"])
        assert win(bob)["challenge"]["verdict"] is None
        bob.press(ENTER)
        assert bob.finish(*MOVES)["challenge"]["verdict"] is not None

    def test_an_unfinished_sprint_is_beaten_by_its_lines(self, world):
        ann, bob = world.connect("tetris"), world.connect("tetris", "bob")
        ann.say("new", mode="sprint")
        while ann.stack(1)["lines"] < 9:
            pass
        final = ann.finish(SPACE)
        terms = bob.say("challenge", replay=final["replay"])["challenge"]
        assert (terms["progress"], terms["won"], terms["had_help"]) == (
            final["lines"],
            False,
            False,
        )
        assert bob.finish(ENTER, SPACE)["challenge"]["verdict"] == "lost"

    @pytest.mark.parametrize("kind", ["assisted", "hinted"])
    def test_help_shows_on_either_side(self, world, kind):
        def take_help(peer):
            peer.press(*MOVES)
            peer.ask_hint() if kind == "hinted" else peer.press(UNDO)
            world.think()
            return peer.finish(*MOVES)

        ann, bob = world.connect("2048"), world.connect("2048", "bob")
        ann.say("new", size=3)
        first = bob.say("challenge", replay=take_help(ann)["replay"])
        assert (first["challenge"]["had_help"], kind in first) == (True, False)
        assert take_help(bob)[kind]

    def test_a_bare_open_leads_back_to_ones_own_game(self, world):
        ann, bob = world.connect("2048"), world.connect("2048", "bob")
        ann.say("new", mode="standard", size=3)
        own = bob.press(*MOVES)["board"]
        bob.say("challenge", replay=ann.finish(*MOVES)["replay"])
        assert (bob.say("open")["board"], bob.snapshot["mode"]) == (own, "classic")

    def test_a_fork_of_a_daily_is_practice_also_after_a_restart(self, world):
        ann = world.connect("tetris")
        ann.say("new", mode="daily")
        ann.say("fork", replay=ann.finish(SPACE)["replay"], inputs=2, ms=0)
        world.restart()
        ann = world.connect("tetris")
        assert (ann.snapshot["kind"], ann.snapshot["challenge"]) == ("practice", None)
        assert world.is_practice(ann.finish(ENTER, SPACE)["replay"])


class TestNames:
    def test_a_solo_result_has_the_present_name_everywhere(self, world):
        ann, bob = world.connect("2048"), world.connect("2048", "bob")
        ann.say("new", size=3)
        replay = ann.finish(*MOVES)["replay"]
        world.hall.save()
        ann.say("name", name="Ada")
        assert bob.say("challenge", replay=replay)["challenge"]["name"] == "Ada"
        own = world.board(twenty48.TITLE.variant(size=3)).own
        assert (names_in(world, replay), own.name) == (["Ada"], "Ada")
        ann.say("name", name="Adele")
        now = bob.press(*MOVES)
        assert {now["challenge"]["name"], *(e["name"] for e in now["rivals"])} == {"Adele", "Bob"}

    def test_so_have_a_round_and_a_series(self, world):
        ann, bob = world.gather("tetris", start=False)
        ann.say("settings", rounds=1)
        for peer in (ann, bob):
            peer.say("ready")
        world.wait(3100)
        bob.finish(SPACE)
        world.wait(100)
        bob.say("name", name="Ann")
        assert [line["name"] for line in bob.room["result"]["lines"]] == ["Ann", "Ann (2)"]
        assert names_in(world, bob.room["replay"]) == ["Ann", "Ann (2)"]
        bob.say("name", name="Robert")
        assert world.past_series() == [[(1, "Ann", 10), (2, "Robert", 8)]]
        world.hall.accounts.erase("bob")
        assert (world.past_series()[0][1][1], "Robert" in everything_stored(world)) == ("?", False)


class TestHistory:
    def test_each_player_of_a_dash_has_their_own_time(self, world):
        ann, bob = world.gather("tetris", start=False)
        ann.say("settings", mode="dash")
        for peer in (ann, bob):
            peer.say("ready")
        world.wait(3100)
        game = world.hall.directory.room_of("ann", "tetris").rounds.current.live.match.games[0]
        while not game.finished:
            world.wait(100)
            ann.press(*best_keys(game))
        world.wait(31_000)
        own = column(ann, "figures")[0]["ms"]
        assert [world.history(name)[0].ms for name in ("ann", "bob")] == [own, own + 30_000]

    @pytest.mark.usefixtures("_soon_won")
    @pytest.mark.parametrize("ending", ["undo", "new", "loss"])
    def test_a_win_stays_when_the_game_goes_on(self, world, ending):
        ann = world.connect("2048")
        win(ann)
        play_on(ann)
        {"undo": lambda: ann.press(UNDO), "new": lambda: ann.say("new")}.get(
            ending, lambda: ann.finish(*MOVES)
        )()
        assert [(each.won, each.ranked) for each in world.history()] == [(True, True)]

    @pytest.mark.usefixtures("_soon_won")
    @pytest.mark.parametrize("winner", ["ann", "phone"])
    def test_a_won_game_that_is_given_up_in_a_clash_enters_as_it_stood(self, world, winner):
        peers = {name: world.connect("2048", name) for name in ("ann", "phone")}
        for peer in peers.values():
            peer.press(*MOVES)
        win(peers[winner])
        score = play_on(peers[winner])
        pair(world)
        (waiting,) = world.ask(lambda reader: reader.player_data.clashes("ann"))
        world.hall.accounts.settle_clash(
            "ann", waiting.match, winner == "ann", lambda each: world.hall.roster.find(each, "?")
        )
        (entry,), (played,) = world.leaderboard("2048"), world.history()
        assert (entry.score, played.score, played.won) == (score, score, True)
        assert world.verified(entry.replay).score == score


class TestWhoseReplayItIs:
    def test_a_round_stays_until_every_player_has_newer_ones(self, tmp_path):
        with World(tmp_path, store=StoreLimits(spare_replays_each=2)) as world:
            peers, replay = finish_round(world, "ann", "bob")
            is_kept = []
            for peer in peers:
                peer.say("leave")
                for _ in range(2):
                    peer.say("new", seed="practice")
                    peer.finish(SPACE)
                is_kept.append(bool(world.hall.library.replay(replay)))
            assert is_kept == [True, False]

    def test_a_sweep_spares_the_newest_of_every_player_in_it(self, tmp_path):
        with World(
            tmp_path, store=StoreLimits(safe_replays_each=1, other_spare_replays=0)
        ) as world:
            (ann, _), replay = finish_round(world, "ann", "bob")
            ann.say("leave")
            ann.say("new", seed="practice")
            ann.finish(SPACE)
            world.restart()
            assert world.hall.library.replay(replay)

    def test_each_who_posted_a_file_keeps_their_own(self, world):
        (replay,) = {world.upload(FILE, name) for name in ("ann", "bob")}
        world.hall.accounts.erase("bob")
        assert world.hall.library.replay(replay)
        world.hall.accounts.erase("ann")
        assert (world.count("replays"), world.count("matches")) == (0, 0)

    @pytest.mark.parametrize("first", ["ann", "bob"])
    def test_nothing_is_left_of_a_round_whose_players_have_both_erased(self, world, first):
        _, replay = finish_round(world, "ann", "bob")
        world.hall.accounts.erase(first)
        assert names_in(world, replay) == (["?", "Bob"] if first == "ann" else ["Ann", "?"])
        world.hall.accounts.erase("bob" if first == "ann" else "ann")
        assert not {"Ann", "Bob", "versus"} & set(
            everything_stored(world).replace('"', "'").split("'")
        )
        assert (world.count("replays"), world.count("matches")) == (0, 0)


class TestTheListOfPersonalData:
    def test_it_has_every_table_that_names_a_player(self, world):
        naming = world.sql(
            """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND (c.name LIKE '%player' OR c.name LIKE '%owner%')"""
        )
        assert {name for (name,) in naming} == {each.name for each in PLAYER_TABLES}

    def test_the_download_has_a_list_for_each(self, world):
        finish_round(world, "ann", "bob")
        data = json.loads(b"".join(export(world.hall.threaded_reader, "bob", {})))
        assert data.keys() >= {each.export_as for each in PLAYER_TABLES}
        assert [(each["place"], each["players"], each["won"]) for each in data["games"]] == [
            (2, 2, False)
        ]
        assert [each["mode"] for each in data["replays"]] == ["versus"]
