"""The sizes and waits of live play, as one value, so that a test can hand in its own."""

import os
from dataclasses import dataclass, field

from games.store.limits import StoreLimits

_MINUTE_MS = 60_000


@dataclass(frozen=True)
class Limits:
    """The sizes and waits of live play."""

    heartbeat_ms: int = 3000  # a client that pings, and then is silent this long, is cut off
    inputs_per_game: int = 500_000  # shared evenly between the players of a round
    long_jobs: int = 3

    rooms: int = 500
    watchers: int = 100
    countdown_ms: int = 3000
    patience_ms: int = 30_000  # once two are ready, before the countdown begins without the rest
    results_ms: int = 6000  # before a mix moves on to its next format
    reunion_ms: int = 10_000  # after a restart, for the players of a round to come back
    grace_ms: int = 30_000  # away, before the round and the other members stop waiting
    absence_ms: int = 10 * _MINUTE_MS  # away, before the room does
    idle_in_round_ms: int = 4 * _MINUTE_MS  # only a round without gravity can last this long
    idle_in_room_ms: int = 30 * _MINUTE_MS

    workers: int = min(max((os.cpu_count() or 1) - 1, 2), 4)  # two, so that one may hang
    job_ms: int = 3000  # of a worker's own CPU time, or of standing still, before it is hung
    bots: int = 60
    waiting_hints: int = 32
    waiting_hints_each: int = 4
    reviews: int = 8  # under way at once
    reviews_each: int = 3
    review_keys: int = 30_000
    fork_inputs: int = 20_000  # a longer game is carried on from its board alone
    uploads: int = 4  # being read or checked at once
    uploads_each: int = 2
    upload_bytes: int = 1024 * 1024

    open_duels: int = 10  # that a player has asked for, and as many that they are asked to

    code_ms: int = 10 * _MINUTE_MS  # for pairing a device
    codes_each: int = 5
    codes: int = 10_000

    store: StoreLimits = field(default_factory=StoreLimits)
