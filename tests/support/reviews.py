"""Matches that log their keys as a server does, and their reviews by the server's own code."""

import json
from types import SimpleNamespace

from games import catalog, replay_file
from games.core.keys import KEY_BITS, MARKS, TAPPED
from games.core.recording import Recorder
from games.play.learning.review import Review
from games.play.runtime.limits import Limits
from games.workers.job_queue import JobQueue
from games.workers.jobs import answer
from tests.support.matches import start

FAULTS = ("inaccuracy", "mistake", "blunder")


def recorded(rules, seed="test", **options):
    """A match with a `log`, in which a bare key is a tap."""
    match = start(rules, str(seed), **options)
    press, recorder, match.log = match.press, Recorder(), []
    marks_taps = catalog.rule_set(match.setup.rules).stats

    def logged(seat, key):
        key += TAPPED if marks_taps and key <= KEY_BITS and key not in MARKS else 0
        if not press(seat, key):
            return False
        recorder.add(match.now, seat, key)
        match.log += recorder.take()
        return True

    match.press = logged
    return match


def replay_of(match):
    players = replay_file.players_of(match, [f"P{seat}" for seat in range(len(match.games))])
    return replay_file.build(match.setup, players, match.now, match.log)


def review_record(match, seat=0):
    jobs = JobQueue(lambda: 0)
    clock, saver = (
        SimpleNamespace(now=lambda: 0, wall=lambda: 0),
        SimpleNamespace(mark=lambda thing: None),
    )
    services = SimpleNamespace(job_queue=jobs, clock=clock, saver=saver, limits=Limits())
    review = Review(services, "replay", replay_of(match), seat, "ann")
    review.carry_on()
    while taken := jobs.take():
        jobs.settle(taken[0], answer(taken[1]))
    return review.record


def review_of(match, seat=0):
    return json.loads(review_record(match, seat).text)


def faults_of(review, grades=FAULTS):
    return [move for move in review["moves"] if move["grade"] in grades]
