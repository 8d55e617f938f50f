"""The judge behind hints and reviews on 4x4: what a board is worth to a player who errs.

The solver is right only for someone who never does. This network, which `training/train_coach.py`
made, knows the future of a player who keeps a corner and often slides without thinking.
"""

from collections.abc import Mapping

from games.core.keys import DOWN, UP
from games.twenty48.board import slide
from games.twenty48.corner import home_of, leaves_corner, turned
from games.twenty48.solver.lines import Move, moves
from games.twenty48.solver.network import SIZE, Network
from games.twenty48.solver.observation import Twenty48Observation
from games.twenty48.solver.search import Search

COACH_FILE = "twenty48/solver/coach.bin"
CARELESS_SHARE = 0.25  # of that player's slides
WIDTHS, WIDTHS_IN_DANGER = (32,), (16, 4)
LEAST_SHARE_FOR_THE_CORNER = 0.5  # of the best worth; with less, the corner is better given up
_FLIPPED = 4  # the home at the top left that runs down the column


def is_coached(observation: Twenty48Observation) -> bool:
    return Network.knows(observation) and not observation.is_puzzle


def upright_moves(cells: bytes) -> list[Move]:
    """As `moves`, but with no board left flipped."""
    return [
        (key, turned(slid, _FLIPPED) if key in (UP, DOWN) else slid, points)
        for key, slid, points in moves(cells, SIZE, False)
    ]


class FromHome:
    """The coach's network, for a player with that home."""

    worth_of_a_point = 1

    def __init__(self, network: Network, home: int) -> None:
        self.at_start = network.at_start
        self._network = network
        self._home = home

    def worth(self, slid: bytes) -> float:
        return self._network.worth(turned(slid, self._home))


class CoachSearch(Search):
    """One look ahead, with the coach's network."""

    def __init__(self, observation: Twenty48Observation, network: Network) -> None:
        super().__init__(
            observation, network, WIDTHS_IN_DANGER if observation.is_crowded else WIDTHS
        )
        self.evaluator = FromHome(network, home_of(observation.cells))

    def best(self, worths: Mapping[int, float]) -> int:
        """It keeps the corner, as the lessons teach, unless that is far worse."""
        cells, best = self._observation.cells, super().best(worths)
        keeping = {
            key: worth
            for key, worth in worths.items()
            if worth >= LEAST_SHARE_FOR_THE_CORNER * worths[best]
            and not leaves_corner(cells, slide(cells, SIZE, key, False).cells, SIZE)
        }
        return super().best(keeping) if keeping and not self._wins(best) else best

    def _moves(self, cells: bytes) -> list[Move]:
        return upright_moves(cells)
