"""From the fields of a message to the setup of a match."""

import secrets
from typing import Any

from msgspec.structs import replace

from games.core.game import Setup, SetupError
from games.core.mode import Title, Variant

PRACTICE_FIELDS = ("seed", "board", "queue", "gravity")


def fresh_seed() -> str:
    return secrets.token_urlsafe(12)


def check_fields(title: Title, fields: dict[str, Any]) -> None:
    for name in fields:
        if name not in title.fields:
            raise SetupError(f"{name} is not a field of {title.name}")


def choose_variant(title: Title, current: Variant, fields: dict[str, Any]) -> Variant:
    """The variant that a message asks for. What it leaves out stays as it is."""
    check_fields(title, fields)
    size = fields.get("size", _size_of_board(title, fields) or current.size)
    return title.variant(fields.get("mode", current.mode.name), size)


def solo_setup(variant: Variant, fields: dict[str, Any]) -> Setup:
    practice = {name: fields[name] for name in PRACTICE_FIELDS if name in fields}
    setup = Setup(variant.mode.rules_id, fresh_seed(), bool(practice), variant.size)
    return replace(setup, **practice)


def round_setup(title: Title, fields: dict[str, Any]) -> Setup:
    """What every round of a room starts from, short of its players."""
    check_fields(title, fields)
    size = _size_of_board(title, fields) or title.default_size
    return solo_setup(Variant(title.contest, size), fields)


def _size_of_board(title: Title, fields: dict[str, Any]) -> int | None:
    rows = len(fields.get("board", ()))
    return rows if rows in title.sizes else None
