"""Expectimax: the best of the player's moves, averaged over the tiles that chance may add."""

from collections.abc import Mapping
from typing import Protocol

from games.core.keys import LEFT
from games.twenty48.board import slide
from games.twenty48.solver.heuristic import Heuristic
from games.twenty48.solver.ladder import Ladder
from games.twenty48.solver.lines import Move, moves
from games.twenty48.solver.network import Network
from games.twenty48.solver.observation import Twenty48Observation

# For each move after the first, the most new tiles that are tried before it. That bounds the work:
# (a, b) is a 3-ply search of at most 4 * 4a * 4b boards, and () is a 1-ply search of four.
Widths = tuple[int, ...]
LEAST_WIDTH = 2  # a 2 and a 4

WINNING_EDGE = 1.03  # a win that ends the game is worth this many times the best move
WORTH_OF_A_MOVE_LATER = 0.9  # of a solved puzzle


class Evaluator(Protocol):
    """Says what a board is worth."""

    @property
    def worth_of_a_point(self) -> int: ...

    @property
    def at_start(self) -> float:
        """The worth of a new game."""

    def worth(self, slid: bytes) -> float:
        """Of a board that has yet to get its new tile. Above 0, which is a lost game's."""


class Search:
    """One look ahead from one observation."""

    def __init__(self, observation: Twenty48Observation, network: Network, widths: Widths) -> None:
        self.evaluator: Evaluator = (
            network if network.knows(observation) else Heuristic(observation.size)
        )
        self._observation = observation
        self._widths = widths
        self._known: list[dict[bytes, float]] = [{} for _ in range(len(widths) + 1)]  # by ply

    def worths(self) -> dict[int, float]:
        """What each key that slides something is worth."""
        worths = {
            key: points * self.evaluator.worth_of_a_point + self._after_slide(slid, 0)
            for key, slid, points in self._moves(self._observation.cells)
        }
        win = max(self.evaluator.at_start, WINNING_EDGE * max(worths.values(), default=0))
        return {key: win if self._wins(key) else worth for key, worth in worths.items()}

    def best(self, worths: Mapping[int, float]) -> int:
        """If no key slides anything, all are alike."""
        return max(worths, key=worths.__getitem__, default=LEFT)

    def worth_of_waiting(self) -> float:
        """Of a key that slides nothing, in the rules where that brings a tile all the same."""
        return self._after_slide(self._observation.cells, 0)

    def worth_with_tile(self, cells: bytes, ply: int = 0) -> float:
        """Of a board that has got its new tile, and so of the best move from there."""
        worth_of_a_point, best = self.evaluator.worth_of_a_point, 0.0
        for _, slid, points in self._moves(cells):
            worth = points * worth_of_a_point + self._after_slide(slid, ply + 1)
            if worth > best:
                best = worth
        return best

    def _moves(self, cells: bytes) -> list[Move]:
        return moves(cells, self._observation.size, self._observation.merges_chain)

    def _wins(self, key: int) -> bool:
        observation = self._observation
        return (
            observation.final_tile is not None
            and observation.final_tile
            in slide(observation.cells, observation.size, key, observation.merges_chain).made
        )

    def _after_slide(self, slid: bytes, ply: int) -> float:
        known = self._known[ply]
        if slid not in known:
            is_leaf = ply == len(self._widths)
            known[slid] = self.evaluator.worth(slid) if is_leaf else self._over_tiles(slid, ply)
        return known[slid]

    def _over_tiles(self, slid: bytes, ply: int) -> float:
        expected = 0.0
        for cells, chance in new_tiles(slid, self._observation.chance_of_four, self._widths[ply]):
            expected += chance * self.worth_with_tile(cells, ply)
        return expected


class PuzzleSearch(Search):
    """Looks for the goal in few moves, and cares nothing for what comes after it."""

    def __init__(self, observation: Twenty48Observation, network: Network, widths: Widths) -> None:
        super().__init__(observation, network, widths)
        assert observation.final_tile
        self._goal = observation.final_tile.bit_length() - 1
        self._given_goals = observation.cells.count(self._goal)  # these solve nothing
        self.evaluator = Ladder(observation.size, self._goal)

    def _after_slide(self, slid: bytes, ply: int) -> float:
        if slid.count(self._goal) > self._given_goals:
            return WORTH_OF_A_MOVE_LATER**ply
        return super()._after_slide(slid, ply)


def search_for(observation: Twenty48Observation, network: Network, widths: Widths) -> Search:
    return (PuzzleSearch if observation.is_puzzle else Search)(observation, network, widths)


def new_tiles(slid: bytes, chance_of_four: float, width: int) -> list[tuple[bytes, float]]:
    """The boards that chance may make, each with its probability.

    If there are more than `width`, a sample spread over the board stands in.
    """
    empty = [square for square, power in enumerate(slid) if not power]
    twos = min(len(empty), width - max(1, int(width * chance_of_four)))
    fours = min(len(empty), width - twos)
    boards = []
    for tile, count, chance in ((b"\1", twos, 1 - chance_of_four), (b"\2", fours, chance_of_four)):
        for sample in range(count):
            square = empty[(2 * sample + 1) * len(empty) // (2 * count)]
            boards.append((slid[:square] + tile + slid[square + 1 :], chance / count))
    return boards
