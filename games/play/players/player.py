"""A player: their name, their best results, and the game that they opened last."""

from games.core.rule_set import Variant
from games.core.setup import SetupError
from games.core.title import Title
from games.play.services import Services
from games.store.records import Batch, PlayerRecord, Profile


class Player:
    def __init__(self, services: Services, player_id: str, name: str, guest: bool) -> None:
        self.id = player_id
        self.name = name
        self.guest = guest
        self.profile = Profile()
        self.stored = False  # stays so for a visitor who never plays
        self._services = services
        self._cookie_bests: dict[str, int] = {}

    def touch(self) -> None:
        """Have the player saved, as seen just now."""
        self.stored = True
        self._services.saver.mark(self)

    def save(self, batch: Batch) -> None:
        batch.players.append(PlayerRecord(self.id, self.name, self.guest, self.profile))

    def current(self, title: Title) -> Variant:
        try:
            return title.variant(*self.profile.current.get(title.name, ()))
        except SetupError:
            return title.variant()

    def make_current(self, variant: Variant) -> None:
        self.profile.current[variant.rules.title] = (variant.rules.mode, variant.size)
        if self.stored:
            self.touch()

    def best(self, variant: Variant) -> int:
        """The best score, or time where that ranks; 0 for none."""
        key = variant.leaderboard
        return max(self.profile.bests.get(key, 0), self._cookie_bests.get(key, 0))

    def remember_cookies(self, bests: dict[str, int]) -> None:
        for key, best in bests.items():
            self._cookie_bests[key] = max(best, self._cookie_bests.get(key, 0))

    def offer_best(self, variant: Variant, result: int, match_id: str) -> None:
        key = variant.leaderboard
        if variant.beats(result, self.profile.bests.get(key, 0)):
            self.profile.best_matches.pop(key, None)
            if variant.beats(result, self.best(variant)):
                self.profile.best_matches[key] = match_id
            self.profile.bests[key] = result
            self.touch()

    def has_best_from(self, variant: Variant, match_id: str) -> bool:
        """Whether that match beat everything before it. An equal result does not."""
        is_standing = self.profile.bests.get(variant.leaderboard) == self.best(variant)
        return is_standing and self.profile.best_matches.get(variant.leaderboard) == match_id

    def reset_best(self, variant: Variant) -> None:
        self._cookie_bests.pop(variant.leaderboard, None)
        if self.profile.bests.pop(variant.leaderboard, None) is not None:
            self.touch()
