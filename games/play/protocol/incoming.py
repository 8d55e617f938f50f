"""What a client may send."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from games.core.engine import BOT_RATINGS, LEVELS
from games.core.setup import MAX_ATTACK_PERCENT
from games.play.protocol.refusal import Refusal

T = TypeVar("T")

LONGEST_SERIES = 15
_LARGEST_EXACT_IN_JAVASCRIPT = 2**53 - 1
Seq = Annotated[int, Meta(ge=-_LARGEST_EXACT_IN_JAVASCRIPT, le=_LARGEST_EXACT_IN_JAVASCRIPT)]
Count = Annotated[int, Meta(ge=0, le=_LARGEST_EXACT_IN_JAVASCRIPT)]


class Message(Struct, tag=str.lower, forbid_unknown_fields=True, kw_only=True):
    """Anything that a client sends."""

    seq: Seq | UnsetType = UNSET


class Key(Message):
    """Presses a key."""

    code: int
    repeat: bool = False  # it comes of holding the key down


class Open(Message):
    """Makes a mode's game the current one."""

    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET


class Dealing(Message, forbid_unknown_fields=False):
    """A message that deals a game. Its other fields are the title's to check."""

    options: dict[str, Any] = msgspec.field(default_factory=dict)


class New(Dealing):
    """Replaces a game with a new one."""

    mode: str | UnsetType = UNSET
    size: int | UnsetType = UNSET
    keep_progress: bool = False
    give_up: str = ""
    start: bool = True


class Challenge(Message):
    """Opens a game against a replay's result."""

    replay: str
    keep_progress: bool = False
    give_up: str = ""


class Duel(Message):
    """Starts a duel against a player, or opens the sender's game of one."""

    player: str | UnsetType = UNSET  # a handle
    id: str | UnsetType = UNSET


class Exercise(Message):
    """Opens an exercise from its start, a drill, a fumen's task, or the player's next tactic."""

    id: str | UnsetType = UNSET
    theme: str | UnsetType = UNSET
    drill: str | UnsetType = UNSET
    fumen: str | UnsetType = UNSET
    page: int = 1
    shown: bool = False  # the client is about to play the hints, so solving it counts for nothing


class Position(Dealing):
    """Opens a position to play with, apart from the saved games."""


class Host(Dealing):
    """Opens a room."""

    mode: str | UnsetType = UNSET
    balance: bool = False


class Pause(Message):
    """Stops a solo game's clock."""


class Ping(Message):
    """Says that the client is there, and whether it can be seen."""

    hidden: bool = False


class Name(Message):
    """Renames the player."""

    name: str


class Join(Message):
    """Takes a place in a room."""

    room: str


class Watch(Message):
    """Watches a room from this socket."""

    room: str


class Ready(Message):
    """Says whether the player is ready for the next round."""

    ready: bool = True


class Handicap(Message):
    """Scales a member's attack."""

    attack: Annotated[int, Meta(ge=0, le=MAX_ATTACK_PERCENT)]
    id: int


class Leave(Message):
    """Leaves the room, or stops watching."""


class Hint(Message):
    """Asks what the computer would do."""

    seat: Count = 0  # of a replay


class Bot(Message):
    """Adds a computer player to the room."""

    level: Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])] | UnsetType = UNSET
    rating: Annotated[int, Meta(ge=BOT_RATINGS[0], le=BOT_RATINGS[-1])] | UnsetType = UNSET
    follows_host: bool = False  # it plays each round at the host's rating


class Remove(Message):
    """Puts a member out of the room."""

    id: int


class Allow(Message):
    """Lets a removed player join again."""

    id: int


class HandOver(Message, tag="hand_over"):
    """Makes another member the host."""

    id: int


class Start(Message):
    """Starts the countdown with those who are ready."""


class SitOut(Message, tag="sit_out"):
    """Says that nobody should wait for the player."""

    out: bool = True


class Team(Message):
    """Puts a member into a team."""

    id: int
    team: Literal[0, 1]


class Settings(Message):
    """Changes what the room plays, and how."""

    game: str | UnsetType = UNSET
    mode: str | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=0, le=LONGEST_SERIES)] | UnsetType = UNSET
    mix: bool | UnsetType = UNSET
    teams: bool | UnsetType = UNSET
    balance: bool | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    manual: bool | UnsetType = UNSET


class Fork(Message):
    """Carries on from a moment of a replay."""

    replay: str
    inputs: Count
    ms: Count
    seat: Count = 0
    keep_progress: bool = False
    give_up: str = ""


class Seek(Message):
    """Goes to a moment of a replay."""

    ms: Count | UnsetType = UNSET
    inputs: Count | UnsetType = UNSET


class Step(Message):
    """Goes one turn on or back in a replay."""

    forward: bool
    seat: Count = 0


Replacing = New | Challenge | Fork
Alone = Open | New | Challenge | Duel | Fork | Exercise | Position | Hint | Pause
AsMember = Ready | SitOut | Team
AsHost = Handicap | Bot | Remove | Allow | HandOver | Settings | Start
PLAY_DECODER = msgspec.json.Decoder(
    Key | Ping | Name | Host | Join | Watch | Leave | Alone | AsMember | AsHost
)
WARM_UP_DECODER = msgspec.json.Decoder(Key | Exercise | Ping)
REPLAY_DECODER = msgspec.json.Decoder(Seek | Step | Hint | Ping)


class _Numbered(Struct):
    """Any message, as far as its `seq` goes."""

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
