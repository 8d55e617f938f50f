"""How one seat of a match has done."""

from msgspec import Struct

from games.core.match import AnyMatch


class Performance(Struct, frozen=True, gc=False):
    """One seat's figures, so far or at the end."""

    won: bool
    score: int
    ms: int  # the seat's own time, which in a round can end before the others'
    turns: int
    progress: int = 0


def performance_of(match: AnyMatch, seat: int = 0) -> Performance:
    game, ms = match.games[seat], match.ended_at.get(seat, match.now)
    return Performance(game.has_won, game.score, ms, game.turns, game.progress)
