"""What live play needs from the world. Tests hand in a clock of their own."""

from dataclasses import dataclass

from games.play.clock import Alarms, Clock
from games.play.limits import Limits
from games.play.long_work import LongWork
from games.play.saver import Saver
from games.store.reader import Reader


@dataclass(frozen=True)
class Services:
    clock: Clock
    alarms: Alarms
    saver: Saver
    reader: Reader
    long_work: LongWork
    limits: Limits
    secret: str
