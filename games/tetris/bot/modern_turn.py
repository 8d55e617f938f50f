"""One turn of modern Tetris: which landing to choose, and the keys that reach it."""

from random import Random
from typing import NamedTuple

from games.core import keys
from games.tetris.bot.bits import CELLS, RIM, ROW, from_rows, height_of, shadow_of, shifted
from games.tetris.bot.falling import Physics
from games.tetris.bot.forms import FORMS, place_of
from games.tetris.bot.futures import (
    EARNED,
    NOTHING,
    PROMISE,
    SPINS,
    WELL,
    Choice,
    Future,
    Outlook,
    after,
    choices,
)
from games.tetris.bot.landings import NO_SPIN, Landing, landings
from games.tetris.bot.levels import Skill
from games.tetris.bot.observation import Pose, TetrisObservation
from games.tetris.bot.routes import Press, Routes, Start
from games.tetris.bot.search import best_first_move
from games.tetris.bot.weights import Weights
from games.tetris.modern.game import spawned
from games.tetris.modern.turn_state import TurnState
from games.tetris.pieces import KINDS, Piece

_KEYS_TO_STEER = 2  # after the first, to get a piece over most places


class _Option(NamedTuple):
    """The falling piece, or the one that hold would bring."""

    choice: Choice
    hold: list[Press]
    routes: Routes


_Offers = list[tuple[_Option, list[Landing]]]


class ModernTurn:
    """Chooses one piece's landing and keys."""

    def __init__(
        self,
        observation: TetrisObservation,
        pose: Pose,
        turn_state: TurnState,
        skill: Skill,
        weights: Weights,
    ) -> None:
        self._turn_state, self._skill = turn_state, skill
        self._well = from_rows(observation.stack)
        self._piece = pose.of(spawned(pose.kind))
        self._held = KINDS.index(turn_state.held) if turn_state.held else NOTHING
        queue = tuple(map(KINDS.index, pose.kind + observation.preview))
        self.outlook = Outlook(queue, weights, skill.holds, skill.spins, self._is_heavy())
        streak = (turn_state.back_to_back, turn_state.clears_in_a_row)
        self.now: Future = (0, 0, self._well, self._held, 0, *streak, turn_state.garbage, 0, 0)

    def at_once(self) -> list[Press]:
        """The best keys, if no time passes between them."""
        options = self._options(Physics(), [])
        option, landing = self._choose([(each, each.routes.landings()) for each in options], [])
        return option.hold + option.routes.to(landing)

    def every_route(self) -> dict[tuple[str, Landing], list[Press]]:
        """The keys to each piece's each landing, if no time passes between them.

        Those without hold come first, and among them the spins.
        """
        found: dict[tuple[str, Landing], list[Press]] = {}
        for option in self._options(Physics(), []):
            for landing in sorted(option.routes.landings(), key=lambda each: -each[1]):
                presses = option.hold + option.routes.to(landing)
                found.setdefault((KINDS[option.choice[0]], landing), presses)
        return found

    def by_hand(self, chance: Random, pauses: list[int]) -> list[Press]:
        """Keys that hold under gravity, with the mistakes of the skill."""
        options = self._options(Physics.of(self._turn_state.timing), pauses)
        # Finding every route costs more than a small search, and the best landing seldom lacks one.
        is_heavy = self.outlook.is_heavy
        hopes = [(each, landings(self._well, each.choice[0], is_heavy)) for each in options]
        if presses := self._attempt(self._within_skill(hopes), chance):
            return presses
        sure = [(each, each.routes.landings()) for each in options]
        return self._attempt(self._within_skill(sure), chance) or self._attempt(sure, chance)

    def _attempt(self, offers: _Offers, chance: Random) -> list[Press]:
        """No keys, if nothing is on offer or the chosen landing has no route."""
        errors = [chance.gauss(0, self._skill.misjudgement) for _, places in offers for _ in places]
        if not errors:
            return []
        option, landing = self._choose(offers, errors)
        presses = option.routes.to(landing)
        if presses and chance.random() < self._skill.misdrops:
            presses = option.routes.to(self._beside(landing, chance.choice((-1, 1)))) or presses
        return presses and option.hold + presses

    def _within_skill(self, offers: _Offers) -> _Offers:
        if self._skill.spins:
            return offers
        shadow, tucks = shadow_of(self._well), self._skill.tucks

        def plain(places: list[Landing]) -> list[Landing]:
            return [
                (cells, NO_SPIN)
                for cells, spin in places
                if not cells & shadow or (tucks and spin == NO_SPIN)
            ]

        return [(option, plain(places)) for option, places in offers]

    def _choose(self, offers: _Offers, errors: list[float]) -> tuple[_Option, Landing]:
        moves = [(option, landing) for option, places in offers for landing in places]
        firsts = [
            future
            for option, places in offers
            for future in after(self.now, option.choice, places, self.outlook)
        ]
        for index, error in enumerate(errors):
            future = firsts[index]
            firsts[index] = (future[PROMISE] + error, future[EARNED] + error, *future[WELL:])
        return moves[best_first_move(firsts, self.outlook, self._skill.beam)]

    def _options(self, physics: Physics, pauses: list[int]) -> list[_Option]:
        start = self._start()
        stay, *swaps = choices(self.outlook.queue, self._held, 0)
        routes = Routes(self._well, start, physics, pauses)
        options = [_Option(stay, [], routes)]
        if swaps and self._turn_state.can_hold and self._skill.holds:
            hold = routes.first_press(keys.HOLD)
            swapped = spawned(KINDS[swaps[0][0]])
            if self._fits(swapped):
                swapped = lower if self._fits(lower := swapped.moved(down=1)) else swapped
                start = Start(swapped, timer_from=hold.at_ms, held_at=hold.at_ms)
                routes = Routes(self._well, start, physics, pauses)
                options.append(_Option(swaps[0], [hold], routes))
        return options

    def _start(self) -> Start:
        timing, spin = self._turn_state.timing, SPINS.index(self._turn_state.spin)
        if timing is None:
            return Start(self._piece, spin=spin)
        resets_left = max(timing.lock_resets - timing.resets_used, 0)
        return Start(self._piece, timing.timer_from, spin, resets_left, timing.lowest_row)

    def _fits(self, piece: Piece) -> bool:
        form = FORMS[KINDS.index(piece.kind)][piece.turn]
        return not form.mask << place_of(piece) & self._well

    def _is_heavy(self) -> bool:
        """Whether a new piece is on the stack before these hands can steer it clear."""
        if self._turn_state.timing is None:
            return False
        step_ms, rows = self._turn_state.timing.gravity
        steering_ms = self._skill.look_ms + _KEYS_TO_STEER * self._skill.key_ms
        return steering_ms * rows // step_ms > max(RIM - height_of(self._well), _KEYS_TO_STEER)

    def _beside(self, landing: Landing, side: int) -> Landing:
        """The same turn of the piece, dropped one column to the side, unless a wall is there."""
        cells = shifted(landing[0], side)
        if cells & ~CELLS or cells.bit_count() < 4:
            return landing
        cells <<= (height_of(self._well) + 1) * ROW
        while cells.bit_count() == (lower := cells >> ROW).bit_count() and not lower & self._well:
            cells = lower
        return cells, NO_SPIN
