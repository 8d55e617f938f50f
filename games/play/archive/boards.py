"""Leaderboards and the day's tables, as one player may see them."""

from typing import NamedTuple

from games import catalog
from games.core.rule_set import Variant
from games.play.names import told_apart
from games.store.reader import Reader
from games.store.records import LeaderboardRow

LEADERS_SHOWN = 3


class Line(NamedTuple):
    place: int | None  # a program has none
    name: str  # told apart from the others
    standing: LeaderboardRow


class Board(NamedTuple):
    variant: Variant
    lines: list[Line]
    own: Line | None  # also if it is among the lines
    players: int = 0  # of a daily
    par: int | None = None

    @property
    def is_own_shown(self) -> bool:
        return self.own is None or any(
            each.standing.player == self.own.standing.player for each in self.lines
        )


def board(reader: Reader, player: str, variant: Variant, period: str, today: str) -> Board:
    """`period` is "all" or a day, and for a daily always a day."""
    found = _board(reader, player, variant, period, reader.leaderboard(variant, period))
    rules = variant.rules
    if rules.is_daily and not reader.dailies.may_see(player, rules.title, period, today):
        for line in found.lines:
            line.standing.replay = None  # it would give the deal away
    return found


def overview(reader: Reader, player: str, today: str) -> list[Board]:
    """The top of every board that has an entry, and of today's dailies."""
    boards = [
        _board(reader, player, variant, "all", leaders)
        for variant in _ranked_variants()
        if (leaders := reader.leaders(variant, LEADERS_SHOWN))
    ]
    return dailies(reader, player, today) + boards


def dailies(reader: Reader, player: str, today: str) -> list[Board]:
    return [
        daily(reader, player, title.daily, today)
        for title in catalog.TITLES.values()
        if title.daily
    ]


def daily(reader: Reader, player: str, variant: Variant, day: str) -> Board:
    """The top of a day's table, with no replays."""
    table = reader.dailies.table(variant.rules.title, day, LEADERS_SHOWN)
    leaders = [each for each in table if not each.inhuman]
    for each in leaders:
        each.replay = None
    return _board(reader, player, variant, day, leaders)


def records(reader: Reader, length: int) -> list[tuple[Variant, LeaderboardRow]]:
    """The first places that were taken last."""
    firsts = [
        (variant, each) for variant in _ranked_variants() for each in reader.leaders(variant, 1)
    ]
    return sorted(firsts, key=lambda first: -first[1].made)[:length]


def _ranked_variants() -> list[Variant]:
    return [each for each in catalog.variants() if each.rules.is_ranked and not each.rules.is_daily]


def _board(
    reader: Reader, player: str, variant: Variant, period: str, standings: list[LeaderboardRow]
) -> Board:
    lines, people = [], 0
    for name, each in zip(told_apart(each.name for each in standings), standings, strict=True):
        people += not each.inhuman
        lines.append(Line(None if each.inhuman else people, name, each))
    mine = reader.own_line(player, variant, period)
    found = Board(variant, lines, Line(mine[0], mine[1].name, mine[1]) if mine else None)
    if not variant.rules.is_daily:
        return found
    deal = reader.dailies.deal(variant.rules.title, period)
    players = reader.dailies.count(variant.rules.title, period)
    return found._replace(players=players, par=deal.par if deal else None)
