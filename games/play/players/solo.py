"""A player's own games of one title: one for each mode and size, and one of them current."""

import hmac
import logging
from collections.abc import Callable

from games.core import keys
from games.core.recording import LogError
from games.core.rule_set import Variant
from games.core.setup import Options, SetupError
from games.core.title import Title
from games.play.long_work import IsWanted
from games.play.players.player import Player
from games.play.protocol.outbox import Encoded, encode
from games.play.protocol.refusal import Refusal
from games.play.results import Finisher, record_result
from games.play.services import Services
from games.play.table import Table
from games.store.reader import UnreadableError
from games.store.records import Batch

log = logging.getLogger(__name__)


class Solo:
    def __init__(
        self,
        services: Services,
        player: Player,
        title: Title,
        on_tick: Callable[[], None],
        is_wanted: IsWanted,
    ) -> None:
        self.lost_a_game = False  # a stored one was unreadable, and the player has yet to hear
        self._services = services
        self._player = player
        self._title = title
        self._on_tick = on_tick
        self._tables: dict[str, Table] = {}  # by slot
        self._unfiled: dict[str, Table] = {}  # not yet stored as this player's
        self._sit_at(self._find(player.current(title), is_wanted))

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._tables.values())))

    def variant(self, mode: str | None = None, size: int | None = None) -> Variant:
        """The variant on offer. What is not given is as in the current game."""
        current = self.table.variant
        return self._title.variant(
            current.rules.mode if mode is None else mode, current.size if size is None else size
        )

    def open(self, variant: Variant, is_wanted: IsWanted) -> None:
        if variant.slot != self.table.variant.slot:
            self._switch_to(self._find(variant, is_wanted))

    def deal(self, variant: Variant, chosen: Options) -> Table:
        seed = self._services.fresh_seed()
        return Table(self._services, self._title.setup(variant, seed, chosen))

    def start(self, table: Table, keep_progress: bool, is_wanted: IsWanted) -> None:
        """Make a new table the current game, in place of the one of its mode and size."""
        variant = table.variant
        replaced = self._find(variant, is_wanted)  # it may have earned an entry
        if keep_progress and replaced.match.games[0].holds_progress:
            text = f"the saved game of {variant.slot} can be played on"
            raise Refusal("has_progress", text, mode=variant.rules.mode)
        self._switch_to(replaced)
        self._replace_with(table)

    def press(self, key: int) -> None:
        table = self.table
        if key == keys.ENTER and table.match.finished:
            self._replace_with(self.deal(self.variant(), {}))
        elif self._is_paused():
            if key in (keys.PAUSE, keys.ENTER):
                table.start_clock()
        elif key == keys.PAUSE:
            self.pause()
        elif key in table.rules.keys:
            if key == keys.UNDO:
                self._keep_what_was_earned()
            if table.press(0, key):
                if not table.stored:
                    self._file(table)
                if key == keys.ENTER:
                    table.start_clock()
            self._note_progress()

    def note_hint(self) -> None:
        """Unrank the game for good, keeping what it has earned so far."""
        if self.table.match.ranked:
            self._keep_what_was_earned()
            self.table.press(0, keys.HINTED)
            self._file(self.table)
            self._note_progress()

    def pause(self) -> None:
        self.table.stop_clock()
        self._note_progress()

    def snapshot(self) -> Encoded:
        table, player = self.table, self._player
        game, snapshot = table.match.games[0], table.snapshot(0)
        if self._is_paused():
            snapshot.status = "paused"
        elif self._has_ended:
            snapshot.replay = table.replay_id
            snapshot.record = snapshot.ranked and player.has_best_from(table.variant, table.id)
        if game.assisted:
            snapshot.assisted = True
        if table.rules.ranks_by_time:
            snapshot.best_ms = player.best(table.variant) or None
        else:
            snapshot.best = player.best(table.variant)
        return encode(snapshot).plus(game.view())

    def unload_saved_games(self) -> bool:
        """Drop from memory the games that are saved and not open. Says whether others are left."""
        needs = self._services.saver.needs
        if not needs(self):
            self._tables = {s: t for s, t in self._tables.items() if t is self.table or needs(t)}
        return len(self._tables) > 1

    def save(self, batch: Batch) -> None:
        batch.saves += [(self._player.id, slot, table.id) for slot, table in self._unfiled.items()]
        self._unfiled = {}

    def _is_paused(self) -> bool:
        table = self.table
        idle = table.rules.real_time and not table.running
        return idle and table.match.games[0].status == "playing"

    def _find(self, variant: Variant, is_wanted: IsWanted) -> Table:
        found = self._tables.get(variant.slot) or self._load(variant, is_wanted)
        return found or self._first_deal(variant)

    def _load(self, variant: Variant, is_wanted: IsWanted) -> Table | None:
        try:
            record = self._services.reader.saved_match(self._player.id, variant.slot)
            return Table.load(self._services, record, is_wanted) if record else None
        except (UnreadableError, SetupError, LogError) as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.slot, error)
            self.lost_a_game = True
            table = self.deal(variant, {})
            self._file(table)
            return table

    def _first_deal(self, variant: Variant) -> Table:
        """Deal from a seed that can be worked out again, so that nothing is stored until a key."""
        subject = f"{self._player.id} {variant.slot}".encode()
        seed = hmac.digest(self._services.secret.encode(), subject, "sha256")[:8].hex()
        return Table(self._services, self._title.setup(variant, seed, {}))

    def _switch_to(self, table: Table) -> None:
        self.pause()
        self._sit_at(table)
        self._player.make_current(table.variant)

    def _sit_at(self, table: Table) -> None:
        self.table = self._tables[table.variant.slot] = table
        table.on_tick = self._ticked
        self._score = table.match.games[0].score
        self._has_ended = _has_ended(table)

    def _replace_with(self, table: Table) -> None:
        self._keep_what_was_earned()
        self.table.clear_away()
        self._sit_at(table)
        self._file(table)
        if table.match.games[0].status == "ready":
            self.press(keys.ENTER)
        elif self._has_ended:
            self._record()

    def _file(self, table: Table) -> None:
        """Have a table stored as this player's game of its slot."""
        self._unfiled[table.variant.slot] = table
        self._services.saver.mark(self)
        self._services.saver.mark(table)
        self._player.touch()

    def _ticked(self) -> None:
        self._note_progress()
        self._on_tick()

    def _note_progress(self) -> None:
        table = self.table
        table.match.changed.clear()
        score = table.match.games[0].score
        if score > self._score and table.match.ranked and not table.rules.ranks_by_time:
            self._player.offer_best(table.variant, score, table.id)
        self._score = score
        had_ended, self._has_ended = self._has_ended, _has_ended(table)
        if self._has_ended and not had_ended:
            self._record()

    def _keep_what_was_earned(self) -> None:
        """A game that was won and played on is about to be replaced or unranked."""
        match = self.table.match
        if match.ranked and match.games[0].has_result and not self._has_ended:
            self._record()

    def _record(self) -> None:
        player = self._player
        finisher = Finisher(player.id, player.name, player.offer_best)
        record_result(self._services, self.table, [finisher])


def _has_ended(table: Table) -> bool:
    """For good, or at a win from which the player may go on."""
    return table.match.games[0].status in ("won", "over")
