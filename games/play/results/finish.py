"""The one way in which a game or a round ends."""

from collections.abc import Callable

from games.core.engine import level_near
from games.core.result import Result
from games.play.live_match import LiveMatch
from games.play.protocol.outgoing import RatingChange
from games.play.results.rating_changes import rate
from games.play.runtime.services import Services
from games.replay_file import players_of
from games.store.records import Played, ReplayRecord


def finish(
    services: Services,
    live: LiveMatch,
    result: Result,
    count_ranked: Callable[[LiveMatch], None] | None = None,
    series: tuple[int, int] | None = None,
) -> dict[int, RatingChange]:
    """Hand a result to the replays, history, ratings and the month, and a ranked one to its board.

    `series` is a round's number, and how many there are. Returns the changes by seat.
    """
    match, batch = live.match, services.saver.batch
    keep_replay(services, live, result)
    changes = rate(services.ratings, live.rules.title, result)
    for seat, own in enumerate(result.seats):
        if player := own.who.player:
            batch.history.append(played := played_of(live, result, seat, services.clock.wall()))
            played.series_round, played.series_length = series or (None, None)
            if seat in changes and not changes[seat].uncertain:
                played.rating_change = changes[seat].change
            if own.month_points:
                batch.round_points.append((services.today, player, own.month_points))
    if count_ranked and match.ranked:
        count_ranked(live)
    return changes


def keep_replay(services: Services, live: LiveMatch, result: Result) -> None:
    match, batch = live.match, services.saver.batch
    players = players_of(match, [each.who.name for each in result.seats])
    batch.replays.append(ReplayRecord(live.replay_id, live.id, live.log_length, match.now, players))
    seats = enumerate(each.who.player for each in result.seats)
    batch.replay_players += [(live.replay_id, player, seat) for seat, player in seats if player]
    live.keep_for_replay()


def played_of(live: LiveMatch, result: Result, seat: int, now: float) -> Played:
    own = result.seats[seat]
    bots = [(level_near(e.who.bot_rating), e.place) for e in result.seats if e.who.bot_rating]
    return Played(
        player=own.who.player or "",
        number=0,
        at=int(now),
        title=live.rules.title,
        mode=live.rules.mode,
        size=live.variant.size,
        match=live.id,
        replay=live.replay_id,
        ranked=live.match.ranked,
        won=own.performance.won,
        score=own.performance.score,
        ms=own.performance.ms,
        turns=own.performance.turns,
        progress=own.performance.progress,
        seat=seat,
        seats=len(result.seats),
        place=own.place or None,
        beat=sum({1 << level for level, place in bots if place > own.place}),
        lost_to=sum({1 << level for level, place in bots if place < own.place}),
        rival_place=own.place if own.counts else None,
        team=own.team,
        bots=", ".join(each.who.name for each in result.seats if each.who.bot_rating) or None,
        withdrawn=own.who.withdrawn,
    )
