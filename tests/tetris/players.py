"""Ways to play a whole game of Tetris, for the tests and the benchmark of its review."""

from random import Random

from games.core.keys import ENTER, HOME, LEFT, RIGHT, SPACE, UP
from games.tetris.bot import ENGINE
from games.tetris.bot.bits import from_rows, shadow_of
from tests.support.bots import play_out
from tests.support.matches import best_keys
from tests.support.reviews import recorded
from tests.tetris.stacking import PLANNER, sight_of

MS_PER_PIECE = 300


def hinted(match, chance):
    return PLANNER.hint(sight_of(match)).keys


def tidy(match, chance):
    """Keeps the stack flat and clears rows as they come, as the hint does in a sprint."""
    observation = sight_of(match)
    observation.aim = "lines"
    return PLANNER.hint(observation).keys


def beginner(match, chance):
    """The same with no hold and no preview."""
    return best_keys(match.games[0])


def at_random(match, chance):
    return [*[UP] * chance.randrange(4), HOME, *[RIGHT] * chance.randrange(9), SPACE]


def play(player, mode="marathon", seed=0, pieces=100, **options):
    match = recorded(f"tetris/{mode}", seed, **options)
    match.press(0, ENTER)
    chance = Random(seed)
    while not match.finished and match.games[0].pieces < pieces:
        for key in player(match, chance):
            match.press(0, key)
        match.advance(match.now + MS_PER_PIECE)
    return match


def play_as_level(level, mode="marathon", seed=0, pieces=100):
    match = recorded(f"tetris/{mode}", seed)
    match.press(0, ENTER)
    play_out(match, ENGINE, PLANNER, [level], seed, lambda: match.games[0].pieces >= pieces)
    return match


def duel(levels, seed=0, mode="versus"):
    match = recorded(f"tetris/{mode}", seed, seats=len(levels))
    play_out(match, ENGINE, PLANNER, levels, seed)
    return match


def covered(game):
    well = from_rows(game.well.stack)
    return (shadow_of(well) ^ well).bit_count()


def play_with_a_misdrop(seed, pieces=60):
    """A level 5 bot's game, in which one piece goes a column too far and makes a hole.

    Returns the match and that piece's index.
    """
    match = play_as_level(5, seed=seed, pieces=Random(seed).randrange(5, pieces - 15))
    game = match.games[0]
    while True:
        *steering, drop = tidy(match, None)
        hinted_cells = PLANNER.hint(sight_of(match)).cells
        before, index = covered(game), game.pieces
        for key in (*steering, (LEFT, RIGHT)[(seed + index) % 2], drop):
            match.press(0, key)
        is_by_luck_the_hint = game.last_lock.piece.cells(-game.hidden_rows) == hinted_cells
        if covered(game) > before and not is_by_luck_the_hint:
            break
    play_out(match, ENGINE, PLANNER, [5], seed, lambda: game.pieces >= pieces)
    return match, index
