"""The places that a piece could have had, and how much worse each is than the best.

There is more than one sound way to stack. A modern placement is as good as the style that likes
it most says, out of those that serve the mode's aim. Losses are in rows of attack.
"""

from typing import NamedTuple, Protocol

from games.tetris.bot.bits import from_cells, from_rows, shadow_of
from games.tetris.bot.classic_turn import classic_routes, next_landings, promise
from games.tetris.bot.futures import DEALT, HELD, PROMISE, SPINS, WELL, Future, after, choices
from games.tetris.bot.landings import NO_SPIN, landings
from games.tetris.bot.levels import FULL_STRENGTH
from games.tetris.bot.planner import TetrisPlanner
from games.tetris.bot.search import Beam, best_first_move, best_promise
from games.tetris.bot.weights import TIDY, Weights
from games.tetris.classic import ClassicTetris, spawned
from games.tetris.modern.game import ModernTetris
from games.tetris.pieces import KINDS
from games.tetris.review.moves import PlayedPiece
from games.tetris.review.reasons import holes, ready_slot, settled

LOOK_AHEAD = Beam(3, 2)
SEQUEL_LENGTH = 3
_HOLE_WEIGHTS = ("hole", "overhang", "hole_row", "burden")


class Place(NamedTuple):
    """A piece where it locks."""

    kind: str
    cells: int


class Choices(Protocol):
    """What one turn offered."""

    rows: int  # of the visible board
    well: int
    played: Place
    losses: dict[Place, float]  # at a glance

    def loss_looking_ahead(self) -> float:
        """Of the played place, with the next piece put down too."""

    def sequel(self, first: Place) -> list[Place]:
        """Where the computer would put the next pieces that the player could see."""


class ClassicChoices:
    """A classic turn, by the hint's own measure, which has looked ahead already."""

    rows = ClassicTetris.visible_rows

    def __init__(self, move: PlayedPiece) -> None:
        seen = move.observation
        assert seen.pose
        self.well = from_rows(seen.stack)
        self.played = Place(move.kind, from_cells(move.cells, self.rows))
        self._next_kind = seen.preview[0]
        routes = classic_routes(seen.stack, seen.pose.of(spawned(move.kind)))
        places = [
            Place(move.kind, from_cells(each[-1].ghost.cells(), self.rows)) for each in routes
        ]
        worths = {
            place: promise(self.well, place.cells, self._next_kind)
            for place in dict.fromkeys([*places, self.played])
        }
        self.losses = _losses(worths)

    def loss_looking_ahead(self) -> float:
        return self.losses[self.played]

    def sequel(self, first: Place) -> list[Place]:
        well, kind = settled(self.well, first.cells), self._next_kind
        return [Place(kind, cells) for _, cells in sorted(next_landings(well, kind))[-1:]]


class ModernChoices:
    """A modern turn, with the falling piece and the one that hold would bring."""

    rows = ModernTetris.visible_rows

    def __init__(self, move: PlayedPiece, planner: TetrisPlanner) -> None:
        turn = planner.full_strength(move.observation)
        self.well = from_rows(move.observation.stack)
        self.played = Place(move.kind, from_cells(move.cells, self.rows))
        self._tuned = planner.tuned
        self._move, self._now, self._outlook = move, turn.now, turn.outlook
        self._futures = {style: self._futures_in(style) for style in self._styles()}
        self._losses_by_style = {
            style: _losses({place: future[PROMISE] for place, future in futures.items()})
            for style, futures in self._futures.items()
        }
        self.losses: dict[Place, float] = {}
        for losses in self._losses_by_style.values():
            for place, loss in losses.items():
                self.losses[place] = min(loss, self.losses.get(place, loss))

    def loss_looking_ahead(self) -> float:
        """Looking ahead can only excuse."""
        style = min(self._futures, key=lambda each: self._losses_by_style[each][self.played])
        if not (at_a_glance := self._losses_by_style[style][self.played]):
            return 0.0
        outlook, futures = self._outlook._replace(weights=style), self._futures[style]
        best = best_promise([*futures.values()], outlook, LOOK_AHEAD)
        own = best_promise([futures[self.played]], outlook, LOOK_AHEAD)
        return min(max(best - own, 0), at_a_glance)

    def sequel(self, first: Place) -> list[Place]:
        found: list[Place] = []
        offers = [e for e in self._offers(self._now) if e[0] == first]
        while offers and len(found) <= SEQUEL_LENGTH:
            futures = [future for _, future in offers]
            place, future = offers[best_first_move(futures, self._outlook, FULL_STRENGTH.beam)]
            found.append(place)
            offers = self._offers(future) if future[DEALT] < len(self._outlook.queue) else []
        return found[1:]

    def _offers(self, future: Future) -> list[tuple[Place, Future]]:
        found = []
        for choice in choices(self._outlook.queue, future[HELD], future[DEALT]):
            places = landings(future[WELL], choice[0], self._outlook.is_heavy)
            futures = after(future, choice, places, self._outlook)
            found += [
                (Place(KINDS[choice[0]], e[0]), f) for e, f in zip(places, futures, strict=True)
            ]
        return found

    def _styles(self) -> list[Weights]:
        """Only a T's slot excuses a hole, and one that is ready should be used."""
        aim, tuned = self._move.aim, self._tuned
        for_quads = tuned.without_spins()._replace(**{n: getattr(TIDY, n) for n in _HOLE_WEIGHTS})
        if aim != "attack":
            return [TIDY] if aim == "dig" else [TIDY, for_quads]
        if holes(settled(self.well, self.played.cells)) > holes(self.well):
            return [TIDY, for_quads]
        return [tuned] if ready_slot(self.well) else [TIDY, for_quads, tuned]

    def _futures_in(self, style: Weights) -> dict[Place, Future]:
        """A style without spins asks for no tuck either."""
        outlook, shadow = self._outlook._replace(weights=style), shadow_of(self.well)
        found: dict[Place, Future] = {}
        for choice in choices(outlook.queue, self._now[HELD], 0):
            kind = KINDS[choice[0]]
            places = landings(self.well, choice[0], outlook.is_heavy)
            if not style.slot:
                places = [(cells, NO_SPIN) for cells, _ in places if not cells & shadow]
            if kind == self.played.kind:
                places.append((self.played.cells, SPINS.index(self._move.spin)))
            futures = after(self._now, choice, places, outlook)
            found |= {Place(kind, cells): f for (cells, _), f in zip(places, futures, strict=True)}
        return found


def _losses(worths: dict[Place, float]) -> dict[Place, float]:
    best = max(worths.values())
    return {place: best - worth for place, worth in worths.items()}
