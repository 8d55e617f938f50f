"""Versus: the same pieces for all, garbage between them, and the last one standing wins."""

from games.core import keys
from games.core.match import Contest
from games.core.rng import Stream
from games.core.setup import MAX_ATTACK_PERCENT, SetupError
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup
from games.tetris.well import WIDTH


class Versus(Contest[ModernTetris]):
    def __init__(self, rules: Rules, setup: TetrisSetup) -> None:
        attacks = setup.attack or (100,) * setup.seats
        if len(attacks) != setup.seats or not all(0 <= a <= MAX_ATTACK_PERCENT for a in attacks):
            raise SetupError(f"attack must be 0 to {MAX_ATTACK_PERCENT} percent for each player")
        super().__init__(setup, [ModernTetris(rules, setup, percent) for percent in attacks])
        self._holes = Stream(setup.seed, "garbage")
        self._last_target = list(range(setup.seats))
        self._out_at: dict[int, int] = {}
        for seat in range(setup.seats):
            self.press(seat, keys.ENTER)

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        game = self.games[seat]
        if game.garbage.outgoing:
            self._send(seat, game.garbage.outgoing)
            game.garbage.outgoing = 0
        if game.finished:
            self._out_at[seat] = self.now
            self._place(list(self._out_at))
            if len(self._out_at) >= len(self.games) - 1:
                # Let this millisecond run out: whoever else loses in it shares the place.
                self.deadline = self.now + 1

    def _send(self, attacker: int, rows: int) -> None:
        """Give the rows to the attacker's next surviving opponent."""
        count = len(self.games)
        for step in range(1, count + 1):
            target = (self._last_target[attacker] + step) % count
            if target != attacker and not self.games[target].finished:
                self._last_target[attacker] = target
                self.games[target].garbage.waiting += [self._holes.pick(range(WIDTH))] * rows
                self.changed.add(target)
                return

    def _merit(self, seat: int) -> tuple[int, ...]:
        return (seat not in self._out_at, self._out_at.get(seat, 0))
