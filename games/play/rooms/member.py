"""A player or a bot as one room knows them."""

from dataclasses import dataclass
from typing import Protocol

from games.core.engine import RATING_PER_LEVEL, level_near
from games.core.result import Withdrawal
from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import Left, Moved
from games.store.rooms import MemberRecord
from games.store.sql import ERASED_NAME


class Person(Protocol):
    """What a room needs to know of a player."""

    id: str
    name: str
    guest: bool


class Participant(Protocol):
    """Whoever is connected to a room, to play or to watch.

    Neither method may call the room: it is in the middle of a change.
    """

    def send(self, message: Encoded) -> None: ...

    def release(self, parting: Left | Moved) -> None:
        """The room has let them go, and will send them nothing more."""


@dataclass(eq=False)
class Member:
    """A player or a bot in one room. It is kept after they leave, in case they return."""

    id: int
    player: str  # made up, for a bot
    name: str
    label: str  # the name, numbered if another member had it first
    guest: bool  # cannot come back: a socket with no cookie, or a bot
    gone: bool = False
    ready: bool = False
    attack: int = 100
    wins: int = 0
    seat: int | None = None  # in the present or last round
    withdrawn: Withdrawal | None = None  # why their game in that round was ended for them
    bot: int | None = None  # its level
    bot_rating: int | None = None  # if it was seated by a rating, and not by a level
    follows_host: bool = False  # that rating is the host's, round by round
    look: int | None = None  # which colour and mark are theirs
    team: int | None = None
    points: int = 0
    series_wins: int = 0
    shield: int = 0
    edge: float = 0  # how far ahead of the others their results put them
    attack_is_by_hand: bool = False
    sitting_out: bool = False
    removed: bool = False  # by the host. In a round they stay until its end
    removal_notice_pending: bool = False  # of that, having been away
    moved_from: str | None = None  # the title that the room has left without them, so far

    joined: int = 0  # orders a player's rooms: the highest is the one that they joined last
    participant: Participant | None = None  # None while they are away
    seen_at: int = 0  # when they last acted, came or went
    lapsed: bool = False  # away for so long that the others no longer wait for them
    is_beside: bool = False  # they only share another's page, and so have no tools for a host

    @property
    def fixed_rating(self) -> int | None:
        """A bot's."""
        return self.bot and (self.bot_rating or self.bot * RATING_PER_LEVEL)

    def play_at(self, rating: int) -> None:
        self.bot, self.bot_rating = level_near(rating), rating

    @classmethod
    def from_record(cls, record: MemberRecord, name: str | None, now: int) -> "Member":
        """`name` is None if the server no longer knows the player, who then cannot come back."""
        member = cls(**{each: getattr(record, each) for each in _STORED}, seen_at=now)
        if not member.bot:
            member.name = name or ERASED_NAME
            is_numbered = record.label or not record.name  # version 1 had no labels
            member.label = (
                member.name + record.label.removeprefix(record.name) if is_numbered else ""
            )
            if name is None:
                member.player, member.guest = f"stranger {member.id}", True
        return member

    def to_record(self) -> MemberRecord:
        """Without a person's name, so that erasing it need not rewrite a room."""
        record = MemberRecord(**{each: getattr(self, each) for each in _STORED})
        if not self.bot:
            record.name, record.label = "", self.label.removeprefix(self.name)
        return record


_STORED = MemberRecord.__struct_fields__
