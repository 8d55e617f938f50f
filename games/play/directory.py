"""The open rooms, by code."""

import logging
import secrets
import threading
import unicodedata
from collections import Counter
from typing import Any

from msgspec.structs import replace

from games import catalog
from games.core.game import SetupError, View
from games.core.mode import Title
from games.core.recording import LogError
from games.play import setups
from games.play.long_work import IsWanted, always
from games.play.messages import Refusal
from games.play.room import Room
from games.play.roster import Roster
from games.play.services import Services
from games.play.table import Table
from games.store.reader import UnreadableError
from games.store.records import RoomRecord

log = logging.getLogger(__name__)

# No vowels, so no words; and no letter that is easily taken for a digit or for another.
CODE_LETTERS = "CDFHJKMPQRTWXY"
CODE_LENGTH = 4


class Directory:
    def __init__(self, services: Services, roster: Roster) -> None:
        self.rooms: dict[str, Room] = {}
        self._services = services
        self._roster = roster
        # Stored rooms whose round has yet to be loaded, which must not hold up the start.
        self._asleep: dict[str, tuple[RoomRecord, threading.Lock]] = {}
        for code in services.reader.room_codes():
            try:
                self._asleep[code] = (services.reader.room(code), threading.Lock())
            except UnreadableError as error:
                self._give_up(code, error)

    def create(self, title: Title, fields: dict[str, Any], address: str) -> Room:
        setup = setups.round_setup(title, fields)
        catalog.start(replace(setup, seats=2))  # a bad board or queue fails now, not at the start
        if len(self.rooms) + len(self._asleep) >= self._services.limits.rooms:
            self._least_needed(address).disband()
        while (code := _random_code()) in self.rooms or code in self._asleep:
            pass
        room = self.rooms[code] = Room(self._services, code, setup, "seed" in fields, self._forget)
        room.opened_from = address
        return room

    def get(self, typed: str, is_wanted: IsWanted = always) -> Room | None:
        """A code may be typed in any case, with spaces, or in an input method's wide letters."""
        code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()
        self._wake(code, is_wanted)
        return self.rooms.get(code)

    def find(self, code: str, title: Title, is_wanted: IsWanted) -> Room:
        room = self.get(code, is_wanted)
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

    def wake_all(self, is_wanted: IsWanted) -> None:
        for code in list(self._asleep):
            self._wake(code, is_wanted)

    def wake_rooms_of(self, player_id: str, is_wanted: IsWanted) -> None:
        for code, (record, _) in list(self._asleep.items()):
            if any(member.player == player_id for member in record.members):
                self._wake(code, is_wanted)

    def _wake(self, code: str, is_wanted: IsWanted) -> None:
        if code not in self._asleep:
            return
        record, loading = self._asleep[code]
        with loading:
            if code in self._asleep:
                try:
                    self._restore(record, is_wanted)
                except (UnreadableError, SetupError, LogError) as error:
                    self._give_up(code, error)
                del self._asleep[code]

    def _restore(self, record: RoomRecord, is_wanted: IsWanted) -> None:
        services, roster = self._services, self._roster
        match = services.reader.match(record.match) if record.match else None
        table = Table.load(services, match, is_wanted) if match else None
        room = Room(services, record.code, record.setup, record.fixed_seed, self._forget)
        self.rooms[room.code] = room
        players = [roster.find(each.player, each.name, each.guest) for each in record.members]
        room.restore(record, [roster.seat(player, room.title) for player in players], table)

    def _give_up(self, code: str, error: Exception) -> None:
        log.error("room %s is unreadable, and is closed: %r", code, error)
        self._services.saver.batch.rooms[code] = None

    def _least_needed(self, address: str) -> Room:
        """The room that makes way on a full server: one of the address that has opened the most.

        Everyone behind a proxy has one address, so among the asker's own, a room in use stays.
        """
        opened = Counter(room.opened_from for room in self.rooms.values() if room.opened_from)
        greediest = max(opened, key=lambda each: (opened[each], each == address), default=address)
        newest_first = [
            r for r in reversed(self.rooms.values()) if r.opened_from in (greediest, "")
        ]
        room = min(newest_first, key=_people_in, default=None)
        is_greedier = room and opened[room.opened_from] > opened[address] + 1
        if room is None or (_people_in(room) > 1 and not is_greedier):
            rooms = self._services.limits.rooms
            raise Refusal("server_full", f"server full: it has {rooms} rooms already")
        return room

    def _forget(self, room: Room) -> None:
        self.rooms.pop(room.code, None)


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _people_in(room: Room) -> int:
    return sum(member.away_since is None for member in room.present)
