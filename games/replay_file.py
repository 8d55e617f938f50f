"""The replay file: writing one, and reading and checking one that comes back."""

import hashlib
import json
import re
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from games import catalog
from games.core.game import Status
from games.core.keys import KEY_BITS, MARKS, REPEATED, TAPPED
from games.core.match import AnyMatch
from games.core.recording import Checkpoint, LogError, play_through
from games.core.setup import Setup, SetupError, UnknownRulesError

FORMAT = "tilehall-replay"
VERSION = 1
MAX_BYTES = 32 * 1024 * 1024
# Everything in a true file but its inputs is small. These are several times what a server writes.
MAX_PARTS = 20_000
MAX_HEAD_BYTES = 128 * 1024
MAX_MS = 10**13
MAX_ERROR_LENGTH = 300

# A page says these in the player's language.
Cause = Literal["cut_short", "edited", "empty", "newer", "not_a_replay", "too_large", "too_long"]


class ReplayError(ValueError):
    """A replay file does not hold. The text names the cause, in one short line."""

    def __init__(self, code: Cause, text: str) -> None:
        """The text may quote the file, which can hold anything."""
        self.code = code
        line = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:MAX_ERROR_LENGTH])
        super().__init__(line[:MAX_ERROR_LENGTH] + "..." * (len(text) > MAX_ERROR_LENGTH))


class EditedError(ReplayError):
    """A replay file is not as a server wrote it."""

    def __init__(self, detail: str) -> None:
        super().__init__("edited", f"the file was edited: {detail}")


class ReplayPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    """How the game ended for one player."""

    name: str
    status: Status
    score: int
    place: int | None


class Replay(Struct, frozen=True, forbid_unknown_fields=True):
    """A replay, field for field as its file has it."""

    format: str
    version: int
    game: str
    mode: str
    score: int
    ms: int
    players: list[ReplayPlayer]
    setup: Setup
    checksum: str
    inputs: list[int]
    repeats: list[int] | UnsetType = UNSET  # the inputs that are, by index from 0

    def log(self) -> list[int]:
        """The inputs as a server logs them, where a key itself says whether it is a repeat."""
        if self.repeats is UNSET:
            return self.inputs
        log = self.inputs.copy()
        log[2::3] = [key if key in MARKS else key + TAPPED for key in log[2::3]]
        for index in self.repeats:
            log[3 * index + 2] += REPEATED - TAPPED
        return log


class _WithSetup(Struct):
    """A replay file, as far as its setup goes."""

    setup: dict[str, Any]  # only its rules id says which title's it is


def players_of(match: AnyMatch, names: list[str]) -> list[ReplayPlayer]:
    return [
        ReplayPlayer(name, game.status, game.score, place)
        for name, game, place in zip(names, match.games, match.places, strict=True)
    ]


def build(setup: Setup, players: list[ReplayPlayer], ms: int, log: list[int]) -> Replay:
    rules = catalog.rule_set(setup.rules)
    score = min(players, key=lambda player: player.place or 0).score
    head = (FORMAT, VERSION, rules.title, rules.mode, score, ms, players, setup)
    replay = Replay(*head, "", *_inputs_and_repeats(log))
    checksum = hashlib.sha256(msgspec.json.encode(replay, order="sorted")).hexdigest()
    return replace(replay, checksum=checksum)


def encode(replay: Replay) -> str:
    """Pure ASCII, so that no editor's choice of encoding can spoil a name."""
    text = msgspec.json.encode(replay).decode()
    return text if text.isascii() else re.sub(r"[^\0-\x7f]+", _escape, text)


def verify(data: bytes, checkpoint: Checkpoint = lambda: None) -> Replay:
    return verify_and_play(data, checkpoint)[0]


