"""Everyone whom a room remembers, in the order in which they last joined."""

from collections.abc import Iterable

from games.core.engine import RATING_PER_LEVEL
from games.core.names import told_apart_from
from games.core.rating import FIRST_OPPONENT
from games.core.setup import MAX_SEATS
from games.play.protocol.refusal import Refusal
from games.play.rooms.member import Member, Person

REMEMBERED_LEAVERS = 64
MOST_MEMBERS = MAX_SEATS + 8  # with those who sit out. Each has a look of their own
BOT_NAME = "CPU"  # it needs no translating, and marks a bot in replays too


class Members:
    """A room's members, present and past."""

    def __init__(self, members: Iterable[Member] = ()) -> None:
        self._by_player = {member.player: member for member in members}
        self.keeps_scorers = False  # in a series, whoever leaves keeps their line
        for member in self.listed:
            self.rename(member, member.name)
            self.assign_look(member)

    def __getitem__(self, player: str) -> Member:
        return self._by_player[player]

    def __contains__(self, player: str) -> bool:
        """Whether they are present."""
        member = self._by_player.get(player)
        return member is not None and not member.gone

    @property
    def all(self) -> list[Member]:
        return list(self._by_player.values())

    @property
    def present(self) -> list[Member]:
        """Those who have not left, whether they are connected or away."""
        return [each for each in self._by_player.values() if not each.gone]

    @property
    def seated(self) -> list[Member]:
        """Those of them who do not sit out."""
        return [each for each in self.present if not each.sitting_out]

    @property
    def people(self) -> list[Member]:
        return [each for each in self.present if not each.bot]

    @property
    def bots(self) -> list[Member]:
        return [each for each in self.present if each.bot]

    @property
    def connected(self) -> list[Member]:
        """People only."""
        return [each for each in self.people if each.participant]

    @property
    def listed(self) -> list[Member]:
        """Those who have left stay in the list for as long as their round is shown."""
        return [
            each
            for each in self._by_player.values()
            if not each.gone or each.seat is not None or (self.keeps_scorers and each.points)
        ]

    @property
    def host(self) -> Member | None:
        """The first person to have joined who can act as one. The next stands in for them."""
        return min(
            self.people, key=lambda each: (each.removed, each.lapsed, each.is_beside), default=None
        )

    @property
    def rightful_host(self) -> Member:
        """However long they have been away."""
        return min(self.people, key=lambda each: (each.removed, each.is_beside))

    def with_id(self, member_id: int) -> Member:
        for member in self._by_player.values():
            if member.id == member_id:
                return member
        raise Refusal("no_member", f"nobody in this room has the id {member_id}")

    def admit(self, person: Person) -> Member:
        """A member who returns comes last, so as not to take the host's role."""
        new_id = self._next_id()
        member = self._by_player.pop(person.id, None)
        return self._add(member or Member(new_id, person.id, "", "", person.guest))

    def _add(self, member: Member) -> Member:
        member.gone = member.lapsed = False
        self._by_player[member.player] = member
        self.assign_look(member)
        leavers = [each for each in self.all if each.gone and each.seat is None]
        # So that no run of bots pushes out a person, or lets a removed one back in.
        leavers.sort(key=lambda each: (each.removed, not each.guest))
        for forgotten in leavers[:-REMEMBERED_LEAVERS]:
            del self._by_player[forgotten.player]
        return member

    def known(self, player: str) -> Member | None:
        """Also if they have left."""
        return self._by_player.get(player)

    def reassign(self, player: str, heir: str) -> None:
        """Let the heir, whom the room does not know, be that member."""
        self._by_player[player].player = heir
        self._by_player = {each.player: each for each in self.all}

    def put_first(self, member: Member) -> None:
        self._by_player = {member.player: member} | self._by_player

    def admit_bot(self, level: int | None, rating: int | None) -> Member:
        """With neither, it follows the host's rating, and so has no number in its name."""
        number = self._next_id()
        bot = self._add(Member(number, f"bot {number}", "", "", guest=True, bot=level))
        bot.follows_host = not (level or rating)
        if not level:
            bot.play_at(rating or FIRST_OPPONENT)
        strength = rating if rating and rating % RATING_PER_LEVEL else bot.bot
        self.rename(bot, BOT_NAME if bot.follows_host else f"{BOT_NAME} {strength}")
        return bot

    def rename(self, member: Member, name: str) -> None:
        if name != member.name or not member.label:
            # A guest who has left cannot return, and so keeps no claim to a name.
            others = {*self.listed, *(each for each in self.all if not each.guest)} - {member}
            member.name = name
            member.label = told_apart_from(name, (each.label for each in others))

    def assign_look(self, member: Member) -> None:
        """They keep their look, unless someone who is present has taken it meanwhile."""
        worn = {each.look for each in self.present if each is not member}
        if member.look is None or (member.look in worn and not member.gone):
            claimed = {each.look for each in self.all if not each.guest or each in self.listed}
            member.look = min(range(MOST_MEMBERS), key=lambda look: (look in worn, look in claimed))

    def _next_id(self) -> int:
        return 1 + max((each.id for each in self._by_player.values()), default=0)
