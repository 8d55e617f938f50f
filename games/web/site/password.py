"""A private server's password, and the signed keys that stand in for it."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Callable
from typing import Literal
from urllib.parse import unquote

from itsdangerous import Signer

from games.core.names import as_typed
from games.play.runtime.clock import Clock
from games.play.runtime.guess_limit import GuessLimit
from games.store.last_run import LastRun

LONGEST = 200
GUEST_KEY_HOURS = 48
# Wrong guesses a second, and in a burst.
FROM_ONE_ADDRESS = (1, 10)
FROM_ALL = (5, 100)
LONGEST_WAIT_MS = 3000
RETRY_S = 0.25
WRONG_TOKENS_KEPT = 1000
_GUEST_KEY = re.compile(r"(\d{1,9})\.([\w-]{27})", re.ASCII)

KeyFault = Literal["altered", "ended", "old"]


class BadPasswordError(ValueError):
    """A text cannot be the password. The message says why, and never repeats it."""


class TooManyGuessesError(Exception):
    """A guess could not get its turn."""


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
        self,
        password: str,
        secret: str,
        last: LastRun,
        clock: Clock,
        sleep: Callable[[float], object],
    ) -> None:
        """Each change of password brings a new salt, so going back to one revives no key."""
        self._password = password.encode()
        self._clock = clock
        self._sleep = sleep
        self._guesses = GuessLimit(clock, FROM_ONE_ADDRESS, FROM_ALL)
        # Slow on purpose: whoever has a backup could try passwords against it.
        key = hashlib.scrypt(self._password, salt=secret.encode(), n=2**14, r=8, p=1)
        self.hash = Signer(key, salt="check").get_signature("").decode()
        is_same = last.password_hash in (None, self.hash)
        self.key_salt = last.key_salt if is_same else secrets.token_hex(8)
        self._guests = Signer(key, salt=f"guest{self.key_salt}")
        self.member_key = Signer(key, salt=f"member{self.key_salt}").get_signature("").decode()
        self._wrong_tokens: dict[bytes, None] = {}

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

    def is_borne(self, token: str, address: str) -> bool:
        """A proxy may send a token of its own with every request, which is only one wrong guess."""
        if (digest := hashlib.sha256(token.encode()).digest()) in self._wrong_tokens:
            return False
        if len(as_typed(token)) <= LONGEST and self.is_right(token, address):
            return True
        self._wrong_tokens[digest] = None
        if len(self._wrong_tokens) > WRONG_TOKENS_KEPT:
            del self._wrong_tokens[next(iter(self._wrong_tokens))]
        return False

    def is_member_key(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self.member_key.encode())

    def guest_key(self) -> str:
        """It begins with the hour in which it was made."""
        return self._guests.sign(str(self._hour())).decode()

    def fault_of(self, key: str) -> KeyFault | None:
        """Mail and chat escape a link's signs, and add their own after it."""
        if not (found := _GUEST_KEY.match(unquote(key))):
            return "altered"
        if not self._guests.verify_signature(found[1], found[2]):
            return "ended"
        return "old" if abs(self._hour() - int(found[1])) > GUEST_KEY_HOURS else None

    def _hour(self) -> int:
        return int(self._clock.wall()) // 3600
