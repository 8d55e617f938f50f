"""What live play needs from the world, and what the hall makes of it for everyone to share."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from games.play.runtime.clock import Alarms, Clock
from games.play.runtime.limits import Limits
from games.play.runtime.long_work import LongWork
from games.play.runtime.new_names import NewNames
from games.play.runtime.ratings import Ratings
from games.play.runtime.saver import Offload, Saver
from games.play.runtime.slots import Requester
from games.store.reader import Reader
from games.store.records import day_of
from games.workers.job_queue import JobQueue


@dataclass(frozen=True)
class Environment:
    """The clock, chance and waiting that play runs on. Tests hand in their own."""

    clock: Clock
    chance: Random
    new_token: Callable[[], str]  # for a session cookie
    offload: Offload
    let_others_run: Callable[[Requester], None]
    sleep_briefly: Callable[[], None]  # while waiting for a worker or another socket


@dataclass(frozen=True)
class Services:
    """What every part of live play shares."""

    clock: Clock
    chance: Random
    new_token: Callable[[], str]
    limits: Limits
    alarms: Alarms
    saver: Saver
    reader: Reader
    long_work: LongWork
    job_queue: JobQueue
    ratings: Ratings
    secret: str
    new_names: NewNames
    sealed: set[str]  # the players whose part of the database is being rewritten
    sleep_briefly: Callable[[], None]

    @property
    def today(self) -> str:
        return day_of(self.clock.wall())

    def secret_seed(self, subject: str) -> str:
        """The same for the same subject, so that it need not be stored; but nobody can guess it."""
        return hmac.digest(self.secret.encode(), subject.encode(), "sha256")[:8].hex()

    def fresh_seed(self) -> str:
        return self.chance.randbytes(10).hex()
