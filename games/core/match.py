"""Games on one clock: one alone, or several in a contest."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeVar

from games.core.game import Game
from games.core.keys import CALLED, HINTED, WITHDRAW
from games.core.round_events import Event, Figures
from games.core.setup import Setup

EVENTS_KEPT = 64

G = TypeVar("G", bound=Game)


class Match(Generic[G]):
    """Runs keys and timers strictly in order, so that a setup and its inputs decide everything."""

    has_handicap = False

    def __init__(self, setup: Setup, games: list[G]) -> None:
        self.setup = setup
        self.games = games
        self.now = 0
        self.hinted = False
        self.is_practice = setup.is_practice  # from the start
        self.on_change: Callable[[], None] | None = None  # after each key and timer that acts
        self.ended_at: dict[int, int] = {}  # by seat, for those who stopped before a round did
        self.events: deque[Event] = deque(maxlen=EVENTS_KEPT)
        self.places: list[int | None] = [None] * len(games)
        self.changed: set[int] = set()  # seats with news, cleared by whoever tells it

    @property
    def finished(self) -> bool:
        return self.games[0].finished

    @property
    def had_help(self) -> bool:
        return self.hinted or self.games[0].assisted

    @property
    def ranked(self) -> bool:
        """Whether the result counts for a best and a leaderboard. Nothing else decides that."""
        return not (self.is_practice or self.had_help)

    @property
    def wake_at(self) -> int | None:
        return self.games[0].wake_at

    def advance(self, now: int) -> None:
        """Run each timer due by `now` at its own time, so a late call causes no drift."""
        while (due := self.wake_at) is not None and due <= now:
            self.now = due
            self._wake()
        if now > self.now and not self.finished:
            self.now = now

    def press(self, seat: int, key: int) -> bool:
        if key == HINTED and not (self.hinted or self.finished):
            self.hinted = True
        elif not self.games[seat].press(key, self.now):
            return False
        self._after_change(seat)
        return True

    def figures(self, seat: int) -> Figures:
        return Figures(score=self.games[seat].score)

    def team_of(self, seat: int) -> int | None:
        return None

    def decided_by(self) -> str | None:
        """What set the winner apart from the runner-up, or None if nothing did."""
        return None

    def order(self) -> list[int]:
        """Each seat's place if the match ended now."""
        return [1]

    def live_places(self) -> Sequence[int | None]:
        """The places as they are now, for the seats where that means anything."""
        return self.places

    def _wake(self) -> None:
        for seat, game in enumerate(self.games):
            if game.wake_at == self.now:
                game.wake(self.now)
                self._after_change(seat)

    def _after_change(self, seat: int) -> None:
        self.changed.add(seat)
        if self.on_change:
            self.on_change()


class Contest(Match[G], ABC):
    """A round between players, which ends at a deadline with a place for everyone."""

    merit_names: ClassVar[
        tuple[str, ...]
    ] = ()  # of the parts of `_merit`, as the protocol has them

    def __init__(self, setup: Setup, games: list[G], deadline: int | None = None) -> None:
        super().__init__(setup, games)
        self.deadline = deadline
        self.withdrawn: list[int] = []
        self.reached_goal: set[int] = set()  # a status stops saying so once places are given
        self._decided = False

    @property
    def finished(self) -> bool:
        return self._decided

    @property
    def ranked(self) -> bool:
        return False

    @property
    def wake_at(self) -> int | None:
        if self._decided:
            return None
        times = [game.wake_at for game in self.games if game.wake_at is not None]
        return min(times if self.deadline is None else [*times, self.deadline], default=None)

    def press(self, seat: int, key: int) -> bool:
        if key == CALLED and not self._decided:
            self._decide()
            return True
        if self.games[seat].finished or key == HINTED:
            return False
        if key != WITHDRAW:
            return super().press(seat, key)
        self.games[seat].end("over")
        self.withdrawn.append(seat)
        self._after_change(seat)
        return True

    @abstractmethod
    def _merit(self, seat: int) -> tuple[int, ...]:
        """Orders the players: the higher, the better the place. Equals share one."""

    def decided_by(self) -> str | None:
        seats = sorted(range(len(self.games)), key=self.order().__getitem__)
        best = self._merit(seats[0])
        runner_up = next((seat for seat in seats if self._merit(seat) != best), None)
        return None if runner_up is None else self.parted_by(seats[0], runner_up)

    def parted_by(self, ahead: int, behind: int) -> str | None:
        """What put one seat before another."""
        if behind in self.withdrawn:
            return "left"
        parts = zip(self.merit_names, self._merit(ahead), self._merit(behind), strict=False)
        return next((name for name, one, other in parts if one != other), None)

    def order(self) -> list[int]:
        merits = [(self._may_win(seat), self._merit(seat)) for seat in range(len(self.games))]
        return places_by(merits)

    def live_places(self) -> Sequence[int | None]:
        """Nobody has one while all are level."""
        order = self.order()
        return order if max(order) > 1 else self.places

    @property
    def _has_nobody_to_beat(self) -> bool:
        """Everyone has stopped, or all but one have left."""
        everyone = len(self.games)
        return all(game.finished for game in self.games) or len(self.withdrawn) >= everyone - 1

    def _may_win(self, seat: int) -> bool:
        """Whoever leaves comes behind all who stayed."""
        return seat not in self.withdrawn

    def _pace(self, seat: int) -> float:
        """Turns a second, for as long as the seat has played."""
        ms = self.ended_at.get(seat, self.now)
        return round(1000 * self.games[seat].turns / ms, 2) if ms else 0.0

    def _add_event(
        self,
        kind: Literal["attack", "out", "finish"],
        seat: int,
        by: int | None = None,
        rows: int = 0,
    ) -> None:
        number = self.events[-1].number + 1 if self.events else 1
        self.events.append(Event(number, self.now, kind, seat, by, rows))

    def _after_change(self, seat: int) -> None:
        super()._after_change(seat)
        status = self.games[seat].status
        if status in ("won", "over") and seat not in self.ended_at:
            self.ended_at[seat] = self.now
            if status == "won":
                self._after_goal(seat)
            else:
                self._after_out(seat)

    def _after_goal(self, seat: int) -> None:
        self.reached_goal.add(seat)
        self._add_event("finish", seat)

    def _after_out(self, seat: int) -> None:
        self._add_event("out", seat)

    def _place(self, seats: Sequence[int]) -> None:
        order = self.order()
        for seat in seats:
            self.places[seat] = order[seat]

    def _decide(self) -> None:
        self._place(range(len(self.games)))
        for seat, game in enumerate(self.games):
            game.end("won" if self.places[seat] == 1 and self._may_win(seat) else "over")
            self.changed.add(seat)
        self._decided = True

    def _wake(self) -> None:
        if self.now == self.deadline:
            self._decide()
        else:
            super()._wake()


AnyMatch = Match[Any]


def places_by(merits: Sequence[Any]) -> list[int]:
    """The greatest merit has place 1, and equal ones share a place."""
    return [1 + sum(other > merit for other in merits) for merit in merits]
