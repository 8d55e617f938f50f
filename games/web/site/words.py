"""What each game and mode is called, and how numbers and dates are written."""

from datetime import date, datetime

from babel.dates import format_date, format_skeleton
from babel.numbers import format_decimal

from games import catalog
from games.core.setup import SetupError
from games.web.site.context import site
from games.web.site.i18n import N_, language
from games.web.site.i18n import gettext as _

_GAMES = {"2048": "2048", "tetris": N_("Tetris")}
_MODES = {
    "classic": N_("Classic"),
    "standard": N_("Standard"),
    "cascade": N_("Cascade"),
    "race": N_("Race"),
    "marathon": N_("Marathon"),
    "sprint": N_("Sprint"),
    "ultra": N_("Ultra"),
    "versus": N_("Versus"),
    "battle": N_("Battle"),
    "dash": N_("Dash"),
    "puzzle": N_("Puzzle"),
    "daily": N_("Daily"),
    "dig": N_("Dig"),
    "zen": N_("Zen"),
}
# The page fills in {goal}, which depends on the board's size.
_LINES = {
    "2048/classic": N_("Each tile merges once a move. Reach {goal}, then keep going."),
    "2048/standard": N_("Classic with fewer 4s: the odds that the world plays."),
    "2048/cascade": N_("Merges chain, every key adds a tile, and {goal} ends it."),
    "2048/race": N_("The same tiles for all. First to 2048, or the best score in three minutes."),
    "2048/puzzle": N_("Make 2048 from a scattered board, in the fewest moves."),
    "2048/daily": N_("One puzzle a day, the same for everyone: make 2048 in the fewest moves."),
    "tetris/daily": N_("Two minutes with the same pieces as everyone today."),
    "tetris/dig": N_("Dig through 18 rows of garbage as fast as you can."),
    "tetris/zen": N_("No gravity, no end, and any piece can be taken back."),
    "tetris/battle": N_("Two minutes, and nobody stays out. The most knockouts win."),
    "tetris/dash": N_("The same pieces for all, and no garbage. First to 20 lines."),
    "tetris/classic": N_("A short well, a steady pace and a point for each row."),
    "tetris/marathon": N_("150 lines at rising speed, with hold, kicks and T-spins."),
    "tetris/sprint": N_("Clear 40 lines as fast as you can."),
    "tetris/ultra": N_("Score all that you can in two minutes."),
    "tetris/versus": N_("Clear lines to send garbage. The last one standing wins."),
}
_POSITION_PROBLEMS = {
    "no_fumen": N_("That is no fumen. A fumen begins with v115@."),
    "fumen_version": N_("That fumen is of another version. Only v115 can be read."),
    "bad_fumen": N_("That fumen is broken. Part of it may be missing."),
    "fumen_too_high": N_("That stack is too high. The well has 20 rows."),
    "fumen_too_long": N_("That queue is too long. The limit is 3,000 pieces."),
    "paste_too_long": N_("That text is too long. The limit is 10,000 characters."),
    "no_page": N_("There is no such page."),
    "fumen_no_task": N_("That page has nothing to place."),
    "fumen_not_pieces": N_("The coloured cells of that page are not whole pieces."),
    "fumen_unbuildable": N_("The computer finds no order of pieces that builds that page."),
    "too_busy": N_("The server is busy. Try again in a moment."),
    "bad_board": N_("That is no board. Part of the link may be missing."),
    "empty_board": N_("Put a tile on the board first."),
}


def position_problem(error: SetupError) -> str:
    return _(_POSITION_PROBLEMS[error.code]) if error.code in _POSITION_PROBLEMS else str(error)


def game_name(game: str) -> str:
    return _(_GAMES[game])


def mode_name(mode: str) -> str:
    return _(_MODES[mode])


def mode_line(game: str, mode: str) -> str:
    return _(_LINES[f"{game}/{mode}"])


def formats() -> dict[str, dict[str, object]]:
    """What the page says of each format that a room can play, by its mode."""
    return {
        mode: {
            "game": game_name(title.name),
            "name": mode_name(mode),
            "line": mode_line(title.name, mode),
            "attack": rules.has_attack,
        }
        for title in catalog.TITLES.values()
        for mode, rules in title.room_modes.items()
    }


def number(value: int) -> str:
    return format_decimal(value, locale=language())


def day(when: date | str) -> str:
    when = date.fromisoformat(when) if isinstance(when, str) else when
    today = date.fromisoformat(site().hall.services.today)
    if word := {0: _("today"), 1: _("yesterday")}.get((today - when).days):
        return word
    if when.year == today.year:
        return format_skeleton("MMMd", datetime(when.year, when.month, when.day), locale=language())
    return format_date(when, locale=language())


def month(month: str) -> str:
    return format_skeleton("yMMMM", datetime.strptime(month, "%Y-%m"), locale=language())


def moment(wall: float, with_time: bool = False) -> str:
    when = datetime.fromtimestamp(wall)
    return f"{day(when.date())} {when:%H:%M}" if with_time else day(when.date())
