import random

import pytest

from games import catalog
from games.core.recording import LogError, Playback, Recorder, play_through
from games.core.rng import Stream
from games.twenty48.setup import Twenty48Setup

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


def test_seeking_anywhere_shows_what_was_played(long_game):
    log, boards = long_game
    playback = Playback(catalog.start(SETUP), log)
    for ms in [*random.Random(2).sample(sorted(boards), 25), max(boards), 10]:
        assert playback.seek(ms, lambda: None).games[0].view().board == boards[ms]


def test_seeking_back_does_not_start_from_the_beginning(long_game):
    log, boards = long_game
    breaths = []
    playback = Playback(catalog.start(SETUP), log)
    playback.seek(max(boards), lambda: breaths.append(1))
    whole = len(breaths)
    playback.seek(max(boards) - 100, lambda: breaths.append(1))
    assert whole > 100
    assert len(breaths) - whole < whole / 3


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
