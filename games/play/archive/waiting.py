"""What waits for a player in the hall."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Literal, NamedTuple

from games.play.archive import boards
from games.play.archive.career import Saved, Welcome
from games.store.duels import Duel
from games.store.reader import Reader
from games.store.records import MonthLine

MOST_THINGS = 3


class Standing(NamedTuple):
    """A player's place in the month, and the nearest who has more points."""

    place: int
    points: int
    ahead: MonthLine | None


class Thing(NamedTuple):
    """One of them."""

    kind: Literal["turn", "verdict", "continue", "mistakes", "daily", "month"]
    about: Duel | Saved | tuple[str, int] | boards.Board | Standing


def waiting(
    reader: Reader, player: str, today: str, welcome: Welcome, due: Mapping[str, int], most: int
) -> list[Thing]:
    """The most pressing first. `due` counts their own mistakes, by title."""

    def things() -> Iterator[Thing]:
        turns = (each for each in reader.duels.open_of(player) if each.turn == "you")
        yield from (Thing("turn", each) for each in sorted(turns, key=lambda each: each.due))
        yield from (Thing("verdict", each) for each in reader.duels.unseen_of(player, most))
        yield from (Thing("continue", each) for each in welcome.to_continue)
        if any(due.values()):
            yield Thing("mistakes", max(due.items(), key=lambda each: each[1]))
        if daily := _daily_to_play(reader, player, welcome):
            yield Thing("daily", daily)
        if standing := _standing(reader, player, today):
            yield Thing("month", standing)

    return [*islice(things(), most)]


def _daily_to_play(reader: Reader, player: str, welcome: Welcome) -> boards.Board | None:
    """That of the game which they played last, unless they have played a daily today."""
    if not welcome.has_played or any(each.own for each in welcome.dailies):
        return None
    last = [each.title for each in reader.history.page(player, None, 1)]
    return min(welcome.dailies, key=lambda e: e.variant.rules.title not in last, default=None)


def _standing(reader: Reader, player: str, today: str) -> Standing | None:
    """Only on a table that has somebody else too."""
    lines = boards.month(reader, today[:7], today)
    for place, line in lines if len(lines) > 1 else ():
        if line.player == player:
            return Standing(place, line.points, lines[place - 2][1] if place > 1 else None)
    return None
