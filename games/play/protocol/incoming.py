"""What a client may send."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games.core.engine import LEVELS
from games.core.setup import MAX_ATTACK_PERCENT
from games.play.protocol.refusal import Refusal

T = TypeVar("T")

LONGEST_SERIES = 15
_LARGEST_EXACT_IN_JAVASCRIPT = 2**53 - 1
Seq = Annotated[int, Meta(ge=-_LARGEST_EXACT_IN_JAVASCRIPT, le=_LARGEST_EXACT_IN_JAVASCRIPT)]
Count = Annotated[int, Meta(ge=0, le=_LARGEST_EXACT_IN_JAVASCRIPT)]


class Message(Struct, tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    seq: Seq | UnsetType = UNSET


class Key(Message):
    code: int


class Open(Message):
    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET


class Dealing(Message, forbid_unknown_fields=False):
    """Its other fields are the title's to check."""

    options: dict[str, Any] = msgspec.field(default_factory=dict)


class New(Dealing):
    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET
    keep_progress: bool = False
    give_up: str = ""
    start: bool = True


class Challenge(Message):
    replay: str
    keep_progress: bool = False
    give_up: str = ""


class Host(Dealing):
    pass


class Pause(Message):
    pass


class Ping(Message):
    hidden: bool = False


class Name(Message):
    name: str


class Join(Message):
    room: str


class Watch(Message):
    room: str


class Ready(Message):
    ready: bool = True


class Handicap(Message):
    attack: Annotated[int, Meta(ge=0, le=MAX_ATTACK_PERCENT)]
    id: int | UnsetType = UNSET
    player: int | UnsetType = UNSET


class Leave(Message):
    pass


class Hint(Message):
    seat: Count = 0  # of a replay


class Bot(Message):
    level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]


class Remove(Message):
    id: int


class Allow(Message):
    id: int


class HandOver(Message, tag="hand_over"):
    id: int


class Start(Message):
    pass


class SitOut(Message, tag="sit_out"):
    out: bool = True


class Team(Message):
    id: int
    team: Literal[0, 1]


class Settings(Message):
    game: str | UnsetType = UNSET
    mode: str | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=0, le=LONGEST_SERIES)] | UnsetType = UNSET
    mix: bool | UnsetType = UNSET
    teams: bool | UnsetType = UNSET
    balance: bool | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    locked: bool | UnsetType = UNSET


class Fork(Message):
    replay: str
    inputs: Count
    ms: Count
    seat: Count = 0
    keep_progress: bool = False
    give_up: str = ""


class Seek(Message):
    ms: Count | UnsetType = UNSET
    inputs: Count | UnsetType = UNSET


class Step(Message):
    forward: bool
    seat: Count = 0


Replacing = New | Challenge | Fork
Alone = Open | New | Challenge | Fork | Hint | Pause
AsMember = Ready | SitOut | Team
AsHost = Handicap | Bot | Remove | Allow | HandOver | Settings | Start
PLAY_DECODER = msgspec.json.Decoder(
    Key | Ping | Name | Host | Join | Watch | Leave | Alone | AsMember | AsHost
)
REPLAY_DECODER = msgspec.json.Decoder(Seek | Step | Hint | Ping)


class _Numbered(Struct):
    seq: Seq


def given(field: T | UnsetType, otherwise: T | None = None) -> T | None:
    return otherwise if field is UNSET else field


def parse(text: str | bytes, decoder: "msgspec.json.Decoder[Any]") -> Message:
    if not isinstance(text, str):
        raise Refusal("bad_message", "send JSON in a text frame, not a binary one")
    try:
        message: Message = decoder.decode(text)
        if isinstance(message, Dealing):
            own = {"type", *message.__struct_fields__} - {"options"}
            fields = msgspec.json.decode(text).items()
            message.options = {name: value for name, value in fields if name not in own}
    except RecursionError:
        raise Refusal("bad_message", "the JSON is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Refusal("bad_message", str(error)) from None
    return message


def seq_of(text: str | bytes) -> int | UnsetType:
    """The `seq` of a message that was refused unread, if it has one."""
    try:
        return msgspec.json.decode(text, type=_Numbered).seq
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return UNSET
