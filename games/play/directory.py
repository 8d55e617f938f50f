"""The open rooms, by code."""

import logging
import secrets
from typing import Any

from msgspec.structs import replace

from games import catalog
from games.core.game import SetupError, View
from games.core.mode import Title
from games.core.recording import LogError
from games.play import setups
from games.play.messages import Refusal
from games.play.room import Room
from games.play.roster import Roster
from games.play.services import Services
from games.store.reader import UnreadableError

log = logging.getLogger(__name__)

# No vowels, so no words; and no letter that is easily taken for a digit or for another.
CODE_LETTERS = "CDFHJKMPQRTWXY"
CODE_LENGTH = 4
MAX_ROOMS = 500


class Directory:
    def __init__(self, services: Services) -> None:
        self.rooms: dict[str, Room] = {}
        self._services = services

    def create(self, title: Title, fields: dict[str, Any]) -> Room:
        setup = setups.round_setup(title, fields)
        catalog.start(replace(setup, seats=2))  # a bad board or queue fails now, not at the start
        if len(self.rooms) >= MAX_ROOMS:
            raise Refusal("server_full", f"server full: it has {MAX_ROOMS} rooms already")
        while (code := _random_code()) in self.rooms:
            pass
        self.rooms[code] = Room(self._services, code, setup, "seed" in fields, self._forget)
        return self.rooms[code]

    def get(self, code: str) -> Room | None:
        return self.rooms.get(code.strip().upper())

    def find(self, code: str, title: Title) -> Room:
        room = self.get(code)
        if room is None:
            raise Refusal("no_room", "there is no room with that code")
        if room.title is not title:
            game = room.title.name
            raise Refusal("wrong_game", f"room {room.code} plays {game}", game=game)
        return room

    def listing(self) -> list[View]:
        return [
            {
                "code": room.code,
                "game": room.title.name,
                "phase": room.phase,
                "players": len(present),
                "host": present[0].seat.player.name if present else None,
            }
            for room in self.rooms.values()
            for present in [room.present]
        ]

    def restore(self, roster: Roster) -> None:
        for code in self._services.reader.room_codes():
            try:
                self._restore(code, roster)
            except (UnreadableError, SetupError, LogError) as error:
                log.error("room %s is unreadable, and is closed: %r", code, error)
                self.rooms.pop(code, None)
                self._services.saver.batch.rooms[code] = None

    def _restore(self, code: str, roster: Roster) -> None:
        record = self._services.reader.room(code)
        room = Room(self._services, code, record.setup, record.fixed_seed, self._forget)
        self.rooms[code] = room
        players = [roster.find(each.player, each.name, each.guest) for each in record.members]
        room.restore(record, [roster.seat(player, room.title) for player in players])

    def _forget(self, room: Room) -> None:
        self.rooms.pop(room.code, None)


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
