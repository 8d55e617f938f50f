"""The codes by which a device joins a player. A device's own are only ever in memory."""

from collections.abc import Container
from typing import NamedTuple

from games.core.names import CODE_SIGNS, plain_code
from games.play.protocol.refusal import Refusal
from games.play.runtime.guess_limit import GuessLimit
from games.play.runtime.services import Services

CODE_LENGTH = 8
# Wrong guesses a second, and in a burst. In a code's life that is 13,000 of 110 billion.
FROM_ONE_ADDRESS = (2, 100)
FROM_ALL = (20, 1000)


class Offer(NamedTuple):
    """A device of the player who is on offer."""

    device: str
    label: str = ""
    expires_at: int | None = None  # only a code that the device itself showed has one


class PairingCodes:
    """The codes that are waiting to be used, and the limit on guessing them."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._offers: dict[str, Offer] = {}  # oldest first
        self._guesses = GuessLimit(services.clock, FROM_ONE_ADDRESS, FROM_ALL)

    def issue(self, device: str, label: str) -> str:
        limits, now = self._services.limits, self._services.clock.now()
        own = [code for code, offer in self._offers.items() if offer.device == device]
        expired = [code for code, offer in self._offers.items() if _is_over(offer, now)]
        for code in {*expired, *own[::-1][limits.codes_each - 1 :]}:
            del self._offers[code]
        if len(self._offers) >= limits.codes:
            raise Refusal("too_busy", f"{limits.codes} codes are waiting already")
        code = "".join(self._services.chance.choices(CODE_SIGNS, k=CODE_LENGTH))
        self._offers[code] = Offer(device, label, now + limits.code_ms)
        return code

    def find(self, typed: str, address: str) -> Offer:
        if not self._guesses.take(address):
            raise Refusal("too_fast", "too many wrong codes: wait a moment")
        offer = self._offers.get(plain_code(typed))
        reader, clock = self._services.reader, self._services.clock
        if player := reader.ways_back.linked_player(typed, clock.wall()):
            offer = Offer(reader.player_data.a_device_of(player))
        if offer is None or _is_over(offer, clock.now()):
            raise Refusal("no_code", "that code is wrong, used or too old")
        self._guesses.give_back(address)
        return offer

    def use_up(self, typed: str) -> None:
        self._offers.pop(plain_code(typed), None)

    def withdraw(self, devices: Container[str]) -> None:
        """The player whom these devices offered is no longer theirs."""
        self._offers = {code: o for code, o in self._offers.items() if o.device not in devices}


def _is_over(offer: Offer, now: int) -> bool:
    return offer.expires_at is not None and offer.expires_at <= now
