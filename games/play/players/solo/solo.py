"""A player's current game of one title: its keys, and what becomes of it when it is left."""

from collections.abc import Callable

from games.core import keys
from games.core.rule_set import Variant
from games.core.title import Title
from games.play.days import Days
from games.play.players.player import Player
from games.play.players.solo.dealer import Dealer
from games.play.players.solo.rivals import challenger_in, split_times
from games.play.players.solo.shelf import is_open
from games.play.protocol.incoming import Replacing
from games.play.protocol.outbox import Encoded
from games.play.protocol.outgoing import SavedGame, WithView
from games.play.protocol.refusal import Refusal
from games.play.results import Finisher, record_result
from games.play.services import Services
from games.play.slots import Requester
from games.play.table import Table
from games.replay_file import Replay


class Solo:
    def __init__(
        self,
        services: Services,
        days: Days,
        player: Player,
        title: Title,
        on_tick: Callable[[], None],
        requester: Requester,
    ) -> None:
        self.dealer = Dealer(services, days, player, title)
        self._shelf, self._attempts = self.dealer.shelf, self.dealer.attempts
        self._services = services
        self._player = player
        self._title = title
        self._on_tick = on_tick
        self._sit_at(self.dealer.current(requester))
        self._renew_daily(requester)

    @property
    def is_saved(self) -> bool:
        return self._shelf.is_saved and not self._services.saver.needs(self._attempts)

    def take_loss(self) -> bool:
        """Whether a stored game was unreadable. It says so once."""
        is_lost, self.dealer.lost_a_game = self.dealer.lost_a_game, False
        return is_lost

    def variant(self, mode: str | None = None, size: int | None = None) -> Variant:
        """The variant on offer. What is not given is as in the current game."""
        return self._title.variant_from(self.table.variant, mode, size)

    def open(self, variant: Variant, requester: Requester) -> None:
        if variant.slot != self.table.variant.slot:
            self._switch_to(self.dealer.find(variant, requester))
        self._renew_daily(requester)

    def start(
        self, table: Table, message: Replacing, requester: Requester, at_once: bool = True
    ) -> None:
        """Make a new table the current game, in place of the one in its slot."""
        replaced = self.dealer.saved(table.variant, requester)  # it may have earned an entry
        if replaced and replaced.match.games[0].holds_progress:
            _check_consent(replaced, message)
        self._switch_to(replaced or table)
        self._replace_with(table, at_once)

    def take_challenge(
        self, replay_id: str, replay: Replay, message: Replacing, requester: Requester
    ) -> None:
        """The same challenge again carries on where it was left."""
        table = self.dealer.challenge(replay_id, replay)
        challenger = challenger_in(self._services, replay_id, replay, requester)
        saved = self.dealer.saved(table.variant, requester)
        is_same = saved and saved.match.setup.challenge == replay_id
        if saved and is_open(saved) and not is_same:
            _check_consent(saved, message)
        self.dealer.meet_challenger(challenger)
        self._switch_to(saved or table)
        if not is_same:
            self._replace_with(table, at_once=False)

    def press(self, key: int) -> None:
        table = self.table
        if key == keys.ENTER and table.match.finished:
            self._replace_with(self.dealer.again(table, None))
        elif self._is_paused():
            is_undo = key == keys.UNDO and key in table.rules.keys
            if is_undo or key in (keys.PAUSE, keys.ENTER):
                table.start_clock()
            if is_undo:
                self._play(table, key)
        elif key == keys.PAUSE:
            self.pause()
        elif not table.log_length and self._attempts.is_stale(table):
            self._replace_with(self._attempts.deal(None), at_once=False)
        elif key in table.rules.keys:
            self._play(table, key)

    def note_hint(self) -> None:
        """Unrank the game for good, keeping what it has earned so far."""
        if self.table.match.ranked:
            self._attempts.begin(self.table)  # or hints would be a free look at the daily
            self._keep_what_was_earned()
            self.table.press(0, keys.HINTED)
            self._shelf.file(self.table)
            self._note_progress()

    def pause(self) -> None:
        self.table.stop_clock()
        self._note_progress()

    def relabel(self) -> None:
        self._shelf.relabel(self.table)

    def snapshot(self) -> Encoded:
        table, player, variant = self.table, self._player, self.table.variant
        game, snapshot = table.match.games[0], table.snapshot(0)
        is_record = snapshot.ranked and player.has_best_from(variant, table.id)
        if self._is_paused():
            snapshot.status = "paused"
        elif self._has_ended:
            snapshot.replay, snapshot.record = table.replay_id, is_record
        if is_record and (beaten := player.profile.earlier_bests.get(variant.leaderboard)):
            snapshot.earlier_best = beaten
        if game.assisted:
            snapshot.assisted = True
        if table.rules.ranks_by_time:
            snapshot.best_ms = player.best(variant) or None
        else:
            snapshot.best = player.best(variant)
        if table.day:
            snapshot.daily = self.dealer.daily(table.day)
        self._pacer.add_to(snapshot, player)
        return table.with_view(snapshot, 0)

    def unload_saved_games(self) -> bool:
        """Says whether any but the current one are left in memory."""
        return self._shelf.unload_all_but(self.table)

    def _play(self, table: Table, key: int) -> None:
        if key == keys.UNDO:
            self._keep_what_was_earned()
        if table.press(0, key):
            if table.log_length == 1 and table.day:
                self._attempts.begin(table)
                self._pacer = self.dealer.pacer(table)  # others may have played since the deal
            if not table.stored:
                self._shelf.file(table)
            if key == keys.ENTER:
                table.start_clock()
        self._note_progress()

    def _is_paused(self) -> bool:
        table = self.table
        idle = table.rules.real_time and not table.running
        return idle and table.match.games[0].status == "playing"

    def _renew_daily(self, requester: Requester) -> None:
        if self._attempts.is_stale(self.table):
            todays = self._attempts.deal(requester)
            if not self._attempts.is_stale(self.table):  # another tab's key came first
                return
            if self._shelf.has_filed(self.table):
                self._replace_with(todays, at_once=False)
            else:
                self._sit_at(todays)

    def _switch_to(self, table: Table) -> None:
        self.pause()
        if table is not self.table:
            self.relabel()
        self._sit_at(table)
        self._player.make_current(table.variant)

    def _sit_at(self, table: Table) -> None:
        self.table = table
        self._shelf.hold(table)
        table.on_tick = self._ticked
        self._pacer = self.dealer.pacer(table)
        self._score = table.match.games[0].score
        self._has_ended, self._is_open = table.has_ended, is_open(table)

    def _replace_with(self, table: Table, at_once: bool = True) -> None:
        if (old := self.table) is not table:
            self._keep_what_was_earned()
            if not old.rules.is_ranked and is_open(old):  # it has no other end
                self._record()
            old.clear_away()
        self._sit_at(table)
        self._shelf.file(table)
        if table.match.games[0].status == "ready" and at_once:
            self.press(keys.ENTER)
        elif self._has_ended:
            self._record()

    def _ticked(self) -> None:
        self._note_progress()
        self._on_tick()

    def _note_progress(self) -> None:
        table, rules = self.table, self.table.rules
        table.match.changed.clear()
        score = table.match.games[0].score
        if score > self._score and table.match.ranked and not rules.ranks_by_time:
            self._player.offer_best(table.variant, score, table.id)
        self._score = score
        if rules.is_daily:
            self._attempts.follow(table)
        if is_open(table) != self._is_open:
            self._is_open = not self._is_open
            self.relabel()
        had_ended, self._has_ended = self._has_ended, table.has_ended
        if self._has_ended and not had_ended:
            self._record()

    def _keep_what_was_earned(self) -> None:
        """A game that was won and played on, or a daily, is about to be replaced or unranked."""
        table, match = self.table, self.table.match
        counts = match.games[0].has_result or self._attempts.is_counting(table)
        if match.ranked and counts and not self._has_ended:
            self._record()

    def _record(self) -> None:
        table, match, player = self.table, self.table.match, self._player
        record_result(self._services, table, [Finisher(player.id, player.name)])
        self._attempts.follow(table, is_over=True)
        if table.rules.ranks_by_time and match.ranked and match.games[0].has_result:
            player.offer_best(table.variant, match.now, table.id)
            if match.course and player.has_best_from(table.variant, table.id):
                player.keep_splits(table.variant, split_times(match.course, table.rules.splits))


def _check_consent(saved: Table, message: Replacing) -> None:
    """A message that keeps progress replaces only the very game that it gives up."""
    if message.keep_progress and message.give_up != saved.id:
        game = saved.match.games[0]
        facts = SavedGame(saved.id, game.score, game.finished, saved.match.ranked)
        text = f"the saved game of {saved.variant.slot} can be played on"
        shown = WithView(facts, game.glance())
        raise Refusal("has_progress", text, mode=saved.rules.mode, saved=shown)
