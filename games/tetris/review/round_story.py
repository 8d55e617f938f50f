"""How a round went for one player: the stacks, the attacks, and why it ended as it did."""

from msgspec import to_builtins

from games.core.match import AnyMatch, Contest
from games.core.review import Attack, Remark, RoundStory


class RoundWatcher:
    """Notes every stack's height, and one seat's attacks, as a round is played again."""

    def __init__(self, match: AnyMatch, seat: int) -> None:
        assert isinstance(match, Contest)
        self._match = match
        self._seat = seat
        self._heights = [[(0, len(game.well.stack))] for game in match.games]
        self._attacks: list[Attack] = []
        self._last_event = 0

    def after_event(self) -> None:
        match = self._match
        while match.changed:
            seat = match.changed.pop()
            if (height := len(match.games[seat].well.stack)) != self._heights[seat][-1][1]:
                self._heights[seat].append((match.now, height))
        for event in match.events:
            if event.number > self._last_event:
                self._last_event = event.number
                if event.kind == "attack" and self._seat in (event.seat, event.by):
                    self._attacks.append(Attack(event.ms, event.rows, event.by == self._seat))

    def story(self) -> RoundStory:
        """The rival is the opponent who did best."""
        match, seat = self._match, self._seat
        places, team = match.order(), match.team_of(seat)
        others = [each for each in range(len(places)) if each != seat]
        opponents = [each for each in others if team is None or match.team_of(each) != team]
        rival = min(opponents or others, key=places.__getitem__)
        verdict = self._verdict(rival, places[rival] - places[seat])
        return RoundStory(rival, self._heights[seat], self._heights[rival], self._attacks, verdict)

    def _verdict(self, rival: int, lead: int) -> Remark:
        """By the round's own result, and with the figures that its replay shows."""
        match, seat = self._match, self._seat
        figures = {
            prefix + name: value
            for prefix, each in (("", seat), ("rival_", rival))
            for name, value in to_builtins(match.figures(each)).items()
        }
        outcome, ahead, behind = ("won", seat, rival) if lead > 0 else ("lost", rival, seat)
        cause = match.parted_by(ahead, behind)
        if match.team_of(seat) is not None and (lead >= 0 or cause != "left"):
            cause = "team"
        elif cause == "knockouts" and "top_outs" in figures:
            cause = "balance"
        return Remark(f"{outcome}_{cause}" if lead else "tied", figures)
