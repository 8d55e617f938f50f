"""One person on several devices. In these tests a device's id is its first player's name."""

import sqlite3

import pytest

from games.catalog import TITLES
from games.core.keys import ARROWS, ENTER, SPACE
from games.play.players.pairing_codes import CODE_LENGTH, CODE_SIGNS
from games.play.protocol.refusal import Refusal
from games.play.runtime.saver import NotSavedError
from games.store.records import Controls
from tests.support.pairing import claim, code_from, pair
from tests.support.world import column

MOVES = sorted(ARROWS)
MARATHON = TITLES["tetris"].variant("marathon")
TABLES = ["players", "saves", "clashes", "history", "attempts", "scores", "replays", "matches"]


def refusal(action):
    with pytest.raises(Refusal) as caught:
        action()
    return caught.value.code


def test_both_play_one_game_also_after_a_restart(world):
    board = world.connect("2048").press(*MOVES)["board"]
    stale = world.connect("2048", "phone")
    pair(world)
    assert stale.closed_with == 1012
    world.restart()
    ann, phone = world.connect("2048"), world.connect("2048", "phone")
    assert phone.snapshot["board"] == board
    assert phone.press(*MOVES)["board"] == ann.snapshot["board"] != board


def test_a_device_that_comes_back_in_mid_merge_waits_and_a_stranger_does_not(world):
    class WaitedError(Exception):
        pass

    def wait():
        raise WaitedError

    def come_back():
        world.on_sleep = wait
        for device in ("ann", "phone"):
            with pytest.raises(WaitedError):
                world.connect("2048", device)
        served.append(world.connect("2048", "bob").snapshot)

    code, served = code_from(world), []
    world.on_offload = come_back
    claim(world, code)
    assert served


def test_bests_history_and_entries_are_merged_with_what_was_not_saved_yet(world):
    finals = []
    for name, mode, pieces in [
        ("ann", "marathon", 0),
        ("phone", "marathon", 20),
        ("ann", "ultra", 20),
        ("phone", "ultra", 0),
    ]:
        world.wait(1000)
        peer = world.connect("tetris", name)
        peer.say("new", mode=mode)
        peer.stack(pieces)
        finals.append(peer.finish(SPACE))
    peer.say("name", name="Chosen")
    world.player("ann").choose_controls(Controls(delay=90, bindings={"2048": {"left": ["KeyQ"]}}))
    world.player("phone").choose_controls(Controls(delay=200, repeat=0))
    pair(world)
    assert [each.replay for each in world.history()] == [e["replay"] for e in reversed(finals)]
    for final in finals[1:3]:
        entries = world.leaderboard("tetris", final["mode"])
        assert [(e.player, e.name, e.score) for e in entries] == [("ann", "Chosen", final["score"])]
        assert world.connect("tetris").say("open", mode=final["mode"])["best"] == final["score"]
    assert world.player("phone").profile.controls == Controls(
        delay=90, repeat=0, bindings={"2048": {"left": ["KeyQ"]}}
    )
    assert world.sql("SELECT id FROM players") == [("ann",)]


@pytest.mark.parametrize("is_kept", [True, False])
def test_a_clash_of_saved_games_waits_for_the_players_choice(world, is_kept):
    boards = {}
    for name in ("ann", "phone"):
        peer = world.connect("2048", name)
        boards[name] = peer.press(*MOVES * 2)["board"]
    peer.say("open", size=5)
    only_there = peer.press(*MOVES)["board"]
    pair(world)
    world.restart()
    (waiting,) = world.ask(lambda reader: reader.player_data.clashes("ann"))
    ann = world.connect("2048")
    assert [ann.say("open", size=each)["board"] for each in (5, 4)] == [only_there, boards["ann"]]
    accounts = world.hall.accounts
    assert not accounts.settle_clash(
        "stranger", waiting.match, is_kept, lambda each: world.hall.roster.find(each, "?")
    )
    assert accounts.settle_clash(
        "phone", waiting.match, is_kept, lambda each: world.hall.roster.find(each, "?")
    )
    assert not accounts.settle_clash(
        "ann", waiting.match, not is_kept, lambda each: world.hall.roster.find(each, "?")
    )
    assert world.connect("2048").snapshot["board"] == boards["phone" if is_kept else "ann"]
    assert world.count("matches") == 2


@pytest.mark.parametrize("finished", ["ann", "phone"])
def test_a_finished_game_is_no_clash(world, finished):
    for name in ("ann", "phone"):
        peer = world.connect("2048", name)
        peer.say("new", size=3)
        if name == finished:
            peer.finish(*MOVES)
        else:
            board = peer.press(*MOVES)["board"]
    pair(world)
    assert (world.connect("2048").snapshot["board"], world.count("clashes")) == (board, 0)


