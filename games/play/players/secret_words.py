"""A player's secret word, by which they come back on a browser that does not know them."""

import hashlib
import re

from games.core.names import as_typed, folded
from games.play.player import Player
from games.play.protocol.refusal import Refusal
from games.play.runtime.guess_limit import GuessLimit
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester, Slots
from games.play.runtime.threaded_reader import ThreadedReader
from games.store.ways_back import salted

SHORTEST_BYTES = 4  # four letters, or two Chinese characters
LONGEST = 200
# Guesses a second, and in a burst. A right one counts too, since anyone can take a name and a word.
FROM_ONE_ADDRESS = (1 / 3, 20)
AT_ONE_NAME = (1 / 60, 10)
FROM_ALL = (2, 100)
_NUMBER = re.compile(r" \(\d+\)$")  # which tells namesakes apart wherever they are shown


class SecretWords:
    """Hashes words, one at a time and on a thread, and limits the guessing of them."""

    def __init__(self, services: Services, reader: ThreadedReader) -> None:
        self._services = services
        self._reader = reader
        self._by_address = GuessLimit(services.clock, FROM_ONE_ADDRESS, FROM_ALL)
        self._by_name = GuessLimit(services.clock, AT_ONE_NAME, FROM_ALL)
        self._hashing = Slots()

    def to_store(self, player: Player, typed: str, address: str) -> str:
        word = as_typed(typed)
        if len(word.encode()) < SHORTEST_BYTES or len(word) > LONGEST:
            raise Refusal("bad_secret", f"a secret word has {SHORTEST_BYTES} to {LONGEST} letters")
        if folded(word) == folded(player.name):
            raise Refusal("secret_is_name", "a secret word must not be the name")
        return salted(self._slow_hash(word, address), self._services.fresh_seed())

    def owner(self, typed_name: str, typed: str, address: str, asker: str) -> str:
        """The player who has that name and word. The asker's own comes last."""
        name = _NUMBER.sub("", folded(typed_name))
        if not (self._by_address.take(address) and self._by_name.take(name)):
            raise Refusal("too_many_guesses", "too many tries: wait a minute")
        slow_hash = self._slow_hash(as_typed(typed), address)
        found = self._reader.query(
            asker,
            lambda reader: {
                player
                for each in {name, folded(typed_name)}
                for player in reader.ways_back.players_with(each, slow_hash)
            },
        )
        if not found:
            raise Refusal("no_player", "nobody has that name and that secret word")
        if len(others := found - {asker}) > 1:
            raise Refusal("several_players", "several players have that name and that word")
        return min(others, default=asker)

    def _slow_hash(self, word: str, address: str) -> bytes:
        """Its salt is the server's, so that a guess costs the same however many share a name."""
        salt = self._services.secret_seed("secret words").encode()
        with self._hashing.held_by(Requester(address)):
            return self._services.saver.offload(
                lambda: hashlib.scrypt(word.encode(), salt=salt, n=2**14, r=8, p=2)
            )
