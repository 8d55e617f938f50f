"""Whose boards each page draws, in a round with more players than anyone can watch."""

from games.core.match import AnyMatch

LEADERS = 3
ON_EACH_SIDE = 2  # of those just ahead, and just behind
STEADY_MS = 4000  # or boards would change places faster than they can be read


class Neighbours:
    """One round's order as it lately stood, and who attacked whom last."""

    def __init__(self, match: AnyMatch) -> None:
        self.match = match
        self._order: list[int] = []  # seats, the best first
        self._ordered_at = -STEADY_MS
        self._attackers: dict[int, int] = {}  # by target

    @property
    def leaders(self) -> list[int]:
        return self._order[:LEADERS]

    def catch_up(self) -> None:
        match = self.match
        if match.finished or match.now >= self._ordered_at + STEADY_MS:
            self._order = sorted(range(len(match.games)), key=match.order().__getitem__)
            self._ordered_at = match.now
        attacks = (each for each in match.events if each.kind == "attack")
        self._attackers |= {each.seat: each.by for each in attacks if each.by is not None}

    def drawn_by(self, seat: int | None) -> set[int]:
        """Someone who does not play, or is out, watches the top of the field."""
        is_playing = seat is not None and not self.match.games[seat].finished
        own = self._order.index(seat) if seat is not None and is_playing else 0
        count = 2 * ON_EACH_SIDE + 1
        first = max(min(own - ON_EACH_SIDE, len(self._order) - count), 0)
        near = {*self._order[first : first + count]}
        if seat is None:
            return near
        return near | {seat, self._attackers.get(seat, seat) if is_playing else seat}
