"""One round of a room: a table, and the members who have a seat at it."""

from typing import NamedTuple

from games.core import keys
from games.play.protocol.outbox import Encoded
from games.play.rooms.member import Member
from games.play.table import Table
from games.store.rooms import Withdrawal

HURRIED_PACE = 12


class News(NamedTuple):
    changed: list[Member]  # whose game is different, or who is owed an answer
    has_ended: bool = False  # true only once


class Round:
    """Each method that changes it returns the news, and tells nobody."""

    def __init__(self, table: Table, players: list[Member], is_over: bool = False) -> None:
        self.table = table
        self.players = players  # by seat
        self.is_over = is_over

    @property
    def places(self) -> list[int]:
        """By seat, once it is over."""
        return [place or 0 for place in self.table.match.places]

    def is_playing(self, member: Member) -> bool:
        return member.seat is not None and not self.table.match.games[member.seat].finished

    def snapshot(self, seat: int) -> Encoded:
        snapshot = self.table.snapshot(seat)
        if why := self.players[seat].withdrawn:
            snapshot.withdrawn = why
        return self.table.with_view(snapshot, seat)

    def start(self) -> News:
        self.table.start_clock()
        self.table.match.changed.update(range(len(self.players)))
        return self.take_news()

    def press(self, seat: int, key: int) -> News:
        if self.table.running and key in self.table.rules.keys:
            self.table.press(seat, key)
        self.table.match.changed.add(seat)  # every key is answered
        return self.take_news()

    def withdraw(self, member: Member, why: Withdrawal) -> News:
        """End a member's game for them, if they are still playing."""
        if member.seat is not None and self.table.press(member.seat, keys.WITHDRAW):
            member.withdrawn = why
        return self.take_news()

    def cut_short_if_left_to_bots(self) -> News:
        """With every person out, the bots hurry until they are ahead, and then it ends."""
        playing = list(filter(self.is_playing, self.players))
        if all(each.bot for each in playing) and not all(each.bot for each in self.players):
            self.table.hurry(HURRIED_PACE)
            places = dict(zip(self.players, self.table.match.order(), strict=True))
            best_person = min(place for each, place in places.items() if not each.bot)
            if all(places[each] < best_person for each in playing):
                self.table.press(0, keys.CALLED)
        return self.take_news()

    def take_news(self) -> News:
        match = self.table.match
        changed = [self.players[seat] for seat in match.changed]
        match.changed.clear()
        was_over, self.is_over = self.is_over, match.finished
        return News(changed, self.is_over and not was_over)
