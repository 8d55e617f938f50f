"""One round of a room: a match, and the members who have a seat in it."""

from collections.abc import Container

from games.core import keys
from games.core.result import Contestant, Result, Withdrawal, result_of
from games.play.live_match import LiveMatch
from games.play.protocol.outbox import Encoded
from games.play.rooms.member import Member

HURRIED_SPEED = 12


class Round:
    """A match and its members. It tells nobody of a change, and only notes whom that concerns."""

    def __init__(
        self, live: LiveMatch, players: list[Member], sealed: Container[str], is_over: bool = False
    ) -> None:
        """It waits to end while a player is `sealed`, who may be about to become another."""
        self.live = live
        self.players = players  # by seat
        self.is_over = is_over
        self.absent_since_restart: set[Member] = set()  # and so through no fault of their own
        self._sealed = sealed

    @property
    def is_decided(self) -> bool:
        return self.live.match.finished and not any(e.player in self._sealed for e in self.players)

    def result(self) -> Result:
        contestants = [
            Contestant(None, each.label, False, each.fixed_rating, each.withdrawn)
            if each.bot
            else Contestant(each.player, each.label, each.guest, None, each.withdrawn)
            for each in self.players
        ]
        return result_of(self.live.match, contestants, bool(self.absent_since_restart))

    def is_playing(self, member: Member) -> bool:
        return member.seat is not None and not self.live.match.games[member.seat].finished

    def snapshot(self, seat: int) -> Encoded:
        snapshot = self.live.snapshot(seat)
        if why := self.players[seat].withdrawn:
            snapshot.withdrawn = why
        return self.live.with_view(snapshot, seat)

    def start(self) -> None:
        self.live.start_clock()
        self.live.match.changed.update(range(len(self.players)))

    def press(self, seat: int, key: int, is_repeat: bool) -> None:
        if self.live.running and key in self.live.rules.keys:
            self.live.press(seat, key, is_repeat)
        self.live.match.changed.add(seat)  # every key is answered

    def withdraw(self, member: Member, why: Withdrawal) -> None:
        """End a member's game for them, if they are still playing."""
        if member.seat is not None and self.live.press(member.seat, keys.WITHDRAW):
            member.withdrawn = why

    def cut_short_if_left_to_bots(self) -> None:
        """With every person out, the bots hurry until they are ahead, and then it ends."""
        playing = list(filter(self.is_playing, self.players))
        if all(each.bot for each in playing) and not all(each.bot for each in self.players):
            self.live.hurry(HURRIED_SPEED)
            places = dict(zip(self.players, self.live.match.order(), strict=True))
            best_person = min(place for each, place in places.items() if not each.bot)
            if all(places[each] < best_person for each in playing):
                self.live.press(0, keys.CALLED)

    def take_changed(self) -> list[Member]:
        """Those whose game is different, or who are owed an answer."""
        changed = [self.players[seat] for seat in self.live.match.changed]
        self.live.match.changed.clear()
        return changed
