"""A challenge: the deal of someone's replay, with their result to beat."""

from msgspec.structs import replace

from games.core.performance import performance_of
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.play.live_match import LiveMatch
from games.play.protocol import outgoing
from games.play.protocol.refusal import Refusal
from games.play.runtime.slots import Requester
from games.play.solo.kind import Kind
from games.play.solo.rivals import Rival, add_rivals, stored_rival
from games.replay_file import Replay


def challenge_setup(replay_id: str, replay: Replay) -> Setup:
    if len(replay.players) > 1:
        raise Refusal("no_challenge", "a round of several players is no challenge")
    return replace(replay.setup, challenge=replay_id, duel="", forked=False, inherited=None)


class Challenge(Kind):
    """A game against one earlier result. It is never ranked."""

    name = side_slot = "challenge"
    _prepared: tuple[str, Rival | None] = ("", None)
    _setter: tuple[str, Rival | None] = ("", None)  # by the replay's id; None once that is gone

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return bool(setup.challenge)

    def prepare(self, live: LiveMatch, requester: Requester) -> None:
        replay_id = live.match.setup.challenge
        self._prepared = (replay_id, stored_rival(self.services, replay_id, requester))

    def enter(self, live: LiveMatch) -> None:
        super().enter(live)
        if self._prepared[0] == live.match.setup.challenge:
            self._setter = self._prepared

    def add_to(self, snapshot: outgoing.Snapshot, live: LiveMatch) -> None:
        super().add_to(snapshot, live)
        replay_id, setter = self._setter
        snapshot.challenge = None
        if not (setter and replay_id == live.match.setup.challenge):
            return
        add_rivals(snapshot, self.services, live, [setter], self.player.name)
        theirs, merit = setter.result, live.rules.ranking.merit
        snapshot.challenge = terms = outgoing.Challenge(
            replay=replay_id,
            name=setter.present_name(self.services),
            score=theirs.score,
            ms=theirs.ms,
            turns=theirs.turns,
            won=theirs.won,
            progress=theirs.progress,
            had_help=setter.had_help,
        )
        if live.match.finished:
            lead = merit(performance_of(live.match)) - merit(theirs)
            terms.verdict = "won" if lead > 0 else "lost" if lead else "tied"
