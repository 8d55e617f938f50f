"""Saying no to a message."""

from msgspec import UNSET, UnsetType

from games.play.protocol.outgoing import Error


class Refusal(Exception):  # noqa: N818
    """Answered with an `error` message. Raise it before changing anything."""

    def __init__(self, code: str, message: str, game: str | UnsetType = UNSET) -> None:
        super().__init__(message)
        self.code = code
        self.answer = Error(code, message, game)
