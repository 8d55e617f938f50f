"""Short ways to stage and read a round of Tetris."""

import msgspec

from games.core.keys import END, SPACE, UP
from tests.support.matches import Played

QUAD = (UP, END, SPACE)


def staged(mode, seats=2, quads=1, **setup):
    """Each player can clear four rows that many times, with `QUAD`. Nothing falls by itself."""
    well = ["#########."] * 4 * quads + ["#........#"]
    return Played(f"tetris/{mode}", seats=seats, board=well, queue="I" * 6, gravity=False, **setup)


def top_out(played, seat):
    game = played.match.games[seat]
    while game.view().piece:
        played.press(SPACE, seat=seat)


def waiting(played):
    return [game.view().garbage for game in played.match.games]


def statuses(played):
    return [game.status for game in played.match.games]


def figures(played, seat):
    return msgspec.to_builtins(played.match.figures(seat))


def story(played):
    return [(event.kind, event.seat, event.by, event.rows) for event in played.match.events]
