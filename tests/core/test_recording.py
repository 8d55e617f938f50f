import random

import pytest

from games import catalog
from games.core.playback import Playback
from games.core.recording import LogError, Recorder, play_through
from games.core.rng import Stream
from games.replay_file import verify
from games.twenty48.setup import Twenty48Setup
from tests.support.matches import TESTS, start

SETUP = Twenty48Setup("2048/classic@1", "long", size=8)


@pytest.fixture(scope="module")
def long_game():
    match, recorder, chance = catalog.start(SETUP), Recorder(), random.Random(1)
    boards = {}
    while recorder.length < 7000:
        key = chance.choice([37, 38, 39, 40, 40, 85])
        match.advance(match.now + 10)
        if match.press(0, key):
            recorder.add(match.now, 0, key)
        boards[match.now] = match.games[0].view().board
    return recorder.take(), boards


def test_a_stream_never_changes():
    assert Stream("seed", "pieces").shuffled("IJLOSTZ") == list("TISLJOZ")


def seek(playback, **where):
    playback.seek(where.pop("checkpoint", lambda: None), **where)
    return playback.match.games[0].view().board


def test_seeking_anywhere_shows_what_was_played(long_game):
    log, boards = long_game
    playback = Playback(catalog.start(SETUP), log, max(boards))
    for ms in [*random.Random(2).sample(sorted(boards), 25), max(boards), 10]:
        assert seek(playback, ms=ms) == boards[ms]
    for inputs in (4000, 2001, 2000, 1999, 1, 4001):
        assert seek(playback, inputs=inputs) == boards[sum(log[: 3 * inputs : 3])]
        assert playback.moment.inputs == inputs


def test_seeking_back_does_not_start_from_the_beginning(long_game):
    log, boards = long_game
    checkpoints = []
    playback = Playback(catalog.start(SETUP), log, max(boards))
    seek(playback, checkpoint=lambda: checkpoints.append(1))
    whole = len(checkpoints)
    seek(playback, ms=max(boards) - 100, checkpoint=lambda: checkpoints.append(1))
    assert whole > 100
    assert len(checkpoints) - whole < whole / 3


@pytest.mark.parametrize("name", ["2048-classic", "2048-race", "tetris-sprint", "tetris-versus"])
def test_steps_go_through_every_turn_both_ways(name):
    replay = verify((TESTS / f"fixtures/replays-1/{name}.json").read_bytes())
    seat = len(replay.players) - 1
    playback = Playback(catalog.start(replay.setup), replay.inputs, replay.ms)
    playback.seek(lambda: None, inputs=len(replay.inputs) // 9)
    first = playback.match.games[seat].turns

    def walk(forward, steps):
        for _ in range(steps):
            playback.step(lambda: None, seat, forward)
            yield playback.match.games[seat].turns, playback.match.games[seat].view()

    there = list(walk(True, 12))
    assert [turn for turn, _ in there] == list(range(first + 1, first + 13))
    assert list(walk(False, 11)) == there[-2::-1]


def test_a_step_back_from_between_two_slides_takes_one_back(long_game):
    log, boards = long_game
    playback = Playback(catalog.start(SETUP), log[:30], 100)
    playback.seek(lambda: None, ms=sum(log[:9:3]) + 5)
    playback.step(lambda: None, 0, False)
    assert playback.match.games[0].view().board == boards[sum(log[:6:3])]


def test_a_piece_that_gravity_locks_is_a_step_too():
    playback = Playback(start("tetris/classic"), [0, 0, 13], 60_000)
    playback.seek(lambda: None, ms=0)
    for piece in (1, 2):
        playback.step(lambda: None, 0, True)
        assert (playback.match.games[0].turns, playback.moment.inputs) == (piece, 1)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ([0, 0], "incomplete"),
        ([-1, 0, 37], "impossible"),
        ([0, 1, 37], "impossible"),
        ([0, 0, 99], "not a possible move"),
        ([500, 0, 37], "after the end"),
    ],
)
def test_a_log_that_does_not_fit_is_refused(log, cause):
    with pytest.raises(LogError, match=cause):
        play_through(catalog.start(SETUP), log, 100, lambda: None)
