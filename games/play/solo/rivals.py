"""Earlier results that a game runs beside."""

from contextlib import suppress
from typing import NamedTuple

from games import catalog
from games.core.performance import Performance, performance_of
from games.core.progress_curve import ProgressCurve
from games.core.recording import LogError, play_through
from games.core.setup import SetupError
from games.play.live_match import LiveMatch
from games.play.protocol.outgoing import RivalRow, Snapshot
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.store.sql import UnreadableError

CURVE_POINTS = 120  # that are stored of a result
MOST_RIVALS = 30
ROWS_SHOWN = 5


class Rival(NamedTuple):
    """Someone's earlier result, and how it grew."""

    player: str | None  # None in a posted file
    name: str  # when it was read
    curve: ProgressCurve
    result: Performance
    had_help: bool = False
    replay: str = ""

    def present_name(self, services: Services) -> str:
        if self.player:
            return services.new_names.of(self.player) or self.name
        return services.reader.first_name_in(self.replay) or self.name


def stored_rival(services: Services, replay_id: str, requester: Requester) -> Rival | None:
    """The player of a solo replay. None if that has been cleared out, or cannot be read."""
    with suppress(UnreadableError, SetupError, LogError):
        if replay := services.reader.replay(replay_id):
            player = next((player for _, player, _ in services.reader.seats_in(replay_id)), None)
            match = catalog.start(replay.setup)
            curve = catalog.rule_set(replay.setup.rules).trace(match)
            with services.long_work.job(requester) as checkpoint:
                play_through(match, replay.inputs, replay.ms, checkpoint)
            name, result = replay.players[0].name, performance_of(match)
            return Rival(player, name, curve, result, match.had_help, replay_id)
    return None


def add_rivals(
    snapshot: Snapshot, services: Services, live: LiveMatch, rivals: list[Rival], own_name: str
) -> None:
    """Show the few around the player, as far as the player has come, or all at their ends.

    The nearest takes the place of the player's best among the figures.
    """
    first_figure, *others = (each for each in snapshot.figures if each != "best")
    snapshot.figures = (first_figure, "rival", *others)
    ranking, result = live.rules.ranking, performance_of(live.match)
    point = 2**62 if live.match.finished else live.rules.point_of(live.match)
    own = RivalRow(None, own_name, True, ranking.running_figure(result), ranking.cost(result))
    rows = []
    for each in rivals:
        cost, value = ranking.cost(each.result), each.curve.value_at(point)
        solved_in = cost if cost is not None and cost <= point else None
        rows.append(RivalRow(None, each.present_name(services), False, value, solved_in))
    rows = sorted([*rows, own], key=_order)
    first = max(min(rows.index(own) - ROWS_SHOWN // 2, len(rows) - ROWS_SHOWN), 0)
    shown, orders = rows[first : first + ROWS_SHOWN], list(map(_order, rows))
    for row in shown:
        row.place = 1 + orders.index(_order(row))
    if (own.place or 0) > MOST_RIVALS:  # others, who were not loaded, may be ahead too
        own.place = None
    snapshot.rivals = shown


def _order(row: RivalRow) -> tuple[bool, int]:
    return (True, -row.value) if row.solved_in is None else (False, row.solved_in)
