"""One round of a room: a match, and the members who have a seat in it."""

from collections.abc import Container
from typing import NamedTuple

from games.core import keys
from games.play.live_match import LiveMatch
from games.play.protocol.outbox import Encoded
from games.play.rooms.member import Member
from games.store.rooms import Withdrawal

HURRIED_SPEED = 12


class RoundUpdate(NamedTuple):
    """What a key or a timer did to a round."""

    changed: list[Member]  # whose game is different, or who is owed an answer
    has_ended: bool = False  # true only once


class Round:
    """A match and its members. Each method that changes it returns the update, and tells nobody."""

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
    def places(self) -> list[int]:
        """By seat, once it is over."""
        return [place or 0 for place in self.live.match.places]

    def is_playing(self, member: Member) -> bool:
        return member.seat is not None and not self.live.match.games[member.seat].finished

    def team_of(self, member: Member) -> int | None:
        """None unless this round is played in teams."""
        if member.seat is None or not self.live.rules.has_attack:
            return None
        return self.live.match.setup.team_of(member.seat)

    def snapshot(self, seat: int) -> Encoded:
        snapshot = self.live.snapshot(seat)
        if why := self.players[seat].withdrawn:
            snapshot.withdrawn = why
        return self.live.with_view(snapshot, seat)

    def start(self) -> RoundUpdate:
        self.live.start_clock()
        self.live.match.changed.update(range(len(self.players)))
        return self.take_update()

    def press(self, seat: int, key: int, is_repeat: bool) -> RoundUpdate:
        if self.live.running and key in self.live.rules.keys:
            self.live.press(seat, key, is_repeat)
        self.live.match.changed.add(seat)  # every key is answered
        return self.take_update()

    def withdraw(self, member: Member, why: Withdrawal) -> RoundUpdate:
        """End a member's game for them, if they are still playing."""
        if member.seat is not None and self.live.press(member.seat, keys.WITHDRAW):
            member.withdrawn = why
        return self.take_update()

    def cut_short_if_left_to_bots(self) -> RoundUpdate:
        """With every person out, the bots hurry until they are ahead, and then it ends."""
        playing = list(filter(self.is_playing, self.players))
        if all(each.bot for each in playing) and not all(each.bot for each in self.players):
            self.live.hurry(HURRIED_SPEED)
            places = dict(zip(self.players, self.live.match.order(), strict=True))
            best_person = min(place for each, place in places.items() if not each.bot)
            if all(places[each] < best_person for each in playing):
                return self.call()
        return self.take_update()

    def call(self) -> RoundUpdate:
        """End it as it stands."""
        self.live.press(0, keys.CALLED)
        return self.take_update()

    def take_update(self) -> RoundUpdate:
        match = self.live.match
        changed = [self.players[seat] for seat in match.changed]
        match.changed.clear()
        has_ended = match.finished and not self.is_over and not self._is_held
        self.is_over |= has_ended
        return RoundUpdate(changed, has_ended)

    @property
    def _is_held(self) -> bool:
        return any(each.player in self._sealed for each in self.players)
