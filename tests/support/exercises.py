"""Playing an exercise by the real rules: by its hints, or blindly."""

from functools import cache

from games import catalog
from games.core.keys import DOWN, ENTER, LEFT, RIGHT, SPACE, UP
from games.tetris.fumen.writer import write
from tests.support.bots import as_sent, read_data

KNOWN_FUMEN = (
    "v115@pgD8FeilCeh0R4zhAeBtxwQpH8AeA8AeA8RpN8AeA8?JeAgWYAFLDmClcJSAVjrSAVG88AYe88A5taPCvhAAAPDA0z"
    "?zCA"
)
_CIRCLE = (LEFT, UP, RIGHT, DOWN)
# Made by tetris-fumen: garbage that rises, a piece that does not lock, a quiz, and a mirror.
FIVE_PAGES = (
    "v115@RhhlHeB8R4FeD8AeE8xQYuAlPJ6AU078Aw3y2Bi4i9?BJ4y2BPzUABFoo2Al/SSBTGEfEE4k2AFbcRAFmAAAvhDT"
    "lD?N+toAFLDmClcJSAVjrSAVG88AYe88AZ3XSATD88AQ+brDuo?o2ATJ2JEfSFAAA"
)
BLIND_CYCLES = {
    "2048": [(_CIRCLE * 2)[n : n + 4][::way] for n in range(4) for way in (1, -1)],
    "tetris": [(SPACE,)],
}


@cache
def planner_of(game):
    return catalog.TITLES[game].engine.make_planner(read_data)


def begin(exercise, exercise_id="test"):
    match = catalog.start(catalog.TITLES[exercise.game].exercise_setup(exercise_id, exercise))
    match.press(0, ENTER)
    return match


def hint(match):
    game = catalog.rule_set(match.setup.rules).title
    engine = catalog.TITLES[game].engine
    seen = as_sent(engine, engine.observer.observe(match.games[0], 0))
    return planner_of(game).solve(seen, match.remaining_goal).keys


def play(match, keys):
    """Returns the outcome."""
    for key in keys:
        match.press(0, key)
    return match.ending


def follow_hints(match):
    """Returns the keys of each turn."""
    turns = []
    while not match.finished and (keys := hint(match)):
        turns.append(keys)
        play(match, keys)
    return turns


def is_beyond_blind_play(exercise, exercise_id):
    """Where the task is to choose one slide, exactly one must do."""
    if exercise.goal.kind == "safe":
        return [play(begin(exercise), [key]) for key in _CIRCLE].count("solved") == 1
    tries = (each * 4 * exercise.goal.turns for each in BLIND_CYCLES[exercise.game])
    return all(play(begin(exercise, exercise_id), keys) != "solved" for keys in tries)


def hint_for(world, peer):
    peer.ask_hint()
    world.think()
    return peer.inbox[-1]


def by_hints(world, peer):
    while not peer.snapshot["exercise"]["verdict"]:
        peer.press(*hint_for(world, peer)["keys"])
    return peer.snapshot["exercise"]


def drawn(*rows, comment=""):
    """A fumen of one page."""
    return write([([*rows], None)], comment)
