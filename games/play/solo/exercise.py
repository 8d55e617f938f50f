"""An exercise, as a kind of solo game."""

from msgspec import UNSET

from games.core.exercise import SOLVED, ExerciseMatch
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.play.live_match import LiveMatch
from games.play.protocol import outgoing
from games.play.solo.kind import Kind


class ExerciseKind(Kind):
    """A position with a goal. It leaves no replay and no history."""

    name = side_slot = "exercise"

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return bool(setup.exercise)

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        match = live.match
        assert isinstance(match, ExerciseMatch)
        snapshot.replay = snapshot.record = snapshot.stats = UNSET
        snapshot.figures = ("turns_left",)
        snapshot.exercise = state = outgoing.Exercise(
            match.setup.exercise, match.goal.kind, match.turns_left
        )
        if match.outcome == SOLVED:
            state.verdict = "solved"
        elif match.outcome:
            state.verdict, state.failure = "failed", match.outcome

    def finish(self, live: LiveMatch) -> None:
        """There is nothing to record."""
