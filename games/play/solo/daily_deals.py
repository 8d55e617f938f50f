"""Each day's deal of a daily. A puzzle's is the first that the solver solves."""

import math
from collections.abc import Callable
from datetime import date, timedelta

from msgspec.structs import replace

from games import catalog
from games.core.engine import Engine, Hint
from games.core.ranking import BY_MOVES
from games.core.setup import Setup
from games.core.title import Title
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import AbandonedError, Requester
from games.store.records import Deal
from games.workers.job_queue import Lane, Task
from games.workers.jobs import HintJob, Job, packed

MOST_SEEDS = 20  # the solver solves most, so only a broken one needs them all
RETRY_MS = 60_000


class DailyDeals:
    """Each day's deal. One that no worker could check is tried again until someone plays it."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._deals: dict[tuple[str, str], Deal] = {}  # by title and day, as are the next two
        self._played: set[tuple[str, str]] = set()
        self._next_trial_at: dict[tuple[str, str], float] = {}  # infinite during one

    def prepare(self, title: Title) -> None:
        """Begin on today's deal and tomorrow's, so that nobody has to wait for them."""
        today = self._services.today
        for day in (today, str(date.fromisoformat(today) + timedelta(1))):
            self._look_up(title, day)

    def known(self, title: Title, day: str) -> Deal | None:
        """Every snapshot of a daily asks, so what is read is kept."""
        key = (title.name, day)
        if key not in self._deals and (deal := self._stored(title, day)):
            self._deals[key] = deal
        return self._deals.get(key)

    def todays(self, title: Title, requester: Requester | None) -> Deal:
        """With no `requester` the caller cannot wait, and is refused if it would have to."""
        while not (deal := self._look_up(title, self._services.today)):
            if requester is None:
                raise Refusal("too_busy", "the daily is still being prepared")
            if not requester.is_waiting():
                raise AbandonedError
            self._services.sleep_briefly()
        self.prepare(title)
        return deal

    def setup(self, title: Title, deal: Deal) -> Setup:
        assert title.daily
        seed = self._services.secret_seed(f"daily {title.name} {deal.day} {deal.number}")
        return replace(title.setup(title.daily, seed, {}), day=deal.day)

    def mark_played(self, title: Title, day: str) -> None:
        """From now on that day's deal stays as it is."""
        self._played.add((title.name, day))

    def _is_played(self, title: Title, day: str) -> bool:
        dailies = self._services.reader.dailies
        return (title.name, day) in self._played or dailies.has_attempts(title.name, day)

    def _stored(self, title: Title, day: str) -> Deal | None:
        if not _has_par(title):
            return Deal(title.name, day, 0, None)
        return self._services.reader.dailies.deal(title.name, day)

    def _look_up(self, title: Title, day: str) -> Deal | None:
        deal, key = self.known(title, day), (title.name, day)
        is_due = self._next_trial_at.get(key, 0) <= self._services.clock.now()
        is_unchecked = not deal or (deal.par is None and not self._is_played(title, day))
        if _has_par(title) and is_due and is_unchecked:
            self._next_trial_at[key] = math.inf
            self._try_seed(title, deal or Deal(title.name, day, 0, None))
        return deal

    def _try_seed(self, title: Title, deal: Deal) -> None:
        services, key = self._services, (deal.title, deal.day)

        def conclude(par: int | None, could_think: bool) -> None:
            if self._is_played(title, deal.day) and self._deals.get(key, deal) != deal:
                return
            if could_think and par is None and deal.number + 1 < MOST_SEEDS:
                self._try_seed(title, replace(deal, number=deal.number + 1))
                return
            settled = self._deals[key] = replace(deal, par=par)  # no par is better than no daily
            services.saver.batch.deals.append(settled)
            if not could_think:
                self._next_trial_at[key] = retry_at = services.clock.now() + RETRY_MS
                services.alarms.set(lambda: self.prepare(title), retry_at)

        assert title.engine
        _Trial(services, title.engine, self.setup(title, deal), conclude).play_on()


def _has_par(title: Title) -> bool:
    return bool(title.engine and title.daily and title.daily.rules.ranking is BY_MOVES)


class _Trial:
    """The solver plays one deal, a hint at a time, so it sees no more than a player does."""

    def __init__(
        self,
        services: Services,
        engine: Engine,
        setup: Setup,
        conclude: Callable[[int | None, bool], None],
    ) -> None:
        self._job_queue = services.job_queue
        self._observer = engine.observer
        self._title = catalog.rule_set(setup.rules).title
        self._match = catalog.start(setup)
        self._conclude = conclude

    def play_on(self) -> None:
        self._job_queue.add(Task(Lane.HINTS, self._ask, Hint, self._move))

    def _ask(self, effort: float) -> Job:
        return HintJob(self._title, packed(self._observer.observe(self._match.games[0], 0)))

    def _move(self, hint: Hint | None) -> None:
        game = self._match.games[0]
        if hint and all(self._match.press(0, key) for key in hint.keys) and not game.finished:
            self.play_on()
        else:
            self._conclude(game.turns if game.status == "won" else None, hint is not None)
