"""A private server's password, and the signed keys that stand in for it."""

import hashlib
import hmac
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from itsdangerous import BadSignature, Signer

from games.play.runtime.clock import Clock
from games.play.runtime.guess_limit import GuessLimit

LONGEST = 200
GUEST_KEY_HOURS = 48
# Wrong guesses a second, and in a burst.
FROM_ONE_ADDRESS = (1, 10)
FROM_ALL = (5, 100)
LONGEST_WAIT_MS = 3000
RETRY_S = 0.25


class BadPasswordError(ValueError):
    """A text cannot be the password. The message says why, and never repeats it."""


class TooManyGuessesError(Exception):
    """A guess could not get its turn."""


def as_typed(text: str) -> str:
    """A phone may add a space, and an input method may give wide letters."""
    return unicodedata.normalize("NFKC", text).strip()


def clean_password(text: str) -> str:
    password = as_typed(text)
    if not password:
        raise BadPasswordError("the password is empty")
    if len(password) > LONGEST:
        raise BadPasswordError(f"the password must have at most {LONGEST} characters")
    if not password.isprintable():
        raise BadPasswordError("the password must be one line, with no invisible character in it")
    return password


class Password:
    """Checks guesses, and signs the keys that let a browser in until the password changes."""

    def __init__(
        self, password: str, secret: str, clock: Clock, sleep: Callable[[float], object]
    ) -> None:
        self._password = password.encode()
        self._clock = clock
        self._sleep = sleep
        self._guesses = GuessLimit(clock, FROM_ONE_ADDRESS, FROM_ALL)
        # Slow on purpose: whoever has a key and a backup could try passwords against them.
        key = hashlib.scrypt(self._password, salt=secret.encode(), n=2**14, r=8, p=1)
        self._guests = Signer(key, salt="guest")
        self.member_key = Signer(key, salt="member").get_signature("").decode()

    def is_right(self, guess: str, address: str) -> bool:
        """Past the limit a guess waits its turn, since a proxy gives everyone one address."""
        deadline = self._clock.now() + LONGEST_WAIT_MS
        while not self._guesses.take(address):
            if self._clock.now() >= deadline:
                raise TooManyGuessesError
            self._sleep(RETRY_S)
        is_right = hmac.compare_digest(as_typed(guess).encode(), self._password)
        if is_right:
            self._guesses.give_back(address)
        return is_right

    def is_member_key(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self.member_key.encode())

    def guest_key(self) -> str:
        """It begins with the hour in which it was made."""
        return self._guests.sign(str(self._hour())).decode()

    def is_guest_key(self, key: str) -> bool:
        with suppress(BadSignature):
            return abs(self._hour() - int(self._guests.unsign(key))) <= GUEST_KEY_HOURS
        return False

    def _hour(self) -> int:
        return int(self._clock.wall()) // 3600
