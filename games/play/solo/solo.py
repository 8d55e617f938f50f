"""A player's current game of one title: its keys, and changing to another."""

import logging
from collections.abc import Callable

from games.core import keys
from games.core.ranking import BY_TIME
from games.core.recording import LogError
from games.core.rule_set import Variant
from games.core.setup import Options, Setup, SetupError
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.player import Player
from games.play.protocol.incoming import Replacing
from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import Missed, SavedGame, WithView
from games.play.protocol.refusal import Refusal
from games.play.runtime.services import Services
from games.play.runtime.slots import Requester
from games.play.solo.daily_deals import DailyDeals
from games.play.solo.kind import Kind
from games.play.solo.kinds import KINDS, kind_of
from games.play.solo.saved_games import SavedGames
from games.store.sql import UnreadableError

log = logging.getLogger(__name__)


class Solo:
    """Plays whichever game a player has open, and asks that game's kind wherever kinds differ."""

    def __init__(
        self,
        services: Services,
        deals: DailyDeals,
        player: Player,
        title: Title,
        on_tick: Callable[[], None],
        requester: Requester,
    ) -> None:
        self._services = services
        self._player = player
        self._title = title
        self._on_tick = on_tick
        self._kinds = {kind: kind(services, deals, player, title) for kind in KINDS}
        self._saved_games = SavedGames(services, player)
        self._has_lost_a_game = False
        side_slot = player.profile.side_slots.get(title.name)
        live = side_slot and self._saved(side_slot, requester)
        self._enter(self._prepared(live or self._find(player.current(title), requester), requester))
        self._renew_if_stale(requester)

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return self._saved_games.is_saved and not any(map(needs, self._kinds.values()))

    def take_loss(self) -> bool:
        """Whether a stored game was unreadable. It says so once."""
        is_lost, self._has_lost_a_game = self._has_lost_a_game, False
        return is_lost

    def take_miss(self) -> Missed | None:
        kind = next((each for each in self._kinds.values() if each.missed), self._kind)
        missed, kind.missed = kind.missed, None
        return missed

    def open(self, mode: str | None, size: int | None, requester: Requester) -> None:
        """With neither, it is the player's own game, and so the way out of a side slot."""
        is_bare = mode is None and size is None
        variant = self._player.current(self._title) if is_bare else self._variant(mode, size)
        if variant.slot != self._slot:
            self._switch_to(self._prepared(self._find(variant, requester), requester))
        self._renew_if_stale(requester)

    def deal(
        self, mode: str | None, size: int | None, chosen: Options, requester: Requester
    ) -> LiveMatch:
        """A new game, for `start`. What is not given is as in the current one."""
        if mode is None and size is None and not chosen:
            return LiveMatch(self._services, self._kind.deal_again(self.live, requester))
        variant, seed = self._variant(mode, size), self._services.fresh_seed()
        if chosen:
            return LiveMatch(self._services, self._title.setup(variant, seed, chosen))
        return self._deal_plainly(variant, seed, requester)

    def start(
        self, live: LiveMatch, message: Replacing, requester: Requester, at_once: bool = True
    ) -> None:
        """Make a new game the current one, in place of the one in its slot."""
        self._prepared(live, requester)
        saved = self._saved(self._slot_of(live), requester)  # it may have earned an entry
        if saved and saved.match.games[0].holds_progress:
            _check_consent(saved, message)
        self._switch_to(saved or live)
        self._replace_with(live, at_once)

    def leave(self) -> None:
        """The player is about to turn to another game."""
        self._kind.leave(self.live)
        self._after_change()

    def start_aside(self, setup: Setup, requester: Requester) -> None:
        """An exercise or a position holds nothing that could be lost, so nobody is asked."""
        live = self._prepared(LiveMatch(self._services, setup), requester)
        self._switch_to(self._saved(self._slot_of(live), requester) or live)
        self._replace_with(live)

    def resume_or_start(self, setup: Setup, message: Replacing, requester: Requester) -> None:
        """Carry on the saved game if it has this very setup, and else deal it without starting."""
        live = self._prepared(LiveMatch(self._services, setup), requester)
        saved = self._saved(self._slot_of(live), requester)
        is_same = saved and saved.match.setup == setup
        if saved and saved.is_open and not is_same:
            _check_consent(saved, message)
        self._switch_to(saved or live)
        if not is_same:
            self._replace_with(live, at_once=False)

    def carry_on_or_deal(self, setup: Setup, requester: Requester) -> None:
        """For a game that has a slot to itself. It is not started."""
        live = self._prepared(LiveMatch(self._services, setup), requester)
        saved = self._saved(self._slot_of(live), requester)
        self._switch_to(saved or live)
        if not saved:
            self._replace_with(live, at_once=False)

    def drop_saved(self, is_spent: Callable[[str], bool]) -> None:
        """Those of such slots, but for the current game."""
        self._saved_games.drop(lambda slot: slot != self._slot and is_spent(slot))

    def press(self, key: int, is_repeat: bool = False) -> None:
        live, kind = self.live, self._kind
        if key == keys.ENTER and live.match.finished:
            self._replace_with(LiveMatch(self._services, kind.deal_again(live, None)))
        elif self._is_paused():
            is_undo = key == keys.UNDO and key in live.rules.keys
            if is_undo or key in (keys.PAUSE, keys.ENTER):
                live.start_clock()
            if is_undo:
                self._play(key)
        elif key == keys.PAUSE:
            self.pause()
        elif not live.log_length and kind.is_stale(live):
            self._replace_with(LiveMatch(self._services, kind.deal_again(live, None)), False)
        elif key in live.rules.keys:
            self._play(key, is_repeat)

    def note_hint(self) -> None:
        """Unrank the game for good, keeping what it has earned so far."""
        live = self.live
        if not live.match.hinted:
            self._kind.begin(live)  # or hints would be a free look at a daily
            self._kind.keep_what_was_earned(live)
            live.press(0, keys.HINTED)
            self._saved_games.store(self._slot, live)
            self._after_change()

    def pause(self) -> None:
        self.live.stop_clock()
        self._after_change()

    def update_summary(self) -> None:
        self._saved_games.update_summary(self._slot, self.live)

    def snapshot(self) -> Encoded:
        live, player, variant = self.live, self._player, self.live.variant
        snapshot = live.snapshot(0)
        is_record = snapshot.ranked and player.has_best_from(variant, live.id)
        if self._is_paused():
            snapshot.status = "paused"
        elif self._has_ended:
            snapshot.replay, snapshot.record = live.replay_id, is_record
        if is_record and (beaten := player.profile.earlier_bests.get(variant.leaderboard)):
            snapshot.earlier_best = beaten
        if live.match.games[0].assisted:
            snapshot.assisted = True
        if live.match.hinted:
            snapshot.hinted = True
        if live.rules.ranking is BY_TIME:
            snapshot.best_ms = player.best(variant) or None
        else:
            snapshot.best = player.best(variant)
        snapshot.kind = self._kind.name
        self._kind.add_to(snapshot, live)
        return live.with_view(snapshot, 0)

    def unload_saved_games(self) -> bool:
        """Says whether any but the current one are left in memory."""
        return self._saved_games.unload_all_but(self.live)

    def _variant(self, mode: str | None, size: int | None) -> Variant:
        return self._title.variant_from(self.live.variant, mode, size)

    def _kind_of(self, setup: Setup) -> Kind:
        return self._kinds[kind_of(setup)]

    def _slot_of(self, live: LiveMatch) -> str:
        return self._kind_of(live.match.setup).slot(live)

    def _prepared(self, live: LiveMatch, requester: Requester) -> LiveMatch:
        self._kind_of(live.match.setup).prepare(live, requester)
        return live

    def _deal_plainly(self, variant: Variant, seed: str, requester: Requester) -> LiveMatch:
        kind = self._kind_of(self._title.setup(variant, seed, {}))
        return LiveMatch(self._services, kind.deal(variant, seed, requester))

    def _saved(self, slot: str, requester: Requester) -> LiveMatch | None:
        try:
            return self._saved_games.find(slot, requester)
        except (UnreadableError, SetupError, LogError) as error:
            log.error("an unreadable game of %s is left as it is: %r", slot, error)
            self._has_lost_a_game = True
            return None

    def _find(self, variant: Variant, requester: Requester) -> LiveMatch:
        """The saved game, or else a first deal, of which nothing is stored until a key."""
        if live := self._saved(variant.slot, requester):
            return live
        if self._has_lost_a_game:
            live = self._deal_plainly(variant, self._services.fresh_seed(), requester)
            self._saved_games.store(variant.slot, live)
            return live
        # A player who was removed has the same id again, and may have seen their first seed.
        subject = f"{self._player.id} {variant.slot} {self._services.reader.removals()}"
        return self._deal_plainly(variant, self._services.secret_seed(subject), requester)

    def _play(self, key: int, is_repeat: bool = False) -> None:
        live = self.live
        if key == keys.UNDO:
            self._kind.keep_what_was_earned(live)
        if live.press(0, key, is_repeat):
            if live.log_length == 1:
                self._kind.begin(live)
            if not live.stored:
                self._saved_games.store(self._slot, live)
                self._player.make_current(live.variant, self._slot)
            if key == keys.ENTER:
                live.start_clock()
        if live.match.changed:
            self._after_change()

    def _is_paused(self) -> bool:
        live = self.live
        return live.has_clock and not live.running and live.match.games[0].status == "playing"

    def _renew_if_stale(self, requester: Requester) -> None:
        if self._kind.is_stale(self.live):
            fresh = LiveMatch(self._services, self._kind.deal_again(self.live, requester))
            if not self._kind.is_stale(self.live):  # another tab's key came first
                return
            if self._saved_games.is_stored(self.live):
                self._replace_with(fresh, at_once=False)
            else:
                self._enter(fresh)

    def _switch_to(self, live: LiveMatch) -> None:
        self.pause()
        if live is not self.live:
            self.leave()
            self.update_summary()
        self._enter(live)
        self._player.make_current(live.variant, self._slot)

    def _enter(self, live: LiveMatch) -> None:
        self.live, self._kind, self._slot = (
            live,
            self._kind_of(live.match.setup),
            self._slot_of(live),
        )
        self._has_ended, self._is_open = live.has_ended, live.is_open
        self._saved_games.hold(self._slot, live)
        self._kind.enter(live)
        live.on_tick = self._ticked

    def _replace_with(self, live: LiveMatch, at_once: bool = True) -> None:
        if self.live is not live:
            self.leave()
            self._kind.give_up(self.live)
            self.live.clear_away()
        self._enter(live)
        self._saved_games.store(self._slot, live)
        if live.match.games[0].status == "ready" and at_once:
            self.press(keys.ENTER)
        elif self._has_ended:  # a chosen board can be stuck from the start
            self._kind.finish(live)

    def _ticked(self) -> None:
        self._after_change()
        self._on_tick()

    def _after_change(self) -> None:
        live = self.live
        live.match.changed.clear()
        self._kind.after_change(live)
        if live.is_open != self._is_open:
            self._is_open = live.is_open
            self.update_summary()
        had_ended, self._has_ended = self._has_ended, live.has_ended
        if self._has_ended and not had_ended:
            self._kind.finish(live)


def _check_consent(saved: LiveMatch, message: Replacing) -> None:
    """A message that keeps progress replaces only the very game that it gives up."""
    if message.keep_progress and message.give_up != saved.id:
        game = saved.match.games[0]
        facts = SavedGame(saved.id, game.score, game.finished, saved.match.ranked)
        text = f"the saved game of {saved.variant.slot} can be played on"
        shown = WithView(facts, game.public_view())
        raise Refusal("has_progress", text, mode=saved.rules.mode, saved=shown)
