import pytest

from games import replay_file
from games.core.keys import DOWN, END, ENTER, LEFT, PAUSE, RIGHT, SPACE, UP
from games.core.names import told_apart
from tests.support.world import World, column, without

QUAD_WELL = {"board": ["#########."] * 4 + ["#........#"], "queue": "III", "gravity": False}


def test_a_round_starts_three_seconds_after_all_are_ready(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("ready")
    world.wait(60_000)
    assert (ann.room["phase"], ann.room["you"], bob.room["you"]) == ("waiting", 0, 1)
    bob.say("ready")
    world.wait(2999)
    assert (ann.room["phase"], ann.press(SPACE)["piece"]) == ("countdown", None)
    world.wait(1)
    assert ann.room["phase"] == "playing"
    assert without(ann.snapshot) == without(bob.snapshot)
    assert ann.snapshot["mode"] == "versus"


@pytest.mark.parametrize("change", [{"kind": "ready", "ready": False}, {"kind": "leave"}])
def test_a_countdown_stops_when_fewer_than_two_are_ready(world, change):
    ann, bob = world.gather("2048", start=False)
    ann.say("ready")
    bob.say("ready")
    bob.say(**change)
    world.wait(5000)
    assert ann.room["phase"] == "waiting"


def test_a_round_gives_places_a_tally_a_replay_and_a_rematch(world):
    ann, bob = world.gather("tetris")
    bob.finish(SPACE)
    world.wait(100)
    assert (ann.room["phase"], ann.snapshot["status"]) == ("finished", "won")
    assert (column(ann, "place"), column(ann, "wins")) == ([1, 2], [1, 0])
    replay = world.hall.library.replay(ann.room["replay"])
    assert replay_file.verify(replay_file.encode(replay).encode()).players[0].name == "Ann"
    seed = ann.snapshot["seed"]
    ann.say("ready")
    bob.say("ready")
    world.wait(3100)
    assert (ann.room["phase"], column(ann, "place")) == ("playing", [None, None])
    assert bob.finish(SPACE).get("seed") is None
    world.wait(100)
    assert column(ann, "wins") == [2, 0]
    assert ann.snapshot["seed"] != seed


def test_nobody_can_pause_restart_or_withdraw_by_key(world):
    ann, _ = world.gather("tetris")
    ann.say("pause")
    top = ann.press(PAUSE, ENTER, 0)["piece"]["cells"][0][0]
    assert ann.say("new")["mode"] == ann.say("open")["mode"] == "versus"
    assert [error["code"] for error in ann.all("error")] == ["in_room"] * 2
    world.wait(2000)
    assert ann.snapshot["piece"]["cells"][0][0] == top + 2


def test_solo_games_wait_untouched(world):
    ann = world.connect("tetris")
    ann.press(ENTER, SPACE)
    before = without(ann.press(PAUSE))
    ann.press(PAUSE)
    world.gather("tetris")[0].finish(SPACE)
    world.wait(10_000)
    ann.say("leave")
    assert without(ann.snapshot) == before
    assert len(ann.all("left")) == 1


def test_the_host_can_halve_an_attack(world):
    ann, bob = world.gather("tetris", start=False, **QUAD_WELL)
    assert bob.say("handicap", id=1, attack=0)["code"] == "not_host"
    assert ann.say("handicap", id=3, attack=50)["code"] == "no_member"
    ann.say("handicap", id=2, attack=50)
    ann.say("ready")
    bob.say("ready")
    world.wait(3000)
    bob.press(UP, END, SPACE)
    assert ann.snapshot["garbage"] == 2
    assert ann.say("handicap", id=2, attack=100)["code"] == "in_round"


def test_a_latecomer_watches_and_plays_the_next_round(world):
    ann, bob = world.gather("2048")
    cy = world.connect("2048", "cy")
    cy.say("join", room=ann.room["code"].lower())
    cy.say("ready")
    assert (cy.room["you"], column(cy, "in_round")) == (2, [True, True, False])
    assert cy.press(LEFT, UP)["status"] == "ready"
    world.wait(180_000)
    ann.say("ready")
    bob.say("ready")
    world.wait(3100)
    assert cy.press(LEFT, UP, RIGHT)["moves"] > 0


def test_an_idle_player_is_left_out_after_a_wait(world):
    ann, bob, cy = world.gather("2048", ("ann", "bob", "cy"), start=False)
    bob.say("ready")
    cy.say("ready")
    world.wait(29_900)
    assert ann.room["phase"] == "waiting"
    world.wait(3200)
    assert (ann.room["phase"], column(ann, "in_round")) == ("playing", [False, True, True])


def test_idle_players_end_a_round_without_gravity_and_then_the_room(world):
    ann, _ = world.gather("tetris", **QUAD_WELL)
    world.wait(4 * 60_000 + 100)
    assert ann.room["phase"] == "finished"
    assert ann.snapshot["withdrawn"] == "idle"
    world.wait(30 * 60_000)
    assert (world.hall.directory.rooms, ann.snapshot["mode"]) == ({}, "classic")
    assert ann.all("left")[0]["reason"] == "idle"


def test_keys_keep_a_player_from_being_idle(world):
    ann, _ = world.gather("tetris", **QUAD_WELL)
    world.wait(3 * 60_000)
    ann.press(LEFT)
    world.wait(3 * 60_000)
    assert column(ann, "place") == [1, 2]


def test_the_host_role_passes_on_and_an_empty_room_goes(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("leave")
    assert bob.say("handicap", id=2, attack=50)["type"] != "error"
    bob.hang_up()
    world.wait(10 * 60_000)
    world.hall.save()
    assert (world.hall.directory.rooms, world.count("rooms")) == ({}, 0)


def test_a_reload_gets_the_same_seat_board_and_queue_while_the_game_runs_on(world):
    ann, bob = world.gather("tetris")
    before = bob.press(SPACE)
    bob.hang_up()
    world.wait(10_000)
    assert column(ann, "away") == [False, True]
    bob = world.connect("tetris", "bob")
    assert (bob.room["you"], bob.snapshot["next"]) == (1, before["next"])
    assert bob.snapshot["board"] == before["board"]
    assert bob.snapshot["piece"]["cells"][0][0] == before["piece"]["cells"][0][0] + 10


def test_a_player_away_for_30_seconds_is_out(world):
    ann, bob = world.gather("2048")
    bob.hang_up()
    world.wait(29_999)
    assert ann.room["phase"] == "playing"
    world.wait(100)
    assert (ann.room["phase"], column(ann, "place")) == ("finished", [1, 2])
    assert world.connect("2048", "bob").snapshot["withdrawn"] == "away"


def test_a_guest_who_hangs_up_is_out_at_once(world):
    ann, guest = world.connect("2048"), world.connect("2048", "guest", guest=True)
    ann.say("host")
    guest.say("join", room=ann.room["code"])
    guest.hang_up()
    world.wait(100)
    assert len(ann.room["players"]) == 1


@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_a_round_survives_a_restart(world, game):
    ann, _ = world.gather(game)
    world.wait(2000)
    before = without(ann.press(LEFT, DOWN, SPACE, RIGHT))
    world.restart()
    world.wait(2000)
    ann = world.connect(game)
    world.wait(2000)
    world.connect(game, "bob")
    world.wait(2900)
    assert (ann.room["phase"], without(ann.press(LEFT, UP))) == ("countdown", before)
    world.wait(200)
    assert ann.room["phase"] == "playing"
    assert ann.press(UP, LEFT, SPACE)["board"] != before["board"]


def test_watching_belongs_to_the_socket(world):
    ann, _ = world.gather("tetris")
    screen = world.connect("tetris")
    screen.say("watch", room=ann.room["code"])
    screen.press(SPACE)
    assert ann.press(SPACE)["pieces"] == 1
    world.wait(100)
    assert (screen.room["you"], ann.room["you"]) == (None, 0)
    assert screen.room["players"][0]["board"] == ann.snapshot["board"]
    assert "next" not in screen.room["players"][0]


def test_a_stalled_reader_delays_nobody_and_room_messages_are_paced(world):
    ann, bob = world.gather("tetris")
    bob.congested = True
    rooms, heard = len(ann.all("room")), len(bob.inbox)
    for turn in range(200):
        ann.press((LEFT, RIGHT)[turn % 2])
        world.wait(5)
    assert 15 <= len(ann.all("room")) - rooms <= 20
    bob.congested = False
    bob.session.outbox.flush()
    assert len(bob.inbox) - heard <= 2


def test_limits_and_wrong_codes(world):
    players = world.gather("tetris", [f"p{number}" for number in range(48)], start=False)
    code = players[0].room["code"]
    assert world.connect("tetris", "late").say("join", room=code)["code"] == "room_full"
    watchers = [world.connect("tetris", f"w{n}").say("watch", room=code) for n in range(101)]
    assert [answer["type"] for answer in watchers] == ["room"] * 100 + ["error"]
    assert watchers[-1]["code"] == "room_full"
    refusal = world.connect("2048").say("join", room=code)
    assert (refusal["code"], refusal["game"]) == ("wrong_game", "tetris")


def test_names_may_be_any_text_and_are_told_apart(world):
    ann, bob = world.gather("2048", start=False)
    for peer in (ann, bob):
        peer.say("name", name=" 小明  👨‍👩‍👧 <b> ")
    assert column(bob, "name") == ["小明 👨‍👩‍👧 <b>", "小明 👨‍👩‍👧 <b> (2)"]
    assert told_apart(["Al", "al", "Al (2)", "A\u200bl"]) == [
        "Al",
        "al (2)",
        "Al (2) (2)",
        "A\u200bl (3)",
    ]


def test_rooms_that_come_and_go_leave_no_alarms_behind(world):
    ann = world.connect("2048")
    for _ in range(900):
        ann.say("host")
    world.wait(100)
    assert len(world.hall.alarms._heap) < 100


def test_one_player_cannot_use_up_a_rounds_keys(tmp_path):
    with World(tmp_path, inputs_per_game=20) as world:
        ann, bob = world.gather("tetris", **QUAD_WELL)
        ann.press(*[LEFT, RIGHT] * 10)
        assert (len(ann.all("error")), bob.press(SPACE)["pieces"]) == (10, 1)
        ann.say("leave")
        world.wait(100)
        assert bob.snapshot["status"] == "won"


def test_a_stored_round_is_loaded_after_the_start_or_when_someone_needs_it(world):
    boards = {game: world.gather(game)[0].press(LEFT, DOWN, SPACE) for game in ("2048", "tetris")}
    code = world.connect("2048").room["code"]
    world.restart(settle=False)
    assert world.hall.directory.rooms == {}
    assert world.connect("2048", "cy").say("watch", room=code)["phase"] == "countdown"
    assert world.connect("tetris").snapshot["board"] == boards["tetris"]["board"]


class TestAFullServer:
    @pytest.fixture
    def world(self, tmp_path):
        with World(tmp_path, rooms=4) as made:
            yield made

    def host(self, world, name, address, with_friend=False):
        peer = world.connect("2048", name, address=address)
        peer.say("host")
        if with_friend and not peer.all("error"):
            world.connect("2048", f"{name}'s friend").say("join", room=peer.room["code"])
        return peer

    @pytest.mark.parametrize("address", ["flood", "shared"])
    def test_a_flood_of_rooms_takes_nobodys_room_and_keeps_nobody_out(self, world, address):
        before = self.host(world, "ann", "shared")
        for number in range(10):
            self.host(world, f"made up {number}", address)
        after = self.host(world, "bob", "shared")
        rooms = world.hall.directory.rooms
        assert len(rooms) == 4
        assert {before.room["code"], after.room["code"]} <= set(rooms)

    def test_rooms_in_use_make_way_only_for_another_address(self, world):
        ann = self.host(world, "ann", "home")
        flood = [self.host(world, f"made up {n}", "flood", with_friend=True) for n in range(4)]
        assert flood[3].all("error")[0]["code"] == "server_full"
        assert self.host(world, "bob", "elsewhere").room["players"][0]["name"] == "Bob"
        assert (len(ann.all("left")), len(flood[2].all("left"))) == (0, 1)
