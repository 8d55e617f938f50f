"""Bots in a match, by the real rules, on a clock that jumps from one key to the next."""

from pathlib import Path

import msgspec

import games
from games.core.autopilot import Autopilot


def read_data(name):
    return (Path(games.__file__).parent / name).read_bytes()


def as_sent(engine, observation):
    """A sight as a worker would get it."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(observation), type=engine.observation_type)


def play_out(match, engine, planner, levels, luck=0, until=lambda: False, late_ms=lambda: 0):
    """Play until the match ends or `until` says so. `late_ms` delays each key, as a server may."""
    pilots = [
        Autopilot(engine.observer, game, level, luck * 100 + seat)
        for seat, (game, level) in enumerate(zip(match.games, levels, strict=True))
    ]
    while not (match.finished or until()):
        playing = [pilot for pilot in pilots if pilot.game.status == "playing"]
        if not playing and match.wake_at is None:
            break
        for pilot in playing:
            if pilot.due_at is None:
                question = pilot.ask(match.now)
                steps = planner.plan(as_sent(engine, question.observation), question.params)
                pilot.follow(question, steps, match.now)
        first = min(playing, key=lambda pilot: pilot.due_at, default=None)
        match.advance(first.due_at + late_ms() if first else match.wake_at)
        if first and first.game.status == "playing" and (key := first.take_key()) is not None:
            match.press(pilots.index(first), key)
    return pilots
