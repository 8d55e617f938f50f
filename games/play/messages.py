"""What a client may send, and the refusal that it gets otherwise."""

from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games.core.game import MAX_ATTACK_PERCENT, Position

_LARGEST_EXACT_IN_JAVASCRIPT = 2**53 - 1
Seq = Annotated[int, Meta(ge=-_LARGEST_EXACT_IN_JAVASCRIPT, le=_LARGEST_EXACT_IN_JAVASCRIPT)]


class Refusal(Exception):  # noqa: N818
    """Answered with an `error` message. Raise it before changing anything."""

    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.code = code
        self.answer = {"type": "error", "code": code, "message": message, **details}


class Message(Struct, tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    seq: Seq | UnsetType = UNSET

    def given(self) -> dict[str, Any]:
        """The optional fields that the client filled in."""
        fields = msgspec.structs.asdict(self).items()
        return {name: value for name, value in fields if value is not UNSET and name != "seq"}


class Key(Message):
    code: int


class Open(Message):
    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET


class Practice(Message):
    seed: str | UnsetType = UNSET
    board: Position | UnsetType = UNSET
    queue: str | UnsetType = UNSET
    gravity: bool | UnsetType = UNSET


class New(Practice):
    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET
    keep_progress: bool | UnsetType = UNSET


class Host(Practice):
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
    player: int
    attack: Annotated[int, Meta(ge=0, le=MAX_ATTACK_PERCENT)]


class Leave(Message):
    pass


class Seek(Message):
    ms: Annotated[int, Meta(ge=0)]


PLAY_DECODER = msgspec.json.Decoder(
    Key | Open | New | Pause | Ping | Name | Host | Join | Watch | Ready | Handicap | Leave
)
REPLAY_DECODER = msgspec.json.Decoder(Seek | Ping)


class _Numbered(Struct):
    seq: Seq


def parse(text: str | bytes, decoder: "msgspec.json.Decoder[Any]") -> Message:
    if not isinstance(text, str):
        raise Refusal("bad_message", "send JSON in a text frame, not a binary one")
    try:
        message: Message = decoder.decode(text)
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
