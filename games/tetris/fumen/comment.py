"""A page's comment. One that begins with #Q= gives the held piece and the queue."""

import re
from typing import NamedTuple

from games.tetris.pieces import KINDS

_KIND = f"[{KINDS}]"
# The queue may be in small letters or have spaces, as long as it takes no part of a word.
_QUIZ = re.compile(
    rf"#Q=\s*(?i:\[({_KIND}?)\]\s*\(({_KIND}?)\))"
    rf"((?:(?i:{_KIND}+)\b|{_KIND}*)(?:\s+{_KIND}+\b)*)[\s;]*"
)


class Comment(NamedTuple):
    """The words, and the pieces that are still to come."""

    words: str = ""
    hold: str = ""
    queue: str = ""

    @classmethod
    def of(cls, text: str) -> "Comment":
        if not (quiz := _QUIZ.match(text)):
            return cls(text)
        queue = "".join((quiz[2] + quiz[3]).split())
        return cls(text[quiz.end() :], quiz[1].upper(), queue.upper())

    def after(self, kind: str) -> "Comment":
        """Once a piece has been played, by way of hold if need be. Another quiz may follow."""
        words, hold, queue = self
        if kind == queue[:1]:
            queue = queue[1:]
        elif kind == hold:
            hold, queue = queue[:1], queue[1:]
        elif kind == queue[1:2] and not hold:
            hold, queue = queue[0], queue[2:]
        return Comment(words, hold, queue) if hold or queue else Comment.of(words)
