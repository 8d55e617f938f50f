"""A player's own games of one title: one for each mode and size, and one of them current."""

import hmac
import logging
from collections.abc import Callable
from typing import Any

from games.core import keys
from games.core.game import Setup, SetupError, View
from games.core.mode import Title, Variant
from games.core.recording import LogError
from games.play import setups
from games.play.player import Player
from games.play.services import Services
from games.play.table import Table
from games.store.reader import UnreadableError
from games.store.records import Batch, Entry

log = logging.getLogger(__name__)


class Solo:
    def __init__(
        self, services: Services, player: Player, title: Title, on_tick: Callable[[], None]
    ) -> None:
        self.lost_a_game = False  # a stored one was unreadable, and the player has yet to hear
        self._services = services
        self._player = player
        self._title = title
        self._on_tick = on_tick
        self._tables: dict[Variant, Table] = {}
        self._unfiled: dict[Variant, Table] = {}  # not yet stored as this player's
        variant = player.current(title)
        self._sit_at(variant, self._find(variant))

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._tables.values())))

    def open(self, fields: dict[str, Any]) -> None:
        variant = setups.choose_variant(self._title, self.variant, fields)
        if variant != self.variant:
            self._switch_to(variant)
            self._player.make_current(variant)

    def start_new(self, fields: dict[str, Any]) -> None:
        variant = setups.choose_variant(self._title, self.variant, fields)
        table = Table(self._services, setups.solo_setup(variant, fields), self._ticked)
        self._switch_to(variant)  # the game that is replaced may have earned an entry
        if self.table.match.ranked and not self._finished and self.table.match.games[0].has_result:
            self._keep_result()
        self.table.clear_away()
        self._sit_at(variant, table)
        self._player.make_current(variant)
        self._file(variant, table)
        if table.match.games[0].status == "ready":
            self.press(keys.ENTER)
        elif table.match.finished:
            self._keep_result()

    def press(self, key: int) -> None:
        table = self.table
        if key == keys.ENTER and self._finished:
            self.start_new({})
        elif self._is_paused():
            if key in (keys.PAUSE, keys.ENTER):
                table.start_clock()
        elif key == keys.PAUSE:
            self.pause()
        elif key in table.mode.keys:
            if table.press(0, key):
                if not table.stored:
                    self._file(self.variant, table)
                if key == keys.ENTER:
                    table.start_clock()
            self._note_progress()

    def pause(self) -> None:
        self.table.stop_clock()
        self._note_progress()

    def snapshot(self) -> View:
        snapshot = self.table.snapshot(0)
        if self._is_paused():
            snapshot["status"] = "paused"
        snapshot |= self._player.best_field(self.variant)
        return snapshot

    def shed(self) -> bool:
        """Drop from memory the saved games that are not open. Returns whether any are left."""
        needs = self._services.saver.needs
        if not needs(self):
            self._tables = {v: t for v, t in self._tables.items() if t is self.table or needs(t)}
        return len(self._tables) > 1

    def save(self, batch: Batch) -> None:
        batch.saves += [(self._player.id, v.key, table.id) for v, table in self._unfiled.items()]
        self._unfiled = {}

    def _is_paused(self) -> bool:
        table = self.table
        idle = table.mode.real_time and not table.running
        return idle and table.match.games[0].status == "playing"

    def _find(self, variant: Variant) -> Table:
        return self._tables.get(variant) or self._load(variant) or self._first_deal(variant)

    def _switch_to(self, variant: Variant) -> None:
        table = self._find(variant)  # first: another tab may resume play while this loads
        self.pause()
        self._sit_at(variant, table)

    def _sit_at(self, variant: Variant, table: Table) -> None:
        self.variant = variant
        self.table = self._tables[variant] = table
        self._score = table.match.games[0].score
        self._finished = table.match.finished

    def _load(self, variant: Variant) -> Table | None:
        try:
            record = self._services.reader.saved_match(self._player.id, variant.key)
            return Table.load(self._services, record, self._ticked) if record else None
        except (UnreadableError, SetupError, LogError) as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.key, error)
            self.lost_a_game = True
            table = Table(self._services, setups.solo_setup(variant, {}), self._ticked)
            self._file(variant, table)
            return table

    def _first_deal(self, variant: Variant) -> Table:
        """Deal from a seed that can be worked out again, so that nothing is stored until a key."""
        subject = f"{self._player.id} {variant.key}".encode()
        seed = hmac.digest(self._services.secret.encode(), subject, "sha256")[:8].hex()
        setup = Setup(variant.mode.rules_id, seed, size=variant.size)
        return Table(self._services, setup, self._ticked)

    def _file(self, variant: Variant, table: Table) -> None:
        """Have a table stored as this player's game of the variant."""
        self._unfiled[variant] = table
        self._services.saver.mark(self)
        self._services.saver.mark(table)
        self._player.touch()

    def _ticked(self) -> None:
        self._note_progress()
        self._on_tick()

    def _note_progress(self) -> None:
        match = self.table.match
        match.changed.clear()
        score = match.games[0].score
        if score > self._score and match.ranked and not self.variant.mode.ranks_by_time:
            self._player.offer_best(self.variant, score)
        self._score = score
        if match.finished != self._finished:
            self._finished = match.finished
            if self._finished:
                self._keep_result()

    def _keep_result(self) -> None:
        table, player, variant = self.table, self._player, self.variant
        table.keep_replay(player.id, [player.name])
        match = table.match
        if not (match.ranked and match.games[0].has_result):
            return
        merit = score = match.games[0].score
        if variant.mode.ranks_by_time:
            merit = -match.now
            player.offer_best(variant, match.now)
        wall = self._services.clock.wall()
        self._services.saver.batch.entries.append(
            Entry(
                variant.key, player.id, player.name, score, match.now, merit, wall, table.replay_id
            )
        )
