"""What a server's owner can do. Each of these is logged."""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from games.play.player import Player
from games.play.players.accounts import Accounts
from games.play.rooms.room import Room
from games.play.runtime.saver import NotSavedError
from games.play.runtime.services import Services
from games.store import database, owners
from games.store.backup import DOWNLOAD_PREFIX, back_up
from games.store.leaderboards import remove_entries
from games.store.moderation import ListedPlayer
from games.store.ways_back import new_link_code

log = logging.getLogger(__name__)

T = TypeVar("T")

CHUNK_BYTES = 1 << 16


class Moderation:
    """The owner's actions on a hall. One may raise `NotSavedError` or `StoreError`."""

    def __init__(self, services: Services, accounts: Accounts, folder: Path) -> None:
        self._services = services
        self._accounts = accounts
        self._folder = folder

    def claim(self, link_key: str) -> str | None:
        """A browser's key for a link's, if that is still good."""
        if not self._services.reader.moderation.is_link_key(link_key, self._services.clock.wall()):
            return None
        if browser_key := self._change(lambda db: owners.use_link_key(db, link_key)):
            log.info("a browser has become the owner's")
        return browser_key

    def close_room(self, room: Room) -> None:
        room.disband()
        log.info("the owner closed room %s", room.code)

    def reset_name(self, player: Player, nickname: str) -> None:
        log.info("the owner reset the name %r to %r", player.name, nickname)
        self._accounts.reset_name(player, nickname)
        self._save()

    def remove_player(self, player: ListedPlayer) -> None:
        device = self._services.reader.player_data.a_device_of(player.id)
        self._accounts.erase(device, by_owner=True)
        log.info("the owner removed the player %r", player.name)

    def link_code(self, player: ListedPlayer) -> str:
        now = self._services.clock.wall()
        code = self._change(lambda db: new_link_code(db, player.id, now))
        log.info("the owner made a link to the player %r", player.name)
        return code

    def remove_result(self, result_id: str) -> bool:
        """Says whether there was one."""
        self._save()
        if self._change(lambda db: remove_entries(db, [result_id])):
            return False
        log.info("the owner removed the result %r", result_id)
        return True

    def back_up(self) -> tuple[int, Iterator[bytes]]:
        """The size and the bytes of a backup, which is deleted when they have been read."""
        self._services.saver.flush()  # if saving fails, a backup of the rest is all the more wanted
        # The data folder may be the only writable place.
        scratch = TemporaryDirectory(prefix=DOWNLOAD_PREFIX, dir=self._folder)
        copy = Path(scratch.name) / database.DATABASE_NAME
        self._services.saver.offload(lambda: back_up(self._folder, copy))
        log.info("the owner downloaded a backup")

        def chunks() -> Iterator[bytes]:
            with scratch, copy.open("rb") as file:
                while chunk := file.read(CHUNK_BYTES):
                    yield chunk

        return copy.stat().st_size, chunks()

    def _save(self) -> None:
        if not self._services.saver.flush():
            raise NotSavedError

    def _change(self, change: Callable[[sqlite3.Connection], T]) -> T:
        """On a connection of its own, as a command beside the server would."""

        def connected() -> T:
            with database.existing(self._folder) as db:
                return change(db)

        return self._services.saver.offload(connected)
