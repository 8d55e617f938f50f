"""English and Simplified Chinese. The .po file is read as it is, so nothing is compiled."""

from functools import cache
from pathlib import Path

from babel.messages.catalog import Message
from babel.messages.pofile import read_po
from flask import g, request

LANGUAGE_COOKIE = "tilehall_lang"
SOURCE_LANGUAGE = "en"
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans"}
TRANSLATIONS = Path(__file__).parents[2] / "translations"


def N_(text: str) -> str:  # noqa: N802
    """Mark a text that is translated later."""
    return text


def known_language(tag: str) -> str | None:
    primary = tag.lower().replace("_", "-").partition("-")[0]
    return primary if primary in LANGUAGE_TAGS else None


def chosen_language() -> str | None:
    """From the link, or else the player's earlier choice."""
    wishes = (request.args.get("lang", ""), request.cookies.get(LANGUAGE_COOKIE, ""))
    return next(filter(None, map(known_language, wishes)), None)


def language() -> str:
    if not (code := g.get("language")):
        preferred = (known_language(tag) for tag, quality in request.accept_languages if quality)
        code = g.language = chosen_language() or next(filter(None, preferred), SOURCE_LANGUAGE)
    return str(code)


def gettext(text: str, code: str | None = None) -> str:
    message = _catalog(code or language()).get(text)
    return str(message.string) if message else text


@cache
def _catalog(code: str) -> dict[str, Message]:
    if code == SOURCE_LANGUAGE:
        return {}
    with (TRANSLATIONS / f"{code}.po").open("rb") as file:
        return {str(message.id): message for message in read_po(file) if message.id}
