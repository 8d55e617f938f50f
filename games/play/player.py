"""A player: their name, their best results, and the game that they opened last."""

from typing import TYPE_CHECKING

from games.core.game import SetupError
from games.core.mode import Title, Variant
from games.play.services import Services
from games.store.records import Batch, PlayerRecord, Profile

if TYPE_CHECKING:
    from games.play.seat import Seat


class Player:
    def __init__(self, services: Services, player_id: str, name: str, guest: bool) -> None:
        self.id = player_id
        self.name = name
        self.guest = guest
        self.profile = Profile()
        self.stored = False  # stays so for a visitor who never plays
        self.visits = 0  # open sockets
        self.seats: dict[str, Seat] = {}
        self._services = services
        self._cookie_bests: dict[str, int] = {}

    def touch(self) -> None:
        """Have the player saved, as seen just now."""
        self.stored = True
        self._services.saver.mark(self)

    def save(self, batch: Batch) -> None:
        batch.players.append(PlayerRecord(self.id, self.name, self.guest, self.profile))

    def rename(self, name: str) -> None:
        self.name = name
        self.touch()
        for seat in self.seats.values():
            if seat.room:
                seat.room.audience.update_soon()

    def current(self, title: Title) -> Variant:
        try:
            return title.variant(*self.profile.current.get(title.name, ()))
        except SetupError:
            return title.variant()

    def make_current(self, variant: Variant) -> None:
        self.profile.current[variant.mode.game] = (variant.mode.name, variant.size)
        if self.stored:
            self.touch()

    def best(self, variant: Variant) -> int:
        """The best score, or time where that ranks; 0 for none."""
        key = variant.key
        return max(self.profile.bests.get(key, 0), self._cookie_bests.get(key, 0))

    def best_field(self, variant: Variant) -> dict[str, int | None]:
        """The best result as the protocol has it."""
        best = self.best(variant)
        return {"best_ms": best or None} if variant.mode.ranks_by_time else {"best": best}

    def remember_cookies(self, bests: dict[str, int]) -> None:
        for key, best in bests.items():
            self._cookie_bests[key] = max(best, self._cookie_bests.get(key, 0))

    def offer_best(self, variant: Variant, result: int, match_id: str) -> None:
        key = variant.key
        if variant.beats(result, self.profile.bests.get(key, 0)):
            self.profile.best_matches.pop(key, None)
            if variant.beats(result, self.best(variant)):
                self.profile.best_matches[key] = match_id
            self.profile.bests[key] = result
            self.touch()

    def has_best_from(self, variant: Variant, match_id: str) -> bool:
        """Whether that match beat everything before it. An equal result does not."""
        is_standing = self.profile.bests.get(variant.key) == self.best(variant)
        return is_standing and self.profile.best_matches.get(variant.key) == match_id

    def reset_best(self, variant: Variant) -> None:
        self._cookie_bests.pop(variant.key, None)
        if self.profile.bests.pop(variant.key, None) is not None:
            self.touch()
