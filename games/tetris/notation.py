"""Positions and whole games of Tetris, as fumen."""

from collections.abc import Iterable, Iterator

from games.core.notation import Notation
from games.core.recording import Checkpoint
from games.core.setup import SetupError
from games.tetris import fumen
from games.tetris.game import Tetris
from games.tetris.modern.game import ModernTetris
from games.tetris.setup import TetrisSetup

PAGES_PER_CHECKPOINT = 32


def _write(setup: TetrisSetup) -> str:
    return fumen.write_position(fumen.Position(setup.board or [], setup.queue, setup.hold))


def _write_game(game: Tetris, steps: Iterable[object], checkpoint: Checkpoint) -> str:
    """A page for each piece that was not taken back."""
    if not isinstance(game, ModernTetris):
        raise SetupError("fumen is for modern Tetris, and this game is classic")
    pages: list[fumen.Page] = []
    stack = game.well.stack
    for _ in steps:
        if game.pieces > len(pages) and game.last_lock:
            pages.append(fumen.Page(stack, game.last_lock.piece.moved(down=-len(game.well.rows))))
        del pages[game.pieces :]
        stack = game.well.stack

    def with_checkpoints() -> Iterator[fumen.Page]:
        for index, page in enumerate(pages or [fumen.Page(stack)]):
            if index % PAGES_PER_CHECKPOINT == 0:
                checkpoint()
            yield page

    return fumen.write(with_checkpoints())


NOTATION = Notation("fumen", "zen", lambda text: fumen.read(text)._asdict(), _write, _write_game)
