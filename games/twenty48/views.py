"""What can be seen of a game of 2048. Squares are counted row by row from 0."""

from msgspec import Struct

from games.core.game import View


class Motion(Struct, gc=False):
    """How the tiles moved in the last slide."""

    slides: list[tuple[int, int]]
    merged: list[int]
    added: int | None


class Twenty48View(View):
    """What anyone sees of a game of 2048."""

    size: int
    board: list[tuple[int, ...]]
    moves: int
    motion: Motion | None


class Slid(View):
    """A move, before its new tile."""

    board: list[tuple[int, ...]]
    slides: list[tuple[int, int]]
    merged: list[int]
