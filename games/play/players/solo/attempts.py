"""A player's attempts at one title's daily. The first of a day counts from its first key."""

from msgspec.structs import replace

from games.core.title import Title
from games.play.days import Days
from games.play.players.player import Player
from games.play.services import Services
from games.play.slots import Requester
from games.play.table import Table
from games.store.records import Attempt, Batch

COURSE_POINTS = 120


class Attempts:
    def __init__(self, services: Services, days: Days, player: Player, title: Title) -> None:
        self._services = services
        self._days = days
        self._player = player
        self._title = title
        self._by_day: dict[str, Attempt | None] = {}
        self._unsaved: dict[str, Attempt] = {}

    def deal(self, requester: Requester | None) -> Table:
        deal = self._days.todays(self._title, requester)
        setup = self._days.setup(self._title, deal)
        return Table(self._services, replace(setup, practice=bool(self._of(deal.day))))

    def is_stale(self, table: Table) -> bool:
        """Whether it was dealt for another day or another attempt, and is not being played."""
        if not table.day or (table.log_length and not table.match.finished):
            return False
        if table.day != self._services.today:
            return True
        setup, deal = table.match.setup, self._days.known(self._title, table.day)
        is_redealt = deal is not None and self._days.setup(self._title, deal).seed != setup.seed
        return not table.log_length and (is_redealt or setup.practice != bool(self._of(table.day)))

    def begin(self, table: Table) -> None:
        """Count the game as its day's attempt, if it is the first."""
        day, player = table.day, self._player
        if day == self._services.today and table.match.ranked and not self._of(day):
            self._days.mark_played(self._title, day)
            began = self._services.clock.wall()
            self._by_day[day] = Attempt(
                self._title.name, day, player.id, player.name, table.id, began
            )

    def is_counting(self, table: Table) -> bool:
        attempt = self._of(table.day) if table.day else None
        return bool(attempt and attempt.match == table.id and not attempt.replay)

    def follow(self, table: Table, is_over: bool = False) -> None:
        if not (self.is_counting(table) and (attempt := self._of(table.day))):
            return
        match, game = table.match, table.match.games[0]
        attempt.name, attempt.won = self._player.name, game.status == "won"
        attempt.score, attempt.ms, attempt.turns = game.score, match.now, game.turns
        attempt.merit, attempt.inhuman = table.merit, table.is_inhuman
        attempt.course = match.course
        if is_over:
            attempt.replay = table.replay_id
            attempt = _as_it_is(attempt)
        self._unsaved[attempt.day] = attempt
        self._services.saver.mark(self)

    def save(self, batch: Batch) -> None:
        batch.attempts += map(_as_it_is, self._unsaved.values())
        self._unsaved = {}

    def _of(self, day: str) -> Attempt | None:
        if day not in self._by_day:
            dailies = self._services.reader.dailies
            self._by_day[day] = dailies.attempt(self._player.id, self._title.name, day)
        return self._by_day[day]


def _as_it_is(attempt: Attempt) -> Attempt:
    return replace(attempt, course=attempt.course and attempt.course.thinned(COURSE_POINTS))
