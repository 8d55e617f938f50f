"""Positions, guides and whole games of Tetris, as fumen."""

from collections.abc import Iterable, Iterator

from games.core.exercise import Drill
from games.core.notation import Guides, Notation, Page
from games.core.recording import Checkpoint
from games.core.setup import Options, SetupError
from games.tetris.fumen import reader, task, writer
from games.tetris.fumen.format import HIGHEST_STACK, ROWS, Position
from games.tetris.game import Tetris
from games.tetris.modern.game import ModernTetris
from games.tetris.setup import TetrisSetup

PAGES_PER_CHECKPOINT = 32


def _read(text: str, page: int) -> Options:
    return TetrisSetup.spell_out({"fumen": text, "page": page})


def _write(setup: TetrisSetup) -> str:
    return writer.write_position(Position(setup.board or [], setup.queue, setup.hold))


def _write_game(game: Tetris, steps: Iterable[object], checkpoint: Checkpoint) -> str:
    """A page for each piece that was not taken back."""
    if not isinstance(game, ModernTetris):
        raise SetupError("fumen is for modern Tetris, and this game is classic")
    pages: list[writer.Turn] = []
    stack = game.well.stack
    for _ in steps:
        if game.pieces > len(pages) and game.last_lock:
            pages.append((stack, game.last_lock.piece.moved(down=-len(game.well.rows))))
        del pages[game.pieces :]
        stack = game.well.stack

    def with_checkpoints() -> Iterator[writer.Turn]:
        for index, page in enumerate(pages or [(stack, None)]):
            if index % PAGES_PER_CHECKPOINT == 0:
                checkpoint()
            yield page

    return writer.write(with_checkpoints())


def _page(text: str, number: int) -> Page:
    fumen = reader.read(text)
    page, *_ = pages = fumen.from_page(number)
    return Page(
        text=fumen.text,
        number=number,
        count=len(fumen.pages),
        breaks_off=fumen.breaks_off,
        board=page.rows[-HIGHEST_STACK:],
        kind=page.piece.kind if page.piece else "",
        cells=page.piece.cells(HIGHEST_STACK - ROWS) if page.piece else [],
        comment=page.comment.words,
        has_task=task.has_task(pages),
    )


def _task(text: str, number: int) -> str:
    return writer.write_position(task.task_from(reader.read(text).from_page(number)))


def _drill(text: str) -> Drill:
    return task.drill_of(task.task_from(reader.read(text).pages))


NOTATION = Notation("fumen", "zen", _read, _write, _write_game, Guides(_page, _task, _drill))
