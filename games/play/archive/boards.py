"""Leaderboards and the days' tables, as one player may see them."""

from typing import NamedTuple

from games import catalog
from games.core.names import told_apart
from games.core.rule_set import Variant
from games.store.leaderboards import LEADERBOARD_LENGTH
from games.store.reader import Reader
from games.store.records import LeaderboardRow, MonthLine

LEADERS_SHOWN = 3


class Line(NamedTuple):
    """A row of a board with its place, which a program has none of."""

    place: int | None
    name: str  # told apart from the others
    row: LeaderboardRow


class Board(NamedTuple):
    """The top of a leaderboard, and the viewer's own line."""

    variant: Variant
    day: str | None
    lines: list[Line]
    own: Line | None  # also if it is among the lines
    players: int = 0  # of a daily
    par: int | None = None

    @property
    def is_own_shown(self) -> bool:
        return not self.own or any(each.row.player == self.own.row.player for each in self.lines)


def board(
    reader: Reader,
    player: str,
    variant: Variant,
    day: str | None,
    today: str,
    length: int = LEADERBOARD_LENGTH,
) -> Board:
    """Of all time with no day, which for a daily means today. A short one has only people."""
    stored, title = reader.leaderboard(variant, day, today), variant.rules.title
    rows = stored.top(length, with_inhuman=length == LEADERBOARD_LENGTH)
    merits = [each.merit for each in rows if not each.inhuman]
    lines = [
        Line(None if row.inhuman else 1 + merits.index(row.merit), name, row)
        for name, row in zip(told_apart(each.name for each in rows), rows, strict=True)
    ]
    own = stored.row_of(player)
    found = Board(variant, stored.day, lines, own and Line(own[0], own[1].name, own[1]))
    if not (variant.rules.is_daily and stored.day):
        return found
    if not reader.dailies.may_see(player, title, stored.day, today):
        for row in rows:
            row.replay = None  # it would give the deal away
    deal = reader.dailies.deal(title, stored.day)
    return found._replace(players=stored.count(), par=deal.par if deal else None)


def leaders(reader: Reader, player: str, today: str, length: int = LEADERS_SHOWN) -> list[Board]:
    """The top of today's dailies, and then of every other board that has an entry."""
    dailies = [title.daily for title in catalog.TITLES.values() if title.daily]
    others = [each for each in catalog.variants() if each.rules.is_ranked and each not in dailies]
    boards = [board(reader, player, each, None, today, length) for each in dailies + others]
    return [each for each in boards if each.lines or each.day]


def month(reader: Reader, month: str, today: str) -> list[tuple[int, MonthLine]]:
    """Each line with its place, which equals share."""
    lines = reader.months.table(month, today)
    points = [each.points for each in lines]
    names = told_apart(each.name for each in lines)
    return [
        (1 + points.index(each.points), each._replace(name=name))
        for each, name in zip(lines, names, strict=True)
    ]
