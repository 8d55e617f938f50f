"""A player or a bot as one room knows them."""

from dataclasses import dataclass
from typing import Protocol

from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import Left, Moved
from games.store.rooms import MemberRecord, Withdrawal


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
    withdrawn_by: int | None = None  # the id of the host who ended it, by removing them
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
    removed: bool = False  # by the host, who has not let them back
    removal_notice_pending: bool = False  # of that, having been away
    moved_from: str | None = None  # the title that the room has left without them, so far

    joined: int = 0  # orders a player's rooms: the highest is the one that they joined last
    participant: Participant | None = None  # None while they are away
    seen_at: int = 0  # when they last acted, came or went
    lapsed: bool = False  # away for so long that the others no longer wait for them

    @classmethod
    def from_record(cls, record: MemberRecord, now: int) -> "Member":
        return cls(**{name: getattr(record, name) for name in _STORED}, seen_at=now)

    def to_record(self) -> MemberRecord:
        return MemberRecord(**{name: getattr(self, name) for name in _STORED})


_STORED = MemberRecord.__struct_fields__
