"""Earlier results that a game runs beside: a daily's, a challenger's, or the player's own best."""

from typing import NamedTuple

from msgspec.structs import replace

from games import catalog
from games.core.progress_curve import ProgressCurve
from games.core.recording import play_through
from games.play.live_match import LiveMatch
from games.play.names import told_apart
from games.play.players.player import Player
from games.play.protocol.outgoing import Challenge, RivalRow, Snapshot, Split
from games.play.services import Services
from games.play.slots import Requester
from games.replay_file import Replay

DAILY_RIVALS = 30
RUNNERS_SHOWN = 5


class Rival(NamedTuple):
    name: str
    curve: ProgressCurve
    won: bool
    turns: int
    ms: int
    merit: int


class Challenger(NamedTuple):
    rival: Rival
    terms: Challenge


def challenger_in(
    services: Services, replay_id: str, replay: Replay, requester: Requester
) -> Challenger:
    rules, match = catalog.rule_set(replay.setup.rules), catalog.start(replay.setup)
    curve = match.curve = rules.new_curve()
    with services.long_work.job(requester) as checkpoint:
        play_through(match, replay.inputs, replay.ms, checkpoint)
    game, name = match.games[0], replay.players[0].name
    won, merit = game.status == "won", rules.merit(game.status, game.score, match.now, game.turns)
    return Challenger(
        Rival(name, curve, won, game.turns, match.now, merit),
        Challenge(replay_id, name, game.score, match.now, game.turns, won),
    )


def daily_rivals(services: Services, title: str, day: str, player: str) -> list[Rival]:
    leaders = services.reader.dailies.leaders(title, day, DAILY_RIVALS)
    return [
        Rival(name, each.curve, each.won, each.turns, each.ms, each.merit)
        for each, name in zip(leaders, told_apart(each.name for each in leaders), strict=True)
        if each.curve and each.player != player
    ]


def split_times(curve: ProgressCurve, marks: tuple[int, ...]) -> list[int]:
    return [ms for ms in map(curve.point_at, marks) if ms is not None]


class Pacer:
    """Says in each snapshot how one table stands against them."""

    def __init__(self, live: LiveMatch, rivals: list[Rival], terms: Challenge | None) -> None:
        self._live = live
        self._rivals = rivals
        self._terms = terms

    def add_to(self, snapshot: Snapshot, player: Player) -> None:
        live = self._live
        if self._rivals:
            snapshot.rivals = self._runners(player.name)
        if live.variant.is_challenge:
            terms = self._terms
            snapshot.challenge = self._judged(terms) if terms and live.has_ended else terms
        if (marks := live.rules.splits) and live.match.curve:
            times = zip(marks, split_times(live.match.curve, marks), strict=False)
            best = dict(zip(marks, player.splits_to_beat(live.variant, live.id), strict=False))
            snapshot.splits = [Split(mark, ms, best.get(mark)) for mark, ms in times]

    def _judged(self, terms: Challenge) -> Challenge:
        lead = self._live.merit - self._rivals[0].merit
        return replace(terms, verdict="won" if lead > 0 else "lost" if lead else "tied")

    def _runners(self, own_name: str) -> list[RivalRow]:
        """The few around the player. Once the game is finished, all are at their ends."""
        match, game, gauge = self._live.match, self._live.match.games[0], self._rivals[0].curve
        point = 2**62 if game.finished else gauge.point_of(game, match.now)
        runners = [
            RivalRow(
                None,
                each.name,
                False,
                each.curve.value_at(point),
                self._solved_in(each.won, each.turns, each.ms, point),
            )
            for each in self._rivals
        ]
        solved_in = self._solved_in(game.status == "won", game.turns, match.now, point)
        own = RivalRow(None, own_name, True, gauge.value_of(game), solved_in)
        runners = sorted([*runners, own], key=_order)
        at = runners.index(own)
        first = max(min(at - RUNNERS_SHOWN // 2, len(runners) - RUNNERS_SHOWN), 0)
        shown = runners[first : first + RUNNERS_SHOWN]
        orders = list(map(_order, runners))
        for each in shown:
            each.place = 1 + orders.index(_order(each))
        if (own.place or 0) > DAILY_RIVALS:  # others, who were not loaded, may be ahead too
            own.place = None
        return shown

    def _solved_in(self, won: bool, turns: int, ms: int, point: int) -> int | None:
        rules = self._live.rules
        cost = ms if rules.ranks_by_time else turns if rules.ranks_by_moves else None
        return cost if won and cost is not None and cost <= point else None


def _order(runner: RivalRow) -> tuple[bool, int]:
    return (True, -runner.value) if runner.solved_in is None else (False, runner.solved_in)
