"""The sizes and waits of live play, as one value, so that a test can hand in its own."""

from dataclasses import dataclass, field

from games.store.retention import Retention


@dataclass(frozen=True)
class Limits:
    inputs_per_game: int = 500_000  # shared evenly between the players of a round
    long_jobs: int = 3
    rooms: int = 500
    retention: Retention = field(default_factory=Retention)
