"""The one list of games and modes."""

from games import tetris, twenty48
from games.core.game import Setup, SetupError
from games.core.match import AnyMatch
from games.core.mode import Mode, Title

MAX_SEATS = 16

TITLES: dict[str, Title] = {title.name: title for title in (twenty48.TITLE, tetris.TITLE)}
_MODES = {mode.rules_id: mode for each in TITLES.values() for mode in (*each.modes, each.contest)}


def mode_of(setup: Setup) -> Mode:
    if setup.rules not in _MODES:
        raise SetupError(f"this version of Tilehall does not know the rules {setup.rules!r}")
    return _MODES[setup.rules]


def start(setup: Setup) -> AnyMatch:
    if not 1 <= setup.seats <= MAX_SEATS:
        raise SetupError(f"a game has between 1 and {MAX_SEATS} players")
    return mode_of(setup).start(setup)
