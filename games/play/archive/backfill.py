"""History that an upgrade made from replays lacks what only playing them through can tell."""

import sqlite3
from contextlib import suppress

from games import catalog
from games.core.performance import performance_of
from games.core.recording import LogError, play_through
from games.core.setup import SetupError
from games.play.runtime.services import Services
from games.play.runtime.slots import AbandonedError, Requester
from games.store.records import Batch, Played
from games.store.sql import UnreadableError

ROWS_PER_BATCH = 50


def fill_in_history(services: Services, requester: Requester) -> bool:
    """Says whether it is done. Until then no replay should be cleared out."""
    with suppress(AbandonedError, sqlite3.Error):
        while rows := services.reader.history.incomplete(ROWS_PER_BATCH):
            details = [
                (each.player, each.number, *_details(services, each, requester)) for each in rows
            ]
            services.saver.write_apart(Batch(history_details=details))
        return True
    return False


def _details(
    services: Services, played: Played, requester: Requester
) -> tuple[bool, int, int, int | None]:
    with suppress(UnreadableError, SetupError, LogError):
        if played.replay and (replay := services.reader.replay(played.replay)):
            match = catalog.start(replay.setup)
            with services.long_work.job(requester) as checkpoint:
                checkpoint()
                play_through(match, replay.inputs, replay.ms, checkpoint)
            result = performance_of(match, played.seat)
            return match.ranked, result.ms, result.turns, result.progress
    return played.ranked, played.ms, 0, None
