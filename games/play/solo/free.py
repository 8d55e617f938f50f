"""Free play: a mode's own game, whose ranked result enters its leaderboard."""

from games.core.performance import performance_of
from games.core.rule_set import RuleSet
from games.core.setup import Setup
from games.play.live_match import LiveMatch
from games.play.runtime.slots import Requester
from games.play.solo.kind import Kind
from games.play.solo.rivals import stored_rival
from games.store.records import Entry


class FreePlay(Kind):
    """Any game that no other kind claims."""

    name = "free"

    @staticmethod
    def claims(rules: RuleSet, setup: Setup) -> bool:
        return True

    def prepare(self, live: LiveMatch, requester: Requester) -> None:
        """A best time that was set before splits were kept has them in its replay."""
        player, variant, services = self.player, live.variant, self.services
        if not (live.rules.splits and player.best(variant)) or player.best_splits(variant):
            return
        board = services.reader.leaderboard(variant, None, services.today)
        _, row = board.row_of(player.id) or (None, None)
        replay_id = row.replay if row and row.ms == player.best(variant) else None
        if replay_id and (best := stored_rival(services, replay_id, requester)):
            player.keep_splits(variant, best.curve.splits(live.rules.splits))

    def count(self, live: LiveMatch) -> None:
        result = performance_of(live.match)
        if live.match.games[0].has_result and live.rules.ranking.figure(result):
            entry = Entry(
                leaderboard=live.variant.leaderboard,
                player=self.player.id,
                name=self.player.name,
                score=result.score,
                ms=result.ms,
                merit=live.rules.ranking.merit(result),
                made=self.services.clock.wall(),
                replay=live.replay_id,
                inhuman=live.is_inhuman,
            )
            self.services.saver.batch.entries.append(entry)
