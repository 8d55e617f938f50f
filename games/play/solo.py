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
from games.play.long_work import IsWanted
from games.play.messages import Refusal
from games.play.player import Player
from games.play.services import Services
from games.play.table import Table
from games.store.reader import UnreadableError
from games.store.records import Batch, Entry

log = logging.getLogger(__name__)

BURST_TURNS = 10  # a person can make this many at any pace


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
        self._tables: dict[Variant, Table] = {}
        self._unfiled: dict[Variant, Table] = {}  # not yet stored as this player's
        variant = player.current(title)
        self._sit_at(variant, self._find(variant, is_wanted))

    @property
    def is_saved(self) -> bool:
        needs = self._services.saver.needs
        return not (needs(self) or any(map(needs, self._tables.values())))

    def open(self, fields: dict[str, Any], is_wanted: IsWanted) -> None:
        variant = setups.choose_variant(self._title, self.variant, fields)
        if variant != self.variant:
            self._switch_to(variant, self._find(variant, is_wanted))
            self._player.make_current(variant)

    def start_new(self, fields: dict[str, Any], is_wanted: IsWanted) -> None:
        keep_progress = fields.pop("keep_progress", False)
        variant = setups.choose_variant(self._title, self.variant, fields)
        table = Table(self._services, setups.solo_setup(variant, fields))
        replaced = self._find(variant, is_wanted)  # it may have earned an entry
        if keep_progress and replaced.match.games[0].holds_progress:
            raise Refusal("has_progress", f"the saved game of {variant.key} can be played on")
        self._switch_to(variant, replaced)
        self._replace(table)

    def press(self, key: int) -> None:
        table = self.table
        if key == keys.ENTER and table.match.finished:
            self._replace(Table(self._services, setups.solo_setup(self.variant, {})))
        elif self._is_paused():
            if key in (keys.PAUSE, keys.ENTER):
                table.start_clock()
        elif key == keys.PAUSE:
            self.pause()
        elif key in table.mode.keys:
            if key == keys.UNDO:
                self._keep_what_was_earned()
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
        if snapshot["status"] in ("won", "over"):
            snapshot["replay"] = self.table.replay_id
            is_best = self._player.has_best_from(self.variant, self.table.id)
            snapshot["record"] = is_best and self.table.match.ranked
        if self.table.match.games[0].assisted:
            snapshot["assisted"] = True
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

    def _replace(self, table: Table) -> None:
        self._keep_what_was_earned()
        self.table.clear_away()
        self._sit_at(self.variant, table)
        self._player.make_current(self.variant)
        self._file(self.variant, table)
        if table.match.games[0].status == "ready":
            self.press(keys.ENTER)
        elif table.match.finished:
            self._keep_result()

    def _is_paused(self) -> bool:
        table = self.table
        idle = table.mode.real_time and not table.running
        return idle and table.match.games[0].status == "playing"

    def _find(self, variant: Variant, is_wanted: IsWanted) -> Table:
        found = self._tables.get(variant) or self._load(variant, is_wanted)
        return found or self._first_deal(variant)

    def _switch_to(self, variant: Variant, table: Table) -> None:
        self.pause()
        self._sit_at(variant, table)

    def _sit_at(self, variant: Variant, table: Table) -> None:
        self.variant = variant
        self.table = self._tables[variant] = table
        self._score = table.match.games[0].score
        self._has_ended = _has_ended(table)
        table.on_tick = self._ticked

    def _load(self, variant: Variant, is_wanted: IsWanted) -> Table | None:
        try:
            record = self._services.reader.saved_match(self._player.id, variant.key)
            return Table.load(self._services, record, is_wanted) if record else None
        except (UnreadableError, SetupError, LogError) as error:
            log.error("an unreadable game of %s is left as it is: %r", variant.key, error)
            self.lost_a_game = True
            table = Table(self._services, setups.solo_setup(variant, {}))
            self._file(variant, table)
            return table

    def _first_deal(self, variant: Variant) -> Table:
        """Deal from a seed that can be worked out again, so that nothing is stored until a key."""
        subject = f"{self._player.id} {variant.key}".encode()
        seed = hmac.digest(self._services.secret.encode(), subject, "sha256")[:8].hex()
        setup = Setup(variant.mode.rules_id, seed, size=variant.size)
        return Table(self._services, setup)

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
            self._player.offer_best(self.variant, score, self.table.id)
        self._score = score
        had_ended, self._has_ended = self._has_ended, _has_ended(self.table)
        if self._has_ended and not had_ended:
            self._keep_result()

    def _keep_what_was_earned(self) -> None:
        """A game that was won and played on is about to be replaced or unranked."""
        match = self.table.match
        if match.ranked and match.games[0].has_result and not self._has_ended:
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
            player.offer_best(variant, match.now, table.id)
        inhuman = match.games[0].turns > BURST_TURNS + variant.mode.human_pace * match.now / 1000
        wall = self._services.clock.wall()
        self._services.saver.batch.entries.append(
            Entry(
                variant.key,
                player.id,
                player.name,
                score,
                match.now,
                merit,
                wall,
                table.replay_id,
                inhuman,
            )
        )


def _has_ended(table: Table) -> bool:
    """For good, or at a win from which the player may go on."""
    return table.match.games[0].status in ("won", "over")