def test_of_two_attempts_at_a_daily_the_first_counts(world):
    scores = []
    for name, pieces in (("phone", 1), ("ann", 9)):
        peer = world.connect("tetris", name)
        peer.say("new", mode="daily")
        scores.append(peer.stack(pieces)["score"])
    pair(world)
    ann = world.connect("tetris")
    ann.press(ENTER)
    assert (ann.snapshot["score"], ann.snapshot["ranked"]) == (scores[0], True)
    world.hall.save()
    assert [(e.player, e.score) for e in world.leaderboard("tetris", "daily")] == [
        ("ann", scores[0])
    ]


def test_a_later_attempt_that_is_still_open_goes_on_as_practice(world):
    ann, phone = world.connect("tetris"), world.connect("tetris", "phone")
    ann.say("new", mode="daily")
    first = ann.finish(SPACE)["score"]
    world.wait(1000)
    phone.say("new", mode="daily")
    phone.press(SPACE)
    pair(world)
    phone = world.connect("tetris", "phone")
    assert (phone.say("open", mode="daily")["pieces"], phone.snapshot["ranked"]) == (1, False)
    assert [each.score for each in world.leaderboard("tetris", "daily")] == [first]


def test_a_save_from_before_the_upgrade_is_never_dropped_on_a_guess(world):
    for name in ("ann", "phone"):
        world.connect("2048", name).press(*MOVES)
    world.restart()
    world.sql("UPDATE saves SET is_open = 0, score = NULL")
    pair(world)
    assert world.count("clashes") == 1


def test_a_seat_in_a_round_goes_with_the_player(world):
    phone, bob = world.gather("tetris", ("phone", "bob"))
    board = phone.press(SPACE)["board"]
    pair(world)
    assert world.connect("tetris", "phone").snapshot["board"] == board
    bob.finish(SPACE)
    world.wait(100)
    assert (column(bob, "place"), [each.place for each in world.history()]) == ([1, 2], [1])


def test_two_seats_in_one_room_become_one(world):
    *_, bob = world.gather("tetris", ("ann", "phone", "bob"))
    pair(world)
    world.wait(100)
    assert column(bob, "left") == [False, True, False]


def test_pairing_does_not_lift_a_hosts_removal(world):
    bob, ann, phone = world.gather("tetris", ("bob", "ann", "phone"), start=False)
    phone.say("leave")
    bob.say("remove", id=2)
    pair(world, "ann", with_="phone")
    assert world.connect("tetris", "phone").say("join", room=ann.room["code"])["code"] == "removed"


def test_a_code_works_once_for_ten_minutes_however_it_is_typed(world):
    first, second = code_from(world), code_from(world)
    world.wait(599_000)
    claim(world, first, "ann")  # her own device uses nothing up
    claim(world, f"{first[:4]} - {first[4:]}".lower())
    assert refusal(lambda: claim(world, first, "tablet")) == "no_code"
    world.wait(1000)
    assert refusal(lambda: claim(world, second, "tablet")) == "no_code"
    assert list(map(world.hall.accounts.player_of, ["phone", "tablet"])) == ["ann", "tablet"]


@pytest.mark.slow
def test_guessing_is_too_slow_from_any_number_of_addresses(world):
    code, guesses = code_from(world), 0
    for turn in range(60_000):
        world.wait(10)
        for address in (f"a{turn}", f"b{turn}"):
            guesses += refusal(lambda a=address: claim(world, "X", address=a)) == "no_code"
        if turn == 30_000:
            assert refusal(lambda: claim(world, code)) == "too_fast"
    assert guesses / len(CODE_SIGNS) ** CODE_LENGTH < 2e-7


def test_one_guesser_does_not_lock_out_the_others(world):
    answers = {refusal(lambda: claim(world, "X", address="guesser")) for _ in range(5000)}
    pair(world)
    assert (answers, world.hall.accounts.player_of("phone")) == ({"no_code", "too_fast"}, "ann")


def test_a_merge_that_cannot_be_written_changes_nothing_and_can_be_tried_again(world, monkeypatch):
    peer = world.connect("tetris", "phone")
    peer.say("new", mode="marathon")
    best, code = peer.finish(SPACE)["best"], code_from(world)
    with monkeypatch.context() as patch:

        def fail(*_):
            raise sqlite3.OperationalError("disk full")

        patch.setattr("games.store.writer.merge_players", fail)
        with pytest.raises(NotSavedError):
            claim(world, code)
    assert [world.player(each).best(MARATHON) for each in ("ann", "phone")] == [0, best]
    claim(world, code)
    assert world.player("ann").best(MARATHON) == best


@pytest.mark.parametrize(("stays", "goes"), [("ann", "phone"), ("phone", "ann")])
def test_either_device_can_sign_the_other_out_for_good(world, stays, goes):
    board = world.connect("2048").press(*MOVES)["board"]
    pair(world)
    open_there, accounts = world.connect("2048", goes), world.hall.accounts
    assert not accounts.sign_out("stranger", goes)
    assert not accounts.sign_out(stays, stays)
    assert accounts.sign_out(stays, goes)
    assert (open_there.closed_with, accounts.sign_out(goes, stays)) == (1012, False)
    accounts.erase(goes)
    world.restart()
    assert world.connect("2048", stays).snapshot["board"] == board
    assert world.connect("2048", goes).snapshot["moves"] == 0


