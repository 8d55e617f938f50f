"""The one way in which a game or a round ends."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.core.performance import performance_of
from games.play.live_match import LiveMatch
from games.play.runtime.services import Services
from games.replay_file import players_of
from games.store.records import Played, ReplayRecord

AHEAD_OF_ALL = 0  # the standing of a bot whose game a person has ended


class Finisher(NamedTuple):
    """Whoever played one seat."""

    player: str | None  # None for a bot
    name: str
    bot: int | None = None  # its level
    # Of a round:
    standing: int | None = None
    team: int | None = None
    rating_change: int | None = None
    series: tuple[int | None, int | None] = (None, None)  # its number, and how many there are


def finish(
    services: Services,
    live: LiveMatch,
    finishers: Sequence[Finisher],
    count_ranked: Callable[[LiveMatch], None] | None = None,
) -> None:
    """Record a match as far as it has come: its replay, each player's history, and if it is
    ranked, whatever `count_ranked` makes of it. `finishers` go by seat.
    """
    match, batch = live.match, services.saver.batch
    players = players_of(match, [each.name for each in finishers])
    batch.replays.append(ReplayRecord(live.replay_id, live.id, live.log_length, match.now, players))
    live.keep_for_replay()
    for seat, finisher in enumerate(finishers):
        if player := finisher.player:
            batch.replay_players.append((live.replay_id, player, seat))
            batch.history.append(_played(live, player, seat, finishers, services.clock.wall()))
    if count_ranked and match.ranked:
        count_ranked(live)


def _played(
    live: LiveMatch, player: str, seat: int, finishers: Sequence[Finisher], now: float
) -> Played:
    match, result, own = live.match, performance_of(live.match, seat), live.match.places[seat] or 0
    bots = [
        (each.bot, AHEAD_OF_ALL if each.standing == AHEAD_OF_ALL else place or 0)
        for each, place in zip(finishers, match.places, strict=True)
    ]
    finisher = finishers[seat]
    return Played(
        player=player,
        number=0,
        at=int(now),
        title=live.rules.title,
        mode=live.rules.mode,
        size=live.variant.size,
        match=live.id,
        replay=live.replay_id,
        ranked=match.ranked,
        won=result.won and all(each.standing != AHEAD_OF_ALL for each in finishers),
        score=result.score,
        ms=result.ms,
        turns=result.turns,
        progress=result.progress,
        seat=seat,
        seats=len(finishers),
        place=match.places[seat],
        beat=sum({1 << level for level, place in bots if level and place > own}),
        lost_to=sum({1 << level for level, place in bots if level and place < own}),
        standing=finisher.standing,
        team=finisher.team,
        bots=", ".join(each.name for each in finishers if each.bot) or None,
        series_round=finisher.series[0],
        series_length=finisher.series[1],
        rating_change=finisher.rating_change,
    )
