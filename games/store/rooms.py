"""A room as it is stored, and how each earlier version of that is read."""

from typing import Any

import msgspec
from msgspec import Struct

from games.core.result import Withdrawal

VERSION = 5


class MemberRecord(Struct):
    """A member as it is stored."""

    id: int
    player: str
    name: str  # since version 5, only a bot's
    label: str  # that, numbered if another member has the same name
    guest: bool
    gone: bool
    ready: bool
    attack: int
    wins: int
    seat: int | None
    withdrawn: Withdrawal | None
    bot: int | None = None  # its level
    look: int | None = None
    team: int | None = None
    points: int = 0
    series_wins: int = 0
    shield: int = 0
    edge: float = 0
    attack_is_by_hand: bool = False
    sitting_out: bool = False
    removed: bool = False
    removal_notice_pending: bool = msgspec.field(default=False, name="is_untold")
    moved_from: str | None = None
    joined: int = 0  # rises with each join on the server; 0 before version 3
    bot_rating: int | None = None  # if it was seated by a rating, and not by a level
    follows_host: bool = False  # that rating is the host's, round by round


class Switches(Struct):
    """The host's settings that are on or off."""

    mix: bool = False
    teams: bool = False
    balance: bool = False
    listed: bool = True
    locked: bool = False
    manual: bool = False  # only the host starts a round


class RoomRecord(Struct):
    """A room as it is stored."""

    code: str
    setup: dict[str, Any]  # with the options that the first host chose
    fixed_seed: bool
    members: list[MemberRecord]
    rounds: int
    match: str | None
    format: tuple[str, str] | None = None  # title and mode, if no longer the setup's
    switches: Switches = msgspec.field(default_factory=Switches)
    series: tuple[int, int] | None = None  # its length, and the rounds played
    result: dict[str, Any] | None = None
    format_is_spent: bool = False  # a mix has yet to move on to the next
    version: int = VERSION

    @property
    def awaits_result(self) -> bool:
        """Version 1, which has no `format`, kept no result either."""
        return self.result is None and self.format is not None


class _Member1(Struct):
    """A member in version 1."""

    player: str
    name: str
    guest: bool = False
    ready: bool = False
    attack: int = 100
    board: int | None = None
    gone: bool = True


class _Room1(Struct):
    """A room in version 1."""

    code: str
    setup: dict[str, Any]
    fixed_seed: bool
    members: list[_Member1]
    wins: dict[str, int]  # by player, those who had left too
    rounds: int
    match: str | None


class _Versioned(Struct):
    """A stored room, as far as its version goes."""

    version: int = 1


def decode_room(text: str) -> RoomRecord:
    """Raises msgspec's DecodeError, also for a version that is yet to come."""
    version = msgspec.json.decode(text, type=_Versioned).version
    if version == 1:
        return _upgrade_1(msgspec.json.decode(text, type=_Room1))
    if not 1 < version <= VERSION:
        raise msgspec.DecodeError(f"it has version {version}, and this server reads {VERSION}")
    return msgspec.structs.replace(msgspec.json.decode(text, type=RoomRecord), version=VERSION)


def _upgrade_1(room: _Room1) -> RoomRecord:
    listed = {each.player for each in room.members}
    everyone = [*room.members, *(_Member1(each, "") for each in room.wins if each not in listed)]
    members = [
        MemberRecord(
            id=number,
            player=each.player,
            name=each.name,
            label="",
            guest=each.guest,
            gone=each.gone,
            ready=each.ready,
            attack=each.attack,
            attack_is_by_hand=each.attack != 100,
            wins=room.wins.get(each.player, 0),
            seat=each.board,
            withdrawn="left" if each.gone and each.board is not None else None,
        )
        for number, each in enumerate(everyone, start=1)
    ]
    return RoomRecord(room.code, room.setup, room.fixed_seed, members, room.rounds, room.match)
