import json
import shutil

from games import replay_file
from games.catalog import TITLES
from games.core.keys import ARROWS, ENTER, LEFT, SPACE, UNDO
from games.play.archive import career
from games.play.archive.export import export
from games.store.database import DATABASE_NAME
from games.store.limits import StoreLimits
from games.store.records import Batch, Controls, Played
from tests.support.matches import TESTS
from tests.support.world import World

MOVES = sorted(ARROWS)
ALMOST = [[1024, 1024, 0, 0]] + [[0] * 4] * 3


def career_of(world, player="ann", plotted=None):
    return world.ask(lambda reader: career.career(reader, player, "2027-01-15", plotted))


def welcome(world, player="ann"):
    world.hall.flush_player(world.hall.roster.find(player, ""))
    return world.ask(lambda reader: career.welcome(reader, player, "2027-01-15"))


def test_every_finished_game_is_there_newest_first_also_without_a_record(world):
    ann, finals = world.connect("2048"), []
    for practice in ({}, {}, {"seed": "x"}):
        world.wait(1000)
        ann.say("new", size=3, **practice)
        finals.append(ann.finish(*MOVES) | {"at": int(world.clock.wall())})
    ann.say("new")
    ann.press(*MOVES)
    assert [(e.score, e.replay, e.ranked, e.turns, e.progress, e.at) for e in world.history()] == [
        (e["score"], e["replay"], e["ranked"], e["moves"], max(map(max, e["board"])), e["at"])
        for e in reversed(finals)
    ]


def test_a_game_that_goes_on_is_listed_once_and_an_undo_keeps_the_ranked_result(world):
    ann = world.connect("2048")
    ann.say("new", board=ALMOST)
    ann.press(LEFT)
    world.hall.save()
    ann.press(ENTER)
    final = ann.finish(*MOVES)
    assert [each.replay for each in world.history()] == [final["replay"]]
    ann.say("new", size=3)
    for _ in range(3):
        ann.finish(*MOVES)
        ann.press(UNDO)
    assert [each.ranked for each in world.history()] == [False, True, False]


def test_a_round_is_in_the_history_of_each_person_with_their_record_against_bots(world):
    ann, bob = world.gather("tetris", start=False)
    ann.say("bot", level=2)
    ann.say("bot", level=4)
    for each in (ann, bob):
        each.say("ready")
    world.wait(3100)
    bob.finish(SPACE)
    ann.say("leave")
    world.wait(3000)
    rows = [world.history(name)[0] for name in ("ann", "bob")]
    assert [(each.seat, each.seats, each.mode) for each in rows] == [
        (0, 4, "versus"),
        (1, 4, "versus"),
    ]
    assert (rows[0].replay, world.count("history")) == (bob.room["replay"], 2)

    ann.say("host")
    ann.say("bot", level=2)
    ann.say("ready")
    world.wait(3100)
    room = world.hall.directory.room_of("ann", "tetris")
    for _ in range(30):
        room.press(room.members.bots[0].player, SPACE)
    world.wait(100)
    records = career_of(world).against_bots["tetris"]
    assert [(e.level, e.wins, e.losses) for e in records if e.wins or e.losses] == [
        (2, 1, 1),
        (4, 0, 1),
    ]


def test_a_tie_with_a_bot_is_neither_a_win_nor_a_loss(world):
    world.workers_stall = True
    (ann,) = world.gather("2048", ["ann"], start=False)
    ann.say("bot", level=2)
    ann.say("ready")
    world.wait(3100 + 180_100)
    assert [line["place"] for line in ann.room["result"]["lines"]] == [1, 1]
    assert (len(world.history()), career_of(world).against_bots) == (1, {})


def test_a_guest_has_none(world):
    guest = world.connect("tetris", guest=True)
    guest.say("new", mode="marathon")
    guest.finish(SPACE)
    assert (world.history(), world.count("scores")) == ([], 2)


def test_history_outlives_its_replays_and_has_a_limit(tmp_path):
    with World(tmp_path, store=StoreLimits(history_each=5, spare_replays_each=2)) as world:
        ann, replays = world.connect("tetris"), []
        for number in range(9):
            ann.say("new", seed="practice")
            replays.append(ann.finish(SPACE)["replay"])
            if number % 3:
                world.hall.save()
        assert [each.replay for each in world.history()] == [*replays[:-3:-1], None, None, None]


