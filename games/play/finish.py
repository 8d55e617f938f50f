"""The one way in which a game or a round ends: its replay, history and leaderboard entry."""

from collections.abc import Sequence
from typing import NamedTuple

from games.play.live_match import LiveMatch
from games.play.services import Services
from games.replay_file import results_of
from games.store.records import Entry, Played, ReplayRecord


class Finisher(NamedTuple):
    player: str | None  # None for a bot
    name: str
    bot: int | None = None  # its level


def record_result(services: Services, live: LiveMatch, finishers: Sequence[Finisher]) -> None:
    """Record a match as far as it has come. `finishers` go by seat."""
    match, batch, now = live.match, services.saver.batch, services.clock.wall()
    owner = next((each.player for each in finishers if each.player), "")
    results = results_of(match, [each.name for each in finishers])
    batch.replays.append(
        ReplayRecord(live.replay_id, owner, live.id, live.log_length, match.now, results)
    )
    live.keep_for_replay()
    batch.history += [
        _played(live, each.player, seat, finishers, now)
        for seat, each in enumerate(finishers)
        if each.player
    ]
    if match.ranked and match.games[0].has_result and not live.rules.is_daily:
        batch.entries.append(
            Entry(
                variant=live.variant.leaderboard,
                player=owner,
                name=finishers[0].name,
                score=match.games[0].score,
                ms=match.now,
                merit=live.merit,
                made=now,
                replay=live.replay_id,
                inhuman=live.is_inhuman,
            )
        )


def _played(
    live: LiveMatch, player: str, seat: int, finishers: Sequence[Finisher], now: float
) -> Played:
    match, rules = live.match, live.rules
    game, own = match.games[seat], match.places[seat] or 0
    bots = [(each.bot, place or 0) for each, place in zip(finishers, match.places, strict=True)]
    return Played(
        player=player,
        number=0,
        at=int(now),
        title=rules.title,
        mode=rules.mode,
        size=live.variant.size,
        match=live.id,
        replay=live.replay_id,
        ranked=match.ranked,
        won=game.status == "won",
        score=game.score,
        ms=match.now,
        turns=game.turns,
        progress=game.progress,
        seat=seat,
        seats=len(finishers),
        place=match.places[seat],
        beat=sum({1 << level for level, place in bots if level and place > own}),
        lost_to=sum({1 << level for level, place in bots if level and place < own}),
    )
