"""The garbage that waits for one player, and the attack that they have yet to send."""

from fractions import Fraction

from games.core.rng import Stream
from games.tetris.well import WIDTH, Well

WHOLE = Fraction(1)


class _Scale:
    """Scales whole rows. What is left of a row carries over to the next time."""

    def __init__(self, factor: Fraction) -> None:
        self._times, self._parts = factor.as_integer_ratio()
        self._left = 0

    def apply(self, rows: int) -> int:
        rows, self._left = divmod(rows * self._times + self._left, self._parts)
        return rows


class Garbage:
    """One player's incoming and outgoing rows."""

    def __init__(self, strength: Fraction = WHOLE, exposure: Fraction = WHOLE) -> None:
        """`strength` scales the player's attacks, and `exposure` those that are sent to them."""
        self.waiting: list[int] = []  # the hole of each row, oldest first
        self.outgoing = 0
        self._strength = _Scale(strength)
        self._exposure = _Scale(exposure)

    def attack(self, rows: int) -> None:
        """Cancel waiting rows, and send the rest."""
        rows = self._strength.apply(rows)
        self.outgoing += max(rows - len(self.waiting), 0)
        del self.waiting[:rows]

    def receive(self, rows: int, hole: int) -> int:
        """Returns how many rows got past the shield."""
        rows = self._exposure.apply(rows)
        self.waiting += [hole] * rows
        return rows

    def enter(self, well: Well, most: int) -> bool:
        """Let waiting rows in. Returns False if they pushed a cell out of the well."""
        holes, self.waiting = self.waiting[:most], self.waiting[most:]
        return all(well.push_up(hole) for hole in holes)


class MessyRows:
    """Garbage to dig through: no row has its hole where the last one had."""

    def __init__(self, seed: str) -> None:
        self._holes = Stream(seed, "garbage")
        self._last_hole: int | None = None

    def push_into(self, well: Well) -> bool:
        """Returns False if that pushed a cell out of the well."""
        self._last_hole = self._holes.pick([n for n in range(WIDTH) if n != self._last_hole])
        return well.push_up(self._last_hole)
