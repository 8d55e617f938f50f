"""One player's game of a duel. They have one attempt, from its first key."""

from msgspec import UNSET

from games.core.result import Contestant, Result, result_of
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.protocol import outgoing
from games.play.results.finish import keep_replay, played_of
from games.play.runtime.services import Services
from games.play.solo.daily_deals import DailyDeals
from games.play.solo.kind import Kind
from games.play.solo.rivals import CURVE_POINTS, Rival, add_rivals
from games.store.duels import Duel
from games.store.records import Batch, DuelAttempt


def duel_slot(title: str, duel_id: str) -> str:
    return f"{title}/duel/{duel_id}"


class DuelKind(Kind):
    """Any further game of the same deal is practice, which leaves nothing behind."""

    name = side_slot = "duel"

    def __init__(self, services: Services, deals: DailyDeals, player: Player, title: Title) -> None:
        super().__init__(services, deals, player, title)
        self._duel: Duel | None = None  # the current game's, unless its other player is gone
        self._rivals: list[Rival] = []
        self._attempts: dict[str, DuelAttempt] = {}  # by duel; the database may be behind on them
        self._unsaved: set[str] = set()

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return bool(setup.duel)

    def slot(self, live: LiveMatch) -> str:
        return duel_slot(self.title.name, live.match.setup.duel)

    def enter(self, live: LiveMatch) -> None:
        self._read(live)
        self._rivals = []
        if (duel := self._duel) and duel.seat and duel.other.played and not duel.ending:
            curve, other = self.services.reader.duels.curve(duel.id, 0), duel.other
            self._rivals = [Rival(other.player, other.name, curve, duel.other.played.performance)]

    def begin(self, live: LiveMatch) -> None:
        self._read(live)  # it may have been declined meanwhile
        if self._is_attempt(live):
            self._note(live, is_over=False)

    def after_change(self, live: LiveMatch) -> None:
        if self._is_attempt(live) and self._duel and self._duel.own.played:
            self._note(live, is_over=False)

    def finish(self, live: LiveMatch) -> None:
        self._read(live)
        if self._is_attempt(live) and self._duel and self._duel.own.played:
            keep_replay(self.services, live, self._result(live))
            self._note(live, is_over=True)

    def keep_what_was_earned(self, live: LiveMatch) -> None:
        self.finish(live)

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        snapshot.figures = tuple(each for each in snapshot.figures if each != "best")
        snapshot.seed = snapshot.replay = snapshot.record = UNSET
        snapshot.duel = None
        if not (duel := self._duel):
            return
        own, is_attempt = duel.own.played, self._is_attempt(live)
        if own and own.replay and own.match == live.id and live.match.finished:
            snapshot.replay = own.replay
        if self._rivals and is_attempt:
            add_rivals(snapshot, self.services, live, self._rivals, self.player.name)
        snapshot.duel = outgoing.Duel(
            id=duel.id,
            name=self.services.new_names.of(duel.other.player) or duel.other.name,
            handle=duel.other.handle,
            is_first=not duel.seat,
            is_attempt=is_attempt,
            turn=duel.turn,
            verdict=duel.verdict,
            results=[each.performance for each in duel.result or ()],
        )

    def save(self, batch: Batch) -> None:
        batch.duel_attempts += (self._attempts[each] for each in self._unsaved)
        self._unsaved = set()

    def _read(self, live: LiveMatch) -> None:
        self._duel = self.services.reader.duels.get(live.match.setup.duel, self.player.id)
        if self._duel and not (self._duel.ending or self._duel.own.is_over):
            self._lay_over(self._attempts.get(self._duel.id))

    def _lay_over(self, attempt: DuelAttempt | None) -> None:
        if (duel := self._duel) and attempt:
            own = duel.own._replace(played=attempt.played, is_over=attempt.is_over)
            self._duel = duel._replace(own=own)

    def _is_attempt(self, live: LiveMatch) -> bool:
        """Whether this game is the one that counts, and still can."""
        if not (duel := self._duel) or duel.turn != "you":
            return False
        return not duel.own.played or duel.own.played.match == live.id

    def _result(self, live: LiveMatch) -> Result:
        return result_of(live.match, [Contestant(self.player.id, self.player.name)])

    def _note(self, live: LiveMatch, is_over: bool) -> None:
        assert self._duel
        played = played_of(live, self._result(live), 0, self.services.clock.wall())
        played.replay = played.replay if is_over else None
        curve = live.curve.thinned(CURVE_POINTS)
        attempt = DuelAttempt(self._duel.id, self._duel.seat, played, curve, is_over)
        self._attempts[attempt.duel] = attempt
        self._lay_over(attempt)
        self._unsaved.add(attempt.duel)
        self.services.saver.mark(self)
