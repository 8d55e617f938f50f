"""Chance that is the same in every run of a test."""

import os
import random
from collections import Counter

from games.store import database

_drawn = Counter()


def running_test():
    return os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" (")[0]


def next_seed(purpose):
    """It depends on the running test, and on how many of its kind that test has had."""
    test = running_test()
    _drawn[test, purpose] += 1
    return f"{test} {purpose} {_drawn[test, purpose]}"


def token_from(chance):
    return chance.randbytes(16).hex()


def new_token():
    return token_from(random.Random(next_seed("token")))


def give_secret(folder, secret):
    """First deals and dailies come of it. A database that exists keeps its own."""
    if not (folder / database.DATABASE_NAME).exists():
        folder.mkdir(parents=True, exist_ok=True)
        database.prepare(folder)
        with database.existing(folder) as db:
            db.execute("UPDATE server SET secret = ?", (secret,))


class SeededByFile(random.Random):
    """For a server in another process, which several tests use one after another."""

    def __init__(self, file, purpose):
        super().__init__()
        self._file, self._purpose, self._seed = file, purpose, None

    def _follow_file(self):
        if (seed := self._file.read_text("utf-8")) != self._seed:
            self._seed = seed
            self.seed(f"{seed} {self._purpose}")

    def random(self):
        self._follow_file()
        return super().random()

    def getrandbits(self, count):
        self._follow_file()
        return super().getrandbits(count)
