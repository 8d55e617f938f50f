"""A player's current game of one title: its keys, and what becomes of it when it is left."""

from collections.abc import Callable

from games.core import keys
from games.core.rule_set import Variant
from games.core.title import Title
from games.play.daily_deals import DailyDeals
from games.play.finish import Finisher, record_result
from games.play.live_match import LiveMatch
from games.play.players.player import Player
from games.play.protocol.incoming import Replacing
from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import SavedGame, WithView
from games.play.protocol.refusal import Refusal
from games.play.services import Services
from games.play.slots import Requester
from games.play.solo.dealer import Dealer
from games.play.solo.rivals import challenger_in, split_times
from games.play.solo.saved_games import is_open
from games.replay_file import Replay


class Solo:
    def __init__(
        self,
        services: Services,
        daily_deals: DailyDeals,
        player: Player,
        title: Title,
        on_tick: Callable[[], None],
        requester: Requester,
    ) -> None:
        self.dealer = Dealer(services, daily_deals, player, title)
        self._saved_games, self._attempts = self.dealer.saved_games, self.dealer.attempts
        self._services = services
        self._player = player
        self._title = title
        self._on_tick = on_tick
        self._sit_at(self.dealer.current(requester))
        self._renew_daily(requester)

    @property
    def is_saved(self) -> bool:
        return self._saved_games.is_saved and not self._services.saver.needs(self._attempts)

    def take_loss(self) -> bool:
        """Whether a stored game was unreadable. It says so once."""
        is_lost, self.dealer.lost_a_game = self.dealer.lost_a_game, False
        return is_lost

    def variant(self, mode: str | None = None, size: int | None = None) -> Variant:
        """The variant on offer. What is not given is as in the current game."""
        return self._title.variant_from(self.live.variant, mode, size)

    def open(self, variant: Variant, requester: Requester) -> None:
        if variant.slot != self.live.variant.slot:
            self._switch_to(self.dealer.find(variant, requester))
        self._renew_daily(requester)

    def start(
        self, live: LiveMatch, message: Replacing, requester: Requester, at_once: bool = True
    ) -> None:
        """Make a new table the current game, in place of the one in its slot."""
        replaced = self.dealer.saved(live.variant, requester)  # it may have earned an entry
        if replaced and replaced.match.games[0].holds_progress:
            _check_consent(replaced, message)
        self._switch_to(replaced or live)
        self._replace_with(live, at_once)

    def take_challenge(
        self, replay_id: str, replay: Replay, message: Replacing, requester: Requester
    ) -> None:
        """The same challenge again carries on where it was left."""
        live = self.dealer.challenge(replay_id, replay)
        challenger = challenger_in(self._services, replay_id, replay, requester)
        saved = self.dealer.saved(live.variant, requester)
        is_same = saved and saved.match.setup.challenge == replay_id
        if saved and is_open(saved) and not is_same:
            _check_consent(saved, message)
        self.dealer.meet_challenger(challenger)
        self._switch_to(saved or live)
        if not is_same:
            self._replace_with(live, at_once=False)

    def press(self, key: int) -> None:
        live = self.live
        if key == keys.ENTER and live.match.finished:
            self._replace_with(self.dealer.again(live, None))
        elif self._is_paused():
            is_undo = key == keys.UNDO and key in live.rules.keys
            if is_undo or key in (keys.PAUSE, keys.ENTER):
                live.start_clock()
            if is_undo:
                self._play(live, key)
        elif key == keys.PAUSE:
            self.pause()
        elif not live.log_length and self._attempts.is_stale(live):
            self._replace_with(self._attempts.deal(None), at_once=False)
        elif key in live.rules.keys:
            self._play(live, key)

    def note_hint(self) -> None:
        """Unrank the game for good, keeping what it has earned so far."""
        if self.live.match.ranked:
            self._attempts.begin(self.live)  # or hints would be a free look at the daily
            self._keep_what_was_earned()
            self.live.press(0, keys.HINTED)
            self._saved_games.file(self.live)
            self._note_progress()

    def pause(self) -> None:
        self.live.stop_clock()
        self._note_progress()

    def relabel(self) -> None:
        self._saved_games.relabel(self.live)

    def snapshot(self) -> Encoded:
        live, player, variant = self.live, self._player, self.live.variant
        game, snapshot = live.match.games[0], live.snapshot(0)
        is_record = snapshot.ranked and player.has_best_from(variant, live.id)
        if self._is_paused():
            snapshot.status = "paused"
        elif self._has_ended:
            snapshot.replay, snapshot.record = live.replay_id, is_record
        if is_record and (beaten := player.profile.earlier_bests.get(variant.leaderboard)):
            snapshot.earlier_best = beaten
        if game.assisted:
            snapshot.assisted = True
        if live.rules.ranks_by_time:
            snapshot.best_ms = player.best(variant) or None
        else:
            snapshot.best = player.best(variant)
        if live.day:
            snapshot.daily = self.dealer.daily(live.day)
        self._pacer.add_to(snapshot, player)
        return live.with_view(snapshot, 0)

    def unload_saved_games(self) -> bool:
        """Says whether any but the current one are left in memory."""
        return self._saved_games.unload_all_but(self.live)

    def _play(self, live: LiveMatch, key: int) -> None:
        if key == keys.UNDO:
            self._keep_what_was_earned()
        if live.press(0, key):
            if live.log_length == 1 and live.day:
                self._attempts.begin(live)
                self._pacer = self.dealer.pacer(live)  # others may have played since the deal
            if not live.stored:
                self._saved_games.file(live)
            if key == keys.ENTER:
                live.start_clock()
        self._note_progress()

    def _is_paused(self) -> bool:
        live = self.live
        idle = live.rules.real_time and not live.running
        return idle and live.match.games[0].status == "playing"

    def _renew_daily(self, requester: Requester) -> None:
        if self._attempts.is_stale(self.live):
            todays = self._attempts.deal(requester)
            if not self._attempts.is_stale(self.live):  # another tab's key came first
                return
            if self._saved_games.has_filed(self.live):
                self._replace_with(todays, at_once=False)
            else:
                self._sit_at(todays)

    def _switch_to(self, live: LiveMatch) -> None:
        self.pause()
        if live is not self.live:
            self.relabel()
        self._sit_at(live)
        self._player.make_current(live.variant)

    def _sit_at(self, live: LiveMatch) -> None:
        self.live = live
        self._saved_games.hold(live)
        live.on_tick = self._ticked
        self._pacer = self.dealer.pacer(live)
        self._score = live.match.games[0].score
        self._has_ended, self._is_open = live.has_ended, is_open(live)

    def _replace_with(self, live: LiveMatch, at_once: bool = True) -> None:
        if (old := self.live) is not live:
            self._keep_what_was_earned()
            if not old.rules.is_ranked and is_open(old):  # it has no other end
                self._record()
            old.clear_away()
        self._sit_at(live)
        self._saved_games.file(live)
        if live.match.games[0].status == "ready" and at_once:
            self.press(keys.ENTER)
        elif self._has_ended:
            self._record()

    def _ticked(self) -> None:
        self._note_progress()
        self._on_tick()

    def _note_progress(self) -> None:
        live, rules = self.live, self.live.rules
        live.match.changed.clear()
        score = live.match.games[0].score
        if score > self._score and live.match.ranked and not rules.ranks_by_time:
            self._player.offer_best(live.variant, score, live.id)
        self._score = score
        if rules.is_daily:
            self._attempts.follow(live)
        if is_open(live) != self._is_open:
            self._is_open = not self._is_open
            self.relabel()
        had_ended, self._has_ended = self._has_ended, live.has_ended
        if self._has_ended and not had_ended:
            self._record()

    def _keep_what_was_earned(self) -> None:
        """A game that was won and played on, or a daily, is about to be replaced or unranked."""
        live, match = self.live, self.live.match
        counts = match.games[0].has_result or self._attempts.is_counting(live)
        if match.ranked and counts and not self._has_ended:
            self._record()

    def _record(self) -> None:
        live, match, player = self.live, self.live.match, self._player
        record_result(self._services, live, [Finisher(player.id, player.name)])
        self._attempts.follow(live, is_over=True)
        if live.rules.ranks_by_time and match.ranked and match.games[0].has_result:
            player.offer_best(live.variant, match.now, live.id)
            if match.curve and player.has_best_from(live.variant, live.id):
                player.keep_splits(live.variant, split_times(match.curve, live.rules.splits))


def _check_consent(saved: LiveMatch, message: Replacing) -> None:
    """A message that keeps progress replaces only the very game that it gives up."""
    if message.keep_progress and message.give_up != saved.id:
        game = saved.match.games[0]
        facts = SavedGame(saved.id, game.score, game.finished, saved.match.ranked)
        text = f"the saved game of {saved.variant.slot} can be played on"
        shown = WithView(facts, game.public_view())
        raise Refusal("has_progress", text, mode=saved.rules.mode, saved=shown)
