"""How fast something secret may be guessed."""

from collections import OrderedDict

from games.play.protocol.bucket import Bucket
from games.play.runtime.clock import Clock

ADDRESSES_REMEMBERED = 1000

Rate = tuple[float, int]  # wrong guesses a second, and in a burst


class GuessLimit:
    """An allowance of wrong guesses for each address, and one for all of them together.

    A guess is taken from it before it is checked. Otherwise a guesser could tell a right one by
    its not being refused.
    """

    def __init__(self, clock: Clock, from_one_address: Rate, from_all: Rate) -> None:
        self._clock = clock
        self._from_one_address = from_one_address
        self._from_all = Bucket(*from_all, clock.now())
        self._by_address: OrderedDict[str, Bucket] = OrderedDict()

    def take(self, address: str) -> bool:
        now = self._clock.now()
        return self._allowance(address).take(now) and self._from_all.take(now)

    def give_back(self, address: str) -> None:
        """The guess was right."""
        self._allowance(address).give_back(1)
        self._from_all.give_back(1)

    def _allowance(self, address: str) -> Bucket:
        bucket = self._by_address.pop(address, None)
        self._by_address[address] = bucket or Bucket(*self._from_one_address, self._clock.now())
        if len(self._by_address) > ADDRESSES_REMEMBERED:
            self._by_address.popitem(last=False)
        return self._by_address[address]