def test_a_player_has_twenty_devices_at_most(world):
    for number in range(19):
        pair(world, f"device {number}")
    assert refusal(lambda: pair(world, "one more")) == "too_many_devices"
    assert (world.count("devices"), world.player("one more").id) == (20, "one more")


def test_a_third_device_brings_its_own_second_one_along(world):
    pair(world, "tablet", with_="phone")
    pair(world, "tablet")
    assert set(map(world.hall.accounts.player_of, ["ann", "phone", "tablet"])) == {"ann"}


def test_an_old_cookie_on_another_device_does_not_undo_a_reset(world):
    pair(world)
    world.player("phone").remember_cookie("phone", MARATHON, 900)
    world.hall.reset_best(world.player("ann"), MARATHON, "ann")
    world.restart()
    bests = []
    for cookie in (900, 900, 0, 700):  # it is told, gives the old one up, and is believed again
        world.player("phone").remember_cookie("phone", MARATHON, cookie)
        bests.append(world.player("ann").best(MARATHON))
    assert bests == [0, 0, 0, 700]


def test_erasing_leaves_nothing_of_the_player_and_all_of_the_others(world):
    def play(name):
        for game in ("2048", "tetris"):
            peer = world.connect(game, name)
            peer.say("new", **{"size": 3} if game == "2048" else {"mode": "daily"})
            peer.finish(*MOVES, SPACE)
            peer.say("new", mode="classic")
            peer.press(*MOVES, SPACE)

    play("bob")
    world.hall.save()
    before = [world.count(each) for each in TABLES]
    play("ann")
    play("phone")
    pair(world)
    playing = world.connect("tetris", "phone")
    playing.press(ENTER, SPACE)
    world.hall.accounts.erase("ann")
    world.wait(5000)
    world.restart()
    # The other device is a new player, who has nothing but the news of it.
    phone = world.player("phone")
    assert (phone.name, phone.profile.bests, phone.profile.notice) == ("Phone", {}, "erased")
    assert world.sql("SELECT id, player, label FROM devices") == [("phone", phone.id, "")]
    world.sql("DELETE FROM players WHERE id = ?", phone.id)
    assert [world.count(each) for each in TABLES] == before


def test_an_erasure_that_is_refused_costs_no_seat(world, monkeypatch):
    ann, bob = world.gather("tetris")
    board = ann.press(SPACE)["board"]

    def fail(*_):
        raise sqlite3.OperationalError("disk full")

    monkeypatch.setattr(world.hall.saver, "write_apart", fail)
    with pytest.raises(NotSavedError):
        world.hall.accounts.erase("ann")
    assert world.connect("tetris").snapshot["board"] == board
    world.wait(100)
    assert (column(bob, "left"), bob.room["phase"]) == ([False, False], "playing")


def test_one_players_slow_erasure_holds_up_nobody_elses_pairing(world):
    world.connect("2048", "bob").press(*MOVES)
    paired = []

    def meanwhile():
        world.on_sleep = lambda: None
        pair(world)
        paired.append(world.player("phone").id)

    world.on_sleep = meanwhile
    world.hall.accounts.erase("bob")
    assert paired == ["ann"]


def test_the_first_deal_after_an_erasure_is_a_new_one(world):
    seeds = []
    for _ in range(2):
        ann = world.connect("2048")
        ann.say("open", size=3)
        seeds.append(ann.finish(*MOVES)["seed"])
        world.hall.accounts.erase("ann")
    assert seeds[0] != seeds[1]


def test_a_code_that_was_shown_before_an_erasure_is_void(world):
    code = code_from(world)
    world.hall.accounts.erase("ann")
    assert refusal(lambda: claim(world, code)) == "no_code"


@pytest.mark.parametrize("reason", ["signed_out", "erased"])
def test_a_device_that_loses_its_player_is_told_and_keeps_no_best(world, reason):
    pair(world)
    accounts = world.hall.accounts
    accounts.erase("ann") if reason == "erased" else accounts.sign_out("ann", "phone")
    world.restart()
    world.player("phone").remember_cookie("phone", MARATHON, 900)
    phone = world.connect("tetris", "phone")
    assert phone.inbox[-1] == {"type": "signed_out", "reason": reason}
    assert phone.say("open", mode="marathon")["best"] == 0


def test_an_erased_player_leaves_their_room_and_its_rounds_stay_for_the_others(world):
    ann, bob = world.gather("tetris")
    ann.finish(SPACE)
    world.hall.accounts.erase("ann")
    world.wait(100)
    assert column(bob, "left") == [True, False]
    assert world.verified(world.history("bob")[0].replay).players[1].place == 1


def test_a_round_that_ends_after_an_erasure_is_not_the_new_players(world):
    _, bob, _ = world.gather("tetris", ("ann", "bob", "cy"))
    world.hall.accounts.erase("ann")
    world.connect("2048").press(*MOVES)
    bob.finish(SPACE)
    world.wait(100)
    assert (world.history(), len(world.history("bob"))) == ([], 1)
