"""What the bot sees of a game."""

from typing import Literal

from msgspec import Struct

from games.core.thinking import Sight
from games.tetris.game import Tetris
from games.tetris.modern.feel import Feel
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.reviving import RevivingTetris
from games.tetris.pieces import KINDS, Piece

NO_PIECE = 0  # the mark of a game that is not being played


class Pose(Struct, array_like=True, gc=False):
    kind: str
    turn: int
    row: int
    column: int

    def of(self, spawned: Piece) -> Piece:
        return spawned.moved(self.row - spawned.row, self.column - spawned.column, self.turn)


class TetrisSight(Sight):
    stack: list[str]  # top first, down to the floor
    pose: Pose | None  # None while no piece is in play
    preview: str
    pieces: int
    aim: Literal["attack", "lines"] = "lines"
    feel: Feel | None = None  # None in classic
    back_in_ms: int | None = None  # while sitting out after a top-out


class TetrisEyes:
    def look(self, game: Tetris, now: int) -> TetrisSight:
        preview = "".join([dealt.kind for dealt in game.queue.preview])
        sight = TetrisSight(game.well.stack, None, preview, game.pieces)
        if game.has_piece:
            piece = game.piece
            sight.pose = Pose(piece.kind, piece.turn, piece.row, piece.column)
            if isinstance(game, ModernTetris):
                sight.aim = "lines" if game.rules.ranks_by_time else "attack"
                sight.feel = game.feel(now)
        elif isinstance(game, RevivingTetris) and game.back_at is not None and not game.finished:
            sight.back_in_ms = game.back_at - now
        return sight

    def mark(self, game: Tetris) -> int:
        if not game.has_piece:
            return NO_PIECE
        ghost = game.piece.moved(down=game.well.drop_distance(game.piece))
        return mark_of(game.pieces, isinstance(game, ModernTetris) and game.can_hold, ghost)


def mark_of(pieces: int, can_hold: bool, ghost: Piece) -> int:
    """A plan relies on where the piece would land, not on how far it has yet to fall.

    The well changes only when a piece locks, so the count of pieces stands for it.
    """
    fields = (1 + pieces, can_hold, KINDS.index(ghost.kind), ghost.turn, ghost.row, ghost.column)
    mark = 0
    for field in fields:
        mark = mark * 64 + field
    return mark
