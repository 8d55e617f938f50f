"""Where new tiles come from."""

from array import array

from games.core.rng import Stream

ROLLS_PER_PAGE = 64


class Dice:
    """Two fractions for each numbered roll.

    A roll can be asked for again, which is how undo brings the same tile back. Rolls come in
    pages, each from its own stream, so only one page is ever in memory.
    """

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._page_number = -1
        self._page = array("d")

    def roll(self, number: int) -> tuple[float, float]:
        page_number, line = divmod(number, ROLLS_PER_PAGE)
        if page_number != self._page_number:
            stream = Stream(self._seed, f"tiles{page_number}")
            self._page = array("d", [stream.fraction() for _ in range(2 * ROLLS_PER_PAGE)])
            self._page_number = page_number
        return self._page[2 * line], self._page[2 * line + 1]
