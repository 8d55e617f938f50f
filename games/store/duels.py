"""Reading duels, each as one of its two players has it."""

import sqlite3
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from games import catalog
from games.core.progress_curve import ProgressCurve
from games.core.result import Contestant, SeatResult, duel_result
from games.core.rule_set import RuleSet
from games.store.records import DuelEnding, Played
from games.store.sql import parse

Turn = Literal["you", "them"]
Verdict = Literal["won", "lost", "tied"]

_SIDE = "{0}.player, {0}_player.name, {0}_player.handle, {0}.played, {0}.is_over"
_SELECT = f"""SELECT duels.id, rules, due, ending, own.seat, own.is_pending,
    {_SIDE.format("own")}, {_SIDE.format("other")}
    FROM duel_sides own {{}} JOIN duels ON number = own.duel
    JOIN duel_sides other ON other.duel = own.duel AND other.seat != own.seat
    JOIN players own_player ON own_player.id = own.player
    JOIN players other_player ON other_player.id = other.player"""


class Side(NamedTuple):
    """One of a duel's players."""

    player: str
    name: str
    handle: str
    played: Played | None  # their attempt as it stands, from its first key
    is_over: bool


class DuelRow(Struct):
    """A duel as `/api/me` and the download show it."""

    id: str
    game: str
    name: str
    turn: Turn | None
    verdict: Verdict | None


class Duel(NamedTuple):
    """One player's duel."""

    id: str
    rules: RuleSet
    due: int  # when the turn runs out; once it has ended, when it did
    ending: DuelEnding | None
    seat: int  # 0 if they asked for it, and so play first
    is_pending: bool  # it is open, or has a verdict that they have not seen
    own: Side
    other: Side

    @property
    def turn(self) -> Turn | None:
        if self.ending or self.result:
            return None
        return "them" if self.own.is_over or (self.seat and not self.other.is_over) else "you"

    @property
    def result(self) -> tuple[SeatResult, ...] | None:
        """Their own first."""
        sides = (self.own, self.other)
        ended = [each.played.performance for each in sides if each.played and each.is_over]
        if len(ended) < len(sides):
            return None
        return duel_result([Contestant(e.player, e.name) for e in sides], ended, self.rules.ranking)

    @property
    def verdict(self) -> Verdict | None:
        if not self.result:
            return None
        own, other = (each.place for each in self.result)
        return "won" if own < other else "lost" if own > other else "tied"

    @property
    def row(self) -> DuelRow:
        return DuelRow(self.id, self.rules.title, self.other.name, self.turn, self.verdict)

    @property
    def may_decline(self) -> bool:
        return bool(self.seat and not (self.ending or self.own.played))


class Duels:
    """The queries for them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, duel_id: str, player: str) -> Duel | None:
        return next(iter(self._read("", "duels.id = ? AND +own.player = ?", duel_id, player)), None)

    def as_asked(self, duel_id: str) -> Duel | None:
        """As the first player has it."""
        return next(iter(self._read("", "duels.id = ? AND own.seat = 0", duel_id)), None)

    def numbered(self, number: int, seat: int) -> Duel | None:
        return next(iter(self._read("", "own.duel = ? AND own.seat = ?", number, seat)), None)

    def of(self, player: str, most: int) -> list[Duel]:
        """Newest first."""
        condition = "own.player = ? ORDER BY own.duel DESC LIMIT ?"
        return self._read("INDEXED BY duels_by_player", condition, player, most)

    def open_of(self, player: str) -> list[Duel]:
        """Oldest first."""
        condition = "own.player = ? AND own.is_pending AND ending IS NULL ORDER BY own.duel"
        return self._read("INDEXED BY pending_duels", condition, player)

    def unseen_of(self, player: str, most: int) -> list[Duel]:
        """Those whose verdict they have not seen, newest first."""
        condition = """own.player = ? AND own.is_pending AND ending IS NOT NULL
            ORDER BY own.duel DESC LIMIT ?"""
        return self._read("INDEXED BY pending_duels", condition, player, most)

    def curve(self, duel_id: str, seat: int) -> ProgressCurve:
        query = """SELECT curve FROM duels JOIN duel_sides ON duel = number
            WHERE id = ? AND seat = ? AND curve IS NOT NULL"""
        row = self._db.execute(query, (duel_id, seat)).fetchone()
        return parse(row[0], ProgressCurve) if row else ProgressCurve()

    def is_refused(self, player: str, by: str) -> bool:
        query = "SELECT 1 FROM duel_blocks WHERE player = ? AND other = ?"
        return bool(self._db.execute(query, (by, player)).fetchone())

    def _read(self, index: str, condition: str, *values: object) -> list[Duel]:
        rows = self._db.execute(f"{_SELECT.format(index)} WHERE {condition}", values)
        return [
            Duel(id, catalog.rule_set(rules), due, ending, seat, bool(is_pending), *_sides(rest))
            for id, rules, due, ending, seat, is_pending, *rest in rows
        ]


def _sides(fields: list[Any]) -> list[Side]:
    return [
        Side(player, name, handle, parse(played, Played) if played else None, bool(is_over))
        for player, name, handle, played, is_over in (fields[:5], fields[5:])
    ]
