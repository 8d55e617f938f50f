"""The one way in which a game or a round ends: its replay, best and leaderboard entry."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.core.rule_set import Variant
from games.play.services import Services
from games.play.table import Table
from games.replay_file import results_of
from games.store.records import Entry, ReplayRecord

BURST_TURNS = 10  # a person can make this many at any pace


class Finisher(NamedTuple):
    player: str | None  # None for a bot
    name: str
    offer_best: Callable[[Variant, int, str], None] | None = None


def record_result(services: Services, table: Table, finishers: Sequence[Finisher]) -> None:
    """Record a match as far as it has come. `finishers` go by seat."""
    match, batch, first = table.match, services.saver.batch, finishers[0]
    owner = next((each.player for each in finishers if each.player), "")
    results = results_of(match, [each.name for each in finishers])
    batch.replays.append(
        ReplayRecord(table.replay_id, owner, table.id, table.log_length, match.now, results)
    )
    table.keep_for_replay()

    game, by_time = match.games[0], table.rules.ranks_by_time
    if match.ranked and game.has_result and first.offer_best:
        first.offer_best(table.variant, match.now if by_time else game.score, table.id)
        batch.entries.append(
            Entry(
                variant=table.variant.leaderboard,
                player=owner,
                name=first.name,
                score=game.score,
                ms=match.now,
                merit=-match.now if by_time else game.score,
                made=services.clock.wall(),
                replay=table.replay_id,
                inhuman=game.turns > BURST_TURNS + table.rules.human_pace * match.now / 1000,
            )
        )
