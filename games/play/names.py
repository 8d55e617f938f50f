"""Players' names: any script, but only what can be shown on one line."""

import unicodedata
from collections.abc import Iterable

from games.play.messages import Refusal

MAX_NAME_LENGTH = 24
# These would turn the text around a name the other way.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal("bad_name", f"a name may have at most {MAX_NAME_LENGTH} characters")
    if any(
        unicodedata.category(char) == "Cc" or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        for char in name
    ):
        raise Refusal("bad_name", "a name may not hold control characters")
    if not _visible(name).strip():
        raise Refusal("bad_name", "a name may not be empty")
    return name


def told_apart(names: Iterable[str]) -> list[str]:
    """Number each name that looks like an earlier one: Ann, Ann (2), Ann (3)."""
    shown = []
    taken = set()
    for name in names:
        label, count = name, 1
        while _visible(label).casefold() in taken:
            count += 1
            label = f"{name} ({count})"
        taken.add(_visible(label).casefold())
        shown.append(label)
    return shown


def _visible(name: str) -> str:
    return "".join(char for char in name if unicodedata.category(char) != "Cf")
