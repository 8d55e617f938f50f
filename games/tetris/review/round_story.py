"""How a round went for one player: the stacks, the attacks, and why it ended as it did."""

from collections.abc import Sequence

from games.core.match import AnyMatch, Contest
from games.core.review import Attack, Judgement, Remark, RoundStory
from games.tetris.modern.dash import Dash

CLEARLY_FASTER = 1.25
FEW_ROWS = 8  # of garbage: too few to top out a sound stack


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

    def story(self, moves: Sequence[Judgement]) -> RoundStory:
        """The rival is the opponent who did best."""
        match, seat = self._match, self._seat
        places, team = match.order(), match.team_of(seat)
        others = [each for each in range(len(places)) if each != seat]
        opponents = [each for each in others if team is None or match.team_of(each) != team]
        rival = min(opponents or others, key=places.__getitem__)
        verdict = self._verdict(rival, places[rival] - places[seat], moves)
        return RoundStory(rival, self._heights[seat], self._heights[rival], self._attacks, verdict)

    def _verdict(self, rival: int, lead: int, moves: Sequence[Judgement]) -> Remark:
        match, seat = self._match, self._seat
        own, theirs = match.games[seat].tally, match.games[rival].tally
        figures: dict[str, float] = {
            "pace": own.stats(match.ended_at.get(seat, match.now)).pieces_per_second,
            "rival_pace": theirs.stats(match.ended_at.get(rival, match.now)).pieces_per_second,
            "attack": own.attack,
            "rival_attack": theirs.attack,
            "received": sum(each.rows for each in self._attacks if not each.is_sent),
            "faults": sum(each.grade in ("mistake", "blunder") for each in moves),
        }
        outcome = "won" if lead > 0 else "lost"
        return Remark(f"{outcome}_{self._cause(rival, lead, figures)}" if lead else "tied", figures)

    def _cause(self, rival: int, lead: int, figures: dict[str, float]) -> str:
        """What the winner did better. Each word is true of the figures."""
        match, order = self._match, 1 if lead > 0 else -1
        _, loser = (self._seat, rival)[::order]
        pace, losers_pace = (figures["pace"], figures["rival_pace"])[::order]
        attack, losers_attack = (figures["attack"], figures["rival_attack"])[::order]
        if loser in match.withdrawn:
            return "left"
        if isinstance(match, Dash):
            return "dash_pace" if pace > losers_pace else "dash_stacking"
        if attack <= losers_attack or (lead < 0 and figures["received"] < FEW_ROWS):
            return "stacking"
        return "pace" if pace >= CLEARLY_FASTER * losers_pace else "attack"