def test_the_page_counts_tiles_only_of_ranked_games_on_the_usual_board(world):
    world.connect("2048").press(*MOVES)
    world.hall.save()
    games = [
        ("classic", 4, True, 256),
        ("classic", 4, True, 512),
        ("standard", 4, True, 4096),
        ("classic", 4, False, 2048),
        ("classic", 5, True, 2048),
        ("daily", 4, True, 2048),
    ]
    rows = [
        Played(
            "ann",
            0,
            1,
            "2048",
            mode,
            size,
            str(n),
            None,
            ranked,
            True,
            n,
            9,
            50,
            progress,
            0,
            1,
            None,
            0,
            0,
        )
        for n, (mode, size, ranked, progress) in enumerate(games)
    ]
    world.hall.saver.write_apart(Batch(history=rows))
    own = career_of(world, plotted=TITLES["2048"].variant())
    assert own.reached == [("2048", 3, {512: 2, 1024: 1, 2048: 1, 4096: 1, 8192: 0})]
    assert [figure for _, figure in own.results] == [0, 1]
    assert career_of(world).plotted == own.plotted
    assert career_of(world, plotted=TITLES["2048"].daily).results[0][1] == 50  # its moves


def test_the_hall_offers_the_open_games_as_they_stand_just_now(world):
    assert not welcome(world).has_played
    ann = world.connect("2048")
    ann.say("new", size=3)
    while not ann.press(*MOVES)["finished"]:
        world.wait(1000)
    ann.say("new", size=5)
    first = ann.press(*MOVES * 3)["score"]
    ann.say("new", size=6)
    world.wait(5000)
    ann.say("open", size=4)
    ann.press(*MOVES)
    world.hall.save()
    world.wait(5000)
    second = ann.press(*MOVES * 5)["score"]
    offered = [(each.variant.size, each.save.score) for each in welcome(world).to_continue]
    assert offered == [(4, second), (5, first)]
    assert [(each.variant.size, each.lines[0].name) for each in welcome(world).records] == [
        (3, "Ann")
    ]


def test_the_upgrade_fills_history_from_the_replays(tmp_path):
    fixture = TESTS / "fixtures/database-1.sqlite3"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    shutil.copy(fixture, tmp_path / DATABASE_NAME)
    with World(tmp_path, epoch=expected["made"]) as world:
        world.hall.sweep()
        players = [each for (each,) in world.sql("SELECT id FROM players")]
        rows = {each.replay: each for player in players for each in world.history(player)}
        assert len(rows) == world.count("replays") == 9
        for board, entries in expected["scores"].items():
            for _, score, ms, replay in entries:
                row = rows[replay]
                assert f"{row.title}/{row.mode}" == board
                assert (row.score, row.ms, row.ranked, row.turns > 0) == (score, ms, True, True)
                assert abs(row.at - expected["made"]) < 3600
        assert career_of(world, expected["players"]["solo"]).reached[0].games
        assert welcome(world, expected["players"]["solo"]).to_continue


def test_the_download_has_everything_and_its_replays_verify(world):
    ann, bob = world.connect("2048"), world.connect("2048", "bob")
    for each in (ann, bob):
        each.say("new", size=3)
        each.finish(*MOVES)
    final = ann.snapshot
    ann.say("new", size=5)
    moves = ann.press(*MOVES)["moves"]
    daily = world.connect("tetris")
    daily.say("new", mode="daily")
    world.hall.save()
    data = json.loads(
        b"".join(export(world.hall.threaded_reader, "ann", {"controls": Controls(delay=90)}))
    )
    assert [each["replay"] for each in data["games"]] == [final["replay"]]
    assert [replay_file.verify(json.dumps(e).encode()).score for e in data["replays"]] == [
        final["score"]
    ]
    assert 3 * moves in [len(each["log"]) for each in data["saved"]]
    assert (len(data["entries"]), len(data["dailies"]), data["controls"]["delay"]) == (2, 1, 90)
