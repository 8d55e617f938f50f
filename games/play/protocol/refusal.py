"""Saying no to a message."""

from typing import Any

from games.play.protocol.outgoing import Error


class Refusal(Exception):  # noqa: N818
    """A no to a message, sent as an `error`. Raise it before changing anything."""

    def __init__(self, code: str, message: str, **details: Any) -> None:
        super().__init__(message)
        self.code = code
        self.answer = Error(code, message, **details)
