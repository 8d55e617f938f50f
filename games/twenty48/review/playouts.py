"""What comes of a slide, when a player who errs goes on from it many times."""

from dataclasses import dataclass
from random import Random

from games.core.keys import DOWN
from games.twenty48.board import with_tile
from games.twenty48.solver.coach import CARELESS_SHARE, upright_moves
from games.twenty48.solver.lines import Move
from games.twenty48.solver.network import Network

SLIDES = 20


@dataclass
class Playouts:
    """The runs so far from one slide. Its board has its home at the top left."""

    slid: bytes
    points: int  # that the slide itself scored
    runs: int = 0
    worth: float = 0  # of all runs together
    ended: int = 0
    off_corner: int = 0

    def run_up_to(self, runs: int, network: Network, chance_of_four: float) -> None:
        """A run's luck goes by its number, so that two slides are compared on the same."""
        while self.runs < runs:
            self._run(Random(self.runs), network, chance_of_four)
            self.runs += 1

    def _run(self, chance: Random, network: Network, chance_of_four: float) -> None:
        slid = self.slid
        self.worth += self.points
        for _ in range(SLIDES):
            where, which, care, whim = (chance.random() for _ in range(4))
            cells, _ = with_tile(slid, where, 2 if which < chance_of_four else 1)
            if not (options := _habitual(cells)):
                self.ended += 1
                break
            if care < CARELESS_SHARE or len(options) == 1:
                _, slid, points = options[int(whim * len(options))]
            else:
                _, slid, points = max(options, key=lambda move: move[2] + network.worth(move[1]))
            self.worth += points
        else:
            self.worth += network.worth(slid)
        self.off_corner += slid[0] != max(slid)


def _habitual(cells: bytes) -> list[Move]:
    """The slides that keep to the home edge, and to the corner, as far as any does."""
    options = upright_moves(cells)
    options = [move for move in options if move[0] != DOWN] or options
    if cells[0] == max(cells):
        return [move for move in options if move[1][0] >= cells[0]] or options
    return options
