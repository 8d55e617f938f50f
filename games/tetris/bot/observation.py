"""What the bot sees of a game."""

from typing import Literal

from msgspec import Struct

from games.core.engine import Observation
from games.tetris.game import Tetris
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.reviving import RevivingTetris
from games.tetris.modern.turn_state import TurnState
from games.tetris.pieces import KINDS, Piece

NO_PIECE = 0  # the mark of a game that is not being played


class Pose(Struct, array_like=True, gc=False):
    """Where the falling piece is, and how it is turned."""

    kind: str
    turn: int
    row: int
    column: int

    def of(self, spawned: Piece) -> Piece:
        return spawned.moved(self.row - spawned.row, self.column - spawned.column, self.turn)


class TetrisObservation(Observation):
    """What a player can see of a game of Tetris."""

    stack: list[str]  # top first, down to the floor
    pose: Pose | None  # None while no piece is in play
    preview: str
    pieces: int
    aim: Literal["attack", "lines"] = "lines"
    turn_state: TurnState | None = None  # None in classic
    later: str = ""  # pieces that an exercise gives, beyond the preview
    presses: int = 0  # that have steered this piece so far
    back_in_ms: int | None = None  # while sitting out after a top-out


class TetrisObserver:
    """Makes those observations."""

    def observe(self, game: Tetris, now: int) -> TetrisObservation:
        preview = "".join([dealt.kind for dealt in game.queue.preview])
        observation = TetrisObservation(game.well.stack, None, preview, game.pieces)
        if game.has_piece:
            piece = game.piece
            observation.pose = Pose(piece.kind, piece.turn, piece.row, piece.column)
            observation.presses = game.tally.presses
            if isinstance(game, ModernTetris):
                observation.aim = "lines" if game.rules.is_race else "attack"
                observation.turn_state = game.turn_state(now)
                observation.later = game.queue.later
        elif isinstance(game, RevivingTetris) and game.back_at is not None and not game.finished:
            observation.back_in_ms = game.back_at - now
        return observation

    def fingerprint(self, game: Tetris) -> int:
        if not game.has_piece:
            return NO_PIECE
        ghost = game.piece.moved(down=game.well.drop_distance(game.piece))
        return fingerprint_of(game.pieces, isinstance(game, ModernTetris) and game.can_hold, ghost)


def fingerprint_of(pieces: int, can_hold: bool, ghost: Piece) -> int:
    """A plan relies on where the piece would land, not on how far it has yet to fall.

    The well changes only when a piece locks, so the count of pieces stands for it.
    """
    fields = (1 + pieces, can_hold, KINDS.index(ghost.kind), ghost.turn, ghost.row, ghost.column)
    fingerprint = 0
    for field in fields:
        fingerprint = fingerprint * 64 + field
    return fingerprint
