"""Players' names: any script, but only what can be shown on one line."""

import unicodedata
from collections.abc import Iterable

import regex

MAX_NAME_LENGTH = 24  # in characters as a person sees them
MAX_NAME_CODE_POINTS = 240  # the longest emoji has ten
# No vowels, so no words; and nothing that is easily taken for another sign.
CODE_SIGNS = "BCDFGHJKMNPQRTVWXY346789"
# These would turn the text around a name the other way.
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_CHARACTER = regex.compile(r"\X")
_INVISIBLE = regex.compile(
    r"[\p{Cf}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}"
    r"\N{OBJECT REPLACEMENT CHARACTER}\N{MUSICAL SYMBOL NULL NOTEHEAD}]"
)


class BadNameError(ValueError):
    """A name cannot be taken. The text says why."""


def clean_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_CODE_POINTS or len(_CHARACTER.findall(name)) > longest:
        raise BadNameError(f"a name may have at most {longest} characters")
    if _has_controls(name):
        raise BadNameError("a name may not hold control characters")
    if not _visible(name):
        raise BadNameError("a name may not be empty")
    return name


def plain_code(typed: str) -> str:
    """A code may be typed in any case, with spaces, or in an input method's wide letters."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def as_typed(text: str) -> str:
    """A phone may add a space, and an input method may give wide letters."""
    return unicodedata.normalize("NFKC", text).strip()


def folded(name: str) -> str:
    """The same for all the ways in which people type one name."""
    return _looks(as_typed(name))


def is_fit_to_show(label: str) -> bool:
    """For a name from another server, which may have been numbered there."""
    return len(label) <= MAX_NAME_CODE_POINTS + 16 and not _has_controls(label)


def told_apart(names: Iterable[str]) -> list[str]:
    """Number each name that looks like an earlier one: Ann, Ann (2), Ann (3)."""
    shown: list[str] = []
    taken: set[str] = set()
    for name in names:
        shown.append(_numbered(name, taken))
        taken.add(_looks(shown[-1]))
    return shown


def told_apart_from(name: str, others: Iterable[str]) -> str:
    return _numbered(name, set(map(_looks, others)))


def _numbered(name: str, taken: set[str]) -> str:
    label, count = name, 1
    while _looks(label) in taken:
        count += 1
        label = f"{name} ({count})"
    return label


def _has_controls(name: str) -> bool:
    return any(
        unicodedata.category(char) == "Cc" or unicodedata.bidirectional(char) in _DIRECTION_CONTROLS
        for char in name
    )


def _looks(name: str) -> str:
    return _visible(name).casefold()


def _visible(name: str) -> str:
    return " ".join(_INVISIBLE.sub("", name).split())
