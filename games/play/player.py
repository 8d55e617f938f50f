"""A player: their name, their best results, and the game that they opened last."""

from collections.abc import Iterable
from functools import cached_property

from games import catalog
from games.core.rule_set import Variant
from games.core.setup import SetupError
from games.core.title import Title
from games.play.runtime.services import Services
from games.store.records import (
    Batch,
    Controls,
    ExerciseResult,
    News,
    Notice,
    PlayerRecord,
    Profile,
)

NEWS_KEPT = 3  # for each device


class Player:
    """One person, on however many devices, while they are in memory."""

    def __init__(self, services: Services, player_id: str, name: str, guest: bool) -> None:
        self.id = player_id
        self.name = name
        self.guest = guest
        self.profile = Profile()
        self.stored = False  # stays so for a visitor who never plays
        self.here_at = 0.0  # the date of their last request, if that came since they were loaded
        self._services = services
        self._cookie_bests: dict[str, int] = {}
        self._unsaved_results: list[ExerciseResult] = []

    @cached_property
    def exercise_results(self) -> dict[str, ExerciseResult]:
        """By exercise."""
        return self._services.reader.exercises.results(self.id)

    def note_try(self, exercise_id: str, is_solved: bool, recent: str = "") -> None:
        tries = earlier.tries if (earlier := self.exercise_results.get(exercise_id)) else 0
        now = int(self._services.clock.wall())
        result = ExerciseResult(self.id, exercise_id, tries + 1, is_solved, now, recent)
        self.exercise_results[exercise_id] = result
        self._unsaved_results.append(result)
        self.touch()

    def touch(self) -> None:
        """Have the player saved."""
        self.stored = True
        self._services.saver.mark(self)

    def save(self, batch: Batch) -> None:
        batch.players.append(
            PlayerRecord(self.id, self.name, self.guest, self.profile.copy(), int(self.here_at))
        )
        batch.exercise_results += self._unsaved_results
        self._unsaved_results = []

    def current(self, title: Title) -> Variant:
        try:
            return title.variant(*self.profile.current.get(title.name, ()))
        except SetupError:
            return title.variant()

    def make_current(self, variant: Variant, slot: str) -> None:
        title = variant.rules.title
        if slot == variant.slot:
            self.profile.side_slots.pop(title, None)
            self.profile.current[title] = (variant.rules.mode, variant.size)
        else:
            self.profile.side_slots[title] = slot
        if self.stored:
            self.touch()

    def choose_controls(self, changes: Controls) -> None:
        self.profile.controls = changes.over(self.profile.controls)
        self.touch()

    def best(self, variant: Variant) -> int:
        """The best score, or time where that ranks; 0 for none."""
        key = variant.leaderboard
        return variant.rules.ranking.better(
            self.profile.bests.get(key, 0), self._cookie_bests.get(key, 0)
        )

    def remember_cookie(self, device: str, variant: Variant, best: int) -> None:
        """One from before a reset counts for nothing, until the device has given it up."""
        key = variant.leaderboard
        stale = self.profile.stale_cookies.get(key, [])
        if device not in stale:
            self._cookie_bests[key] = variant.rules.ranking.better(
                best, self._cookie_bests.get(key, 0)
            )
        elif not variant.rules.ranking.beats(best, self.best(variant)):
            stale.remove(device)
            if self.stored:
                self.touch()

    def offer_best(self, variant: Variant, figure: int, match_id: str, splits: list[int]) -> None:
        key, profile, ranking = variant.leaderboard, self.profile, variant.rules.ranking
        if ranking.beats(figure, profile.bests.get(key, 0)):
            best, holder = self.best(variant), profile.best_matches.pop(key, None)
            if ranking.beats(figure, best):
                profile.best_matches[key] = match_id
                if holder != match_id:
                    profile.earlier_bests[key] = best
                if splits:
                    profile.earlier_splits[key] = self.best_splits(variant)
                    profile.best_splits[key] = splits
            profile.bests[key] = figure
            self.touch()

    def has_best_from(self, variant: Variant, match_id: str) -> bool:
        """Whether that match beat everything before it. An equal result does not."""
        key = variant.leaderboard
        is_holder = self.profile.best_matches.get(key) == match_id
        return is_holder and self.profile.bests.get(key) == self.best(variant)

    def splits_to_beat(self, variant: Variant, match_id: str) -> list[int]:
        """Those of the best time, or for the match that set it, of the best before."""
        if self.has_best_from(variant, match_id):
            return self.profile.earlier_splits.get(variant.leaderboard, [])
        return self.best_splits(variant)

    def best_splits(self, variant: Variant) -> list[int]:
        """Empty unless they lead to the present best."""
        splits = self.profile.best_splits.get(variant.leaderboard, [])
        return splits if splits[-1:] == [self.best(variant)] else []

    def keep_splits(self, variant: Variant, splits: list[int]) -> None:
        self.profile.best_splits[variant.leaderboard] = splits
        self.touch()

    def reset_best(self, variant: Variant, other_devices: list[str]) -> None:
        self._cookie_bests.pop(variant.leaderboard, None)
        self.profile.best_matches.pop(variant.leaderboard, None)
        if other_devices:
            self.profile.stale_cookies[variant.leaderboard] = other_devices
        if self.profile.bests.pop(variant.leaderboard, None) is not None or other_devices:
            self.touch()

    def take_notice(self) -> Notice | None:
        notice, self.profile.notice = self.profile.notice, None
        if notice:
            self.touch()
        return notice

    def tell(self, devices: Iterable[str], news: News) -> None:
        for device in devices:
            earlier = self.profile.news.get(device, [])
            self.profile.news[device] = [*dict.fromkeys([*earlier, news])][-NEWS_KEPT:]

    def take_news(self, device: str) -> list[News]:
        if news := self.profile.news.pop(device, []):
            self.touch()
        return news

    def absorb(self, other: "Player") -> None:
        """Take the better of each best, and whatever this one has not chosen."""
        own, theirs = self.profile, other.profile
        for variant in catalog.variants():
            key = variant.leaderboard
            if variant.rules.ranking.beats(best := other.best(variant), self.best(variant)):
                own.bests[key], own.best_splits[key] = best, other.best_splits(variant)
                own.best_matches.pop(key, None)
        if theirs.is_named and not own.is_named:
            self.name, own.is_named = other.name, True
        for key, devices in theirs.stale_cookies.items():
            own.stale_cookies[key] = own.stale_cookies.get(key, []) + devices
        own.was_offered_secret |= theirs.was_offered_secret
        own.current = theirs.current | own.current
        own.controls = own.controls.over(theirs.controls)


def every_cookie_of(device: str) -> dict[str, list[str]]:
    """As `Profile.stale_cookies`, for a device whose high scores were another player's."""
    return {
        title.variant(mode).leaderboard: [device]
        for title in catalog.TITLES.values()
        for mode in title.best_cookies
    }