def verify_and_play(data: bytes, checkpoint: Checkpoint) -> tuple[Replay, AnyMatch]:
    """Play a file's game again, and return the file only if all that it claims comes true."""
    try:
        claimed = _decode(data)
        catalog.check_origin(claimed.setup)
        match = catalog.start(claimed.setup)
        log = claimed.log()
        play_through(match, log, claimed.ms, checkpoint)
    except SetupError as error:
        text = f"the file was edited or is from a newer version: {error}"
        raise ReplayError(
            "newer" if isinstance(error, UnknownRulesError) else "edited", text
        ) from None
    except LogError as error:
        raise EditedError(f"{error}") from None
    if len(claimed.players) != len(match.games):
        raise EditedError("its players do not match its setup")
    names = [player.name for player in claimed.players]
    actual = build(claimed.setup, players_of(match, names), match.now, log)
    for field in ("game", "mode", "score", "ms", "players"):
        claim, truth = (msgspec.json.encode(getattr(each, field)) for each in (claimed, actual))
        if claim != truth:
            raise EditedError(
                f"it claims {field} {claim.decode()}, but its inputs give {truth.decode()}"
            )
    ends_when_left = catalog.rule_set(claimed.setup.rules).ends_when_left
    if not (match.finished or match.games[0].has_result or ends_when_left):
        raise EditedError("its inputs stop before the game's end")
    if (claimed.inputs, claimed.repeats) != (actual.inputs, actual.repeats):
        raise EditedError("its inputs or its repeats are not as a server writes them")
    if claimed.checksum != actual.checksum:
        raise EditedError("its checksum does not match its content")
    return actual, match


def _inputs_and_repeats(log: list[int]) -> tuple[list[int], list[int] | UnsetType]:
    """A game that began before repeats were logged has none."""
    logged = log[2::3]
    kinds = set(logged) - MARKS
    if max(kinds, default=0) <= KEY_BITS:
        return log, UNSET
    inputs = log.copy()
    inputs[2::3] = [key & KEY_BITS for key in logged]
    if min(kinds) <= KEY_BITS:
        return inputs, UNSET
    return inputs, [index for index, key in enumerate(logged) if key & REPEATED]


def _escape(found: re.Match[str]) -> str:
    return json.dumps(found[0])[1:-1]


def _decode(data: bytes) -> Replay:
    document = _parse(data)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ReplayError("not_a_replay", "this is not a Tilehall replay")
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ReplayError(
            "newer",
            "the file is from a newer version of Tilehall "
            f"(format {version}; this reads {VERSION})",
        )
    try:
        fields = msgspec.convert(document, _WithSetup).setup
        setup = catalog.read_setup(fields)
        common = {name: fields[name] for name in ("rules", "seed")}
        replay = replace(msgspec.convert(document | {"setup": common}, Replay), setup=setup)
        # Encoding also refuses half of a surrogate pair.
        head = msgspec.json.encode(replace(replay, inputs=[], repeats=UNSET))
    except (msgspec.ValidationError, UnicodeError) as error:
        raise EditedError(f"{error}") from None
    if len(head) > MAX_HEAD_BYTES:
        raise EditedError("a name or its setup is far too long")
    if not all(0 <= index < len(replay.inputs) // 3 for index in replay.repeats or ()):
        raise EditedError("one of its repeats is no input")
    if replay.ms > MAX_MS:
        raise EditedError("no game lasts that long")
    if replay.version != VERSION:
        raise EditedError(f"there is no format version {replay.version}")
    return replay


def _parse(data: bytes) -> Any:
    if len(data) > MAX_BYTES:
        raise ReplayError(
            "too_large", f"the file is too large: the limit is {MAX_BYTES // 2**20} MiB"
        )
    try:
        # Finds UTF-8, UTF-16 and UTF-32, with or without a byte order mark.
        text = data.decode(json.detect_encoding(data)).strip("\ufeff\x1a\0 \t\r\n")
    except UnicodeDecodeError:
        raise ReplayError(
            "not_a_replay", "the file is cut short, or is not UTF-8 or UTF-16 text"
        ) from None
    if not text:
        raise ReplayError("empty", "the file is empty")
    if sum(map(text.count, '[{"')) > MAX_PARTS:  # each would take many times its size in memory
        raise ReplayError(
            "not_a_replay", "this is not a Tilehall replay: it has too many lists and texts"
        )
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if text.startswith("{") and text.count("{") > text.count("}"):
            raise ReplayError("cut_short", "the file is cut short") from None
        raise ReplayError("not_a_replay", f"the file is not valid JSON: {error}") from None
    except ReplayError:
        raise
    except (RecursionError, ValueError):
        raise ReplayError(
            "not_a_replay", "the file is nested too deeply or has too long a number"
        ) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs disagree on which of two equal keys counts, so such a file claims two things."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise EditedError(f"{key!r} appears twice")
        fields[key] = value
    return fields
