"""One round of a room: a table, and the members who have a board at it."""

from collections.abc import Callable

from games.core import keys
from games.play.member import Member
from games.play.names import told_apart
from games.play.table import Table


class Round:
    def __init__(
        self,
        table: Table,
        members: list[Member],
        on_news: Callable[[], None],
        on_end: Callable[[list[Member]], None],
    ) -> None:
        """`on_end` is called once, with the winners."""
        self.table = table
        table.on_tick = self._publish
        self.players = {member.board: member for member in members if member.board is not None}
        self.over = table.match.finished and table.stored
        self._on_news = on_news
        self._on_end = on_end

    def is_playing(self, member: Member) -> bool:
        return member.board is not None and not self.table.match.games[member.board].finished

    def start(self) -> None:
        self.table.start_clock()
        self.table.match.changed.update(self.players)
        self._publish()

    def press(self, board: int, key: int) -> None:
        if self.table.running and key in self.table.mode.keys:
            self.table.press(board, key)
        self.table.match.changed.add(board)  # every key is answered
        self._publish()

    def withdraw(self, member: Member) -> None:
        if member.board is not None:
            self.table.press(member.board, keys.WITHDRAW)
            self._publish()

    def _publish(self) -> None:
        match = self.table.match
        for board in match.changed:
            if (member := self.players.get(board)) and not member.gone:
                member.seat.show()
        match.changed.clear()
        self._on_news()
        if match.finished and not self.over:
            self.over = True
            players = [self.players[board] for board in range(len(match.games))]
            names = told_apart(member.seat.player.name for member in players)
            self.table.keep_replay(players[0].seat.player.id, names)
            self._on_end([each for each, at in zip(players, match.places, strict=True) if at == 1])
