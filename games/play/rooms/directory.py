"""The open rooms: by code, and by who is in them."""

import itertools
import logging
import threading
from collections import Counter
from collections.abc import Callable

from msgspec import ValidationError

from games import catalog
from games.core.names import plain_code
from games.core.recording import LogError
from games.core.setup import SetupError
from games.core.title import Title
from games.play.live_match import LiveMatch
from games.play.protocol.refusal import Refusal
from games.play.rooms.member import Member, Participant, Person
from games.play.rooms.members import Members
from games.play.rooms.room import Room
from games.play.rooms.settings import Settings
from games.play.runtime.services import Services
from games.play.runtime.slots import SERVER, Requester
from games.store.rooms import RoomRecord
from games.store.sql import ERASED_NAME, UnreadableError

log = logging.getLogger(__name__)

# No vowels, so no words; and no letter that is easily taken for a digit or for another.
CODE_LETTERS = "CDFHJKMPQRTWXY"
CODE_LENGTH = 4


class Directory:
    """Finds a room by its code or by a player, and keeps each player in one room of a title."""

    def __init__(self, services: Services, follow: Callable[[Room, str], None]) -> None:
        """`follow` gets each player of a room that has changed its title."""
        self._follow = follow
        self.rooms: dict[str, Room] = {}
        self._services = services
        self._last_joined: dict[tuple[str, str], Room] = {}  # by player and title
        # Every stored code is taken, an unreadable room's too, which a later version may read.
        self._taken = set(services.reader.room_codes())
        # Stored rooms whose round has yet to be loaded, which must not hold up the start.
        self._asleep: dict[str, tuple[RoomRecord, threading.Lock]] = {}
        for code in self._taken:
            try:
                self._asleep[code] = (services.reader.room(code), threading.Lock())
            except UnreadableError as error:
                log.error("room %s is unreadable, and is left as it is: %r", code, error)
        joins = (each.joined for record, _ in self._asleep.values() for each in record.members)
        self._joins = itertools.count(max(joins, default=0) + 1)

    def create(self, settings: Settings, address: str) -> Room:
        if len(self.rooms) + len(self._asleep) >= self._services.limits.rooms:
            self._least_needed(address).disband()
        while (code := self._random_code()) in self._taken:
            pass
        self._taken.add(code)
        room = self.rooms[code] = Room(
            self._services, code, settings, Members(), self._settle_move, self._forget
        )
        room.opened_from = address
        return room

    def get(self, typed: str, requester: Requester = SERVER) -> Room | None:
        code = plain_code(typed)
        self._wake(code, requester)
        return self.rooms.get(code)

    def find(self, code: str, title: Title, requester: Requester) -> Room:
        room = self.get(code, requester)
        if room is None:
            raise Refusal("no_room", "there is no room with that code")
        if room.settings.title is not title:
            game = room.settings.title.name
            raise Refusal("wrong_game", f"room {room.code} plays {game}", game=game)
        return room

    def room_of(self, player: str, title: str) -> Room | None:
        room = self._last_joined.get((player, title))
        is_there = room and player in room.members and room.settings.rules.title == title
        return room if is_there else None

    def room_that_left(self, player: str, title: str) -> Room | None:
        """The player's room, if it has moved on from this title and they have not followed."""
        rooms = filter(None, (self.room_of(player, each) for each in catalog.TITLES))
        return next((each for each in rooms if each.members[player].moved_from == title), None)

    def take_removals(self, player: str) -> list[str]:
        """The codes of the rooms that removed the player while they were away, each only once."""
        codes = []
        for room in self.rooms.values():
            if (member := room.members.known(player)) and member.removal_notice_pending:
                member.removal_notice_pending = False
                self._services.saver.mark(room)
                codes.append(room.code)
        return codes

    def move(self, person: Person, participant: Participant, room: Room, is_invited: bool) -> None:
        """Put a player into a room, and out of any other of its title."""
        title = room.settings.title.name
        before = self.room_of(person.id, title)
        if before is not room:
            room.check_entry(person.id, is_invited)
            if before:
                before.leave(person.id)
            self._last_joined[person.id, title] = room
            room.join(person, participant)
        room.members[person.id].joined = next(self._joins)
        self._services.saver.mark(room)

    def _settle_move(self, room: Room) -> None:
        """Whoever is in a room of its new title already stays in the one that they joined last."""
        title = room.settings.rules.title
        for member in room.members.people:
            if (other := self.room_of(member.player, title)) and other is not room:
                is_newer = member.joined >= other.members[member.player].joined
                (other if is_newer else room).leave(member.player)
            if member.player in room.members:
                self._last_joined[member.player, title] = room
                self._follow(room, member.player)

    def rename(self, person: Person) -> None:
        for room in self._rooms_that_know(person.id):
            room.rename(person)

    def reassign(self, player: str, heir: str) -> None:
        """A player who is away has become another. The heir's own place comes first."""
        for room in self._rooms_that_know(player):
            title, is_present = room.settings.title.name, player in room.members
            if (own := room.members.known(heir)) and own.gone:
                own.removed |= room.members[player].removed
            if own or (is_present and self.room_of(heir, title)):
                self._make_stranger(room, player)
                continue
            room.members.reassign(player, heir)
            if is_present:
                self._last_joined[heir, title] = room
            room.changed()

    def forget_player(self, player: str) -> None:
        for room in self._rooms_that_know(player):
            self._make_stranger(room, player)

    def end_held_rounds(self) -> None:
        """Those that finished while one of their players was being rewritten."""
        for room in list(self.rooms.values()):
            if (current := room.rounds.current) and current.live.match.finished:
                room.changed()

    def _rooms_that_know(self, player: str) -> list[Room]:
        return [room for room in self.rooms.values() if room.members.known(player)]

    def _make_stranger(self, room: Room, player: str) -> None:
        """They leave a round that is under way, and no name that could not be erased later."""
        member = room.members[player]
        room.members.reassign(player, f"stranger {member.id}")
        member.guest = True
        room.dismiss(member, "asked")
        room.rename_member(member, ERASED_NAME)

    def make_bot_space(self) -> None:
        """At the limit, a room whose people are all long away gives up its bots."""
        most = self._services.limits.bots
        with_bots = [room for room in self.rooms.values() if room.members.bots]
        if sum(len(room.members.bots) for room in with_bots) < most:
            return
        deserted = (
            room
            for room in with_bots
            if not room.rounds.current and all(each.lapsed for each in room.members.people)
        )
        if (room := next(deserted, None)) is None:
            raise Refusal("too_many_bots", f"this server has {most} bots already")
        room.dismiss_bots()

    def tidy(self) -> None:
        """Forget who was in which room, for those who no longer are."""
        self._last_joined = {
            key: room for key, room in self._last_joined.items() if key[0] in room.members
        }

    def wake_all(self, requester: Requester) -> None:
        for code in list(self._asleep):
            self._wake(code, requester)

    def wake_rooms_of(self, player: str, requester: Requester) -> None:
        for code, (record, _) in list(self._asleep.items()):
            concerned = (
                each for each in record.members if each.removal_notice_pending or not each.gone
            )
            if any(each.player == player for each in concerned):
                self._wake(code, requester)

    def _wake(self, code: str, requester: Requester) -> None:
        if code not in self._asleep:
            return
        record, loading = self._asleep[code]
        with loading:
            if code in self._asleep:
                try:
                    self._restore(record, requester)
                except (UnreadableError, SetupError, LogError, KeyError, ValidationError) as error:
                    log.error("room %s is unreadable, and is left as it is: %r", code, error)
                del self._asleep[code]

    def _restore(self, record: RoomRecord, requester: Requester) -> None:
        services, settings = self._services, Settings.stored(record)
        match = services.reader.match(record.match) if record.match else None
        live = LiveMatch.load(services, match, requester) if match else None
        now, name_of = services.clock.now(), services.reader.name_of
        members = Members(Member.from_record(e, name_of(e.player), now) for e in record.members)
        room = Room(services, record.code, settings, members, self._settle_move, self._forget)
        room.restore(record, live)
        self.rooms[room.code] = room
        for member in members.people:
            self._last_joined[member.player, settings.title.name] = room

    def _least_needed(self, address: str) -> Room:
        """The room that makes way on a full server: one of the address that has opened the most.

        Everyone behind a proxy has one address, so among the asker's own, a room in use stays.
        """
        opened = Counter(room.opened_from for room in self.rooms.values())
        greediest = max(opened, key=lambda each: (opened[each], each == address), default=address)
        newest_first = [r for r in reversed(self.rooms.values()) if r.opened_from == greediest]
        room = min(newest_first, key=_use_of, default=None)
        # Rooms from before a restart have no address, and so do not count as one client's.
        is_greedier = bool(greediest) and opened[greediest] > opened[address] + 1
        if room is None or (_use_of(room) > 1 and not is_greedier):
            rooms = self._services.limits.rooms
            raise Refusal("server_full", f"server full: it has {rooms} rooms already")
        return room

    def _random_code(self) -> str:
        return "".join(self._services.chance.choices(CODE_LETTERS, k=CODE_LENGTH))

    def _forget(self, room: Room) -> None:
        self.rooms.pop(room.code, None)
        self._taken.discard(room.code)


def _use_of(room: Room) -> int:
    """More than 1 is a room in use: by two people, or by one who is playing."""
    people = len(room.members.connected)
    return people + bool(people and room.rounds.current)
