"""What live play needs from the world. Tests hand in a clock of their own."""

from dataclasses import dataclass

from games.core.recording import Breathe
from games.play.clock import Alarms, Clock
from games.play.saver import Saver
from games.store.reader import Reader


@dataclass(frozen=True)
class Services:
    clock: Clock
    alarms: Alarms
    saver: Saver
    reader: Reader
    breathe: Breathe
    secret: str
