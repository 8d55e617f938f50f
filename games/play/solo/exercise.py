"""An exercise, and a position with no goal, as kinds of solo game. Neither leaves a replay."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import UNSET

from games.core import keys
from games.core.exercise import LEFT, POSITION, SOLVED, ExerciseMatch
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.play.learning.drills import Deal, find_drill
from games.play.learning.learner import Learner
from games.play.live_match import LiveMatch
from games.play.protocol import outgoing
from games.play.runtime.slots import Requester
from games.play.solo.kind import Kind


class PositionKind(Kind):
    """A position that someone has set up, to play with undo and hints."""

    name = side_slot = "position"

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return setup.exercise == POSITION

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        snapshot.replay = snapshot.record = snapshot.stats = UNSET

    def finish(self, live: LiveMatch) -> None:
        """There is nothing to record."""


class ExerciseKind(Kind):
    """A position with a goal."""

    name = side_slot = "exercise"
    _changes: Mapping[str, int] = {}  # by match: what the last rated try did to the rating
    _next: Deal | None = None  # of a drill, so that Enter never waits

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return setup.goal is not None

    @cached_property
    def _learner(self) -> Learner:
        return Learner(self.services, self.player, self.title.name)

    def enter(self, live: LiveMatch) -> None:
        exercise_id = live.match.setup.exercise
        is_asked = (
            self._next and self._next.exercise_id == exercise_id and not self._next.has_failed
        )
        if not is_asked and (drill := find_drill(self.title, exercise_id)):
            self._next = Deal(self.services, exercise_id, drill, self.player.id)

    def deal_again(self, live: LiveMatch, requester: Requester | None) -> Setup:
        """A drill gets new pieces, unless they have just been shown, or no worker has dealt yet."""
        setup, deal = live.match.setup, self._next
        if not (deal and deal.exercise and deal.exercise_id == setup.exercise) or setup.shown:
            return super().deal_again(live, requester)
        self._next = None
        return self.title.exercise_setup(setup.exercise, deal.exercise)

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        snapshot.replay = snapshot.record = snapshot.stats = UNSET
        snapshot.figures = ("turns_left",)
        snapshot.exercise = self._learner.describe(_exercise_of(live))
        snapshot.exercise.change = self._changes.get(live.id)

    def finish(self, live: LiveMatch) -> None:
        match = _exercise_of(live)
        is_solved = match.ending == SOLVED and not match.setup.shown
        is_hinted = match.hinted or match.setup.shown
        if moved := self._learner.count_try(match.setup.exercise, is_solved, is_hinted):
            self._changes = {live.id: moved.change}
            if match.ending == LEFT:
                is_first = self._learner.record.count == 1
                self.missed = outgoing.Missed(moved.rating, moved.change, is_first)

    def leave(self, live: LiveMatch) -> None:
        """To leave after a key is to fail."""
        if _exercise_of(live).is_touched:
            live.press(0, keys.WITHDRAW)


def _exercise_of(live: LiveMatch) -> ExerciseMatch:
    assert isinstance(live.match, ExerciseMatch)
    return live.match
