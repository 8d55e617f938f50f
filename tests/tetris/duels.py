"""Two bots in a room, round after round, for the balance's test and benchmark."""

from statistics import fmean

from games import catalog
from games.core.setup import Entrant
from games.play.rooms.balance import edges_after, handicap_for
from games.tetris.bot import ENGINE
from games.tetris.setup import TetrisSetup
from tests.support.bots import play_out
from tests.tetris.stacking import PLANNER


def duels(mode, levels, seed, is_balanced):
    """Yields each round's match when it is over, without end."""
    edges, number = [0.0, 0.0], 0
    while True:
        number += 1
        entrants = [Entrant(*handicap_for(edge)) for edge in edges]
        setup = TetrisSetup(f"tetris/{mode}@1", "").for_round(f"{seed} {levels} {number}", entrants)
        match = catalog.start(setup)
        play_out(match, ENGINE, PLANNER, levels, luck=1000 * seed + number)
        if is_balanced:
            edges = edges_after(edges, match.places)
        yield match


def weaker_wins(rounds):
    """The first seat's share of the rounds. A shared place is half a win."""
    return fmean((match.places[0] == 1) / match.places.count(1) for match in rounds)
