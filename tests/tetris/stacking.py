"""Ways to set the Tetris bot to work and watch it, for its tests and its benchmarks."""

from random import Random

from games.core.keys import ENTER, LEFT, RIGHT
from games.core.match import Match
from games.tetris.bot import ENGINE
from games.tetris.bot.observation import fingerprint_of
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup
from games.tetris.well import WIDTH
from tests.support.bots import as_sent, play_out, read_data

PLANNER = ENGINE.make_planner(read_data)
LATE_MS = 10


def endless(seed, gravity_level=1, **options):
    """A begun game without a goal, which stays at one level."""
    setup = TetrisSetup("endless", seed, **options)
    match = Match(setup, [ModernTetris(Rules(), setup)])
    match.games[0].level = gravity_level
    match.press(0, ENTER)
    return match


def sight_of(match, seat=0):
    return as_sent(ENGINE, ENGINE.observer.observe(match.games[seat], match.now))


def on_lock(game, tell):
    """Have `tell` called with each piece, just before it locks."""
    lock = game.well.lock

    def watched(piece):
        tell(piece)
        return lock(piece)

    game.well.lock = watched


def attacks_of(game):
    """A list that gains each attack of the game, whether it cancels garbage or is sent."""
    attacks, attack = [], game.garbage.attack

    def watched(rows):
        attacks.append(rows)
        attack(rows)

    game.garbage.attack = watched
    return attacks


class Witness:
    """Stands in for the brain, and compares where pieces lock with where it meant them to."""

    def __init__(self):
        self.pieces = self.as_first_planned = self.as_last_planned = self.retries = 0
        self._aims = []

    def plan(self, observation, params):
        steps = PLANNER.plan(observation, params)
        self.retries += bool(self._aims)
        self._aims.append(steps[-1].fingerprint)
        return steps

    def watch(self, match, level, pieces, luck, strays=0.0):
        """Play that many pieces at most, under garbage and with late keys.

        `strays` is the chance, before each key, that a shift which nobody planned comes first.
        """
        game, chance = match.games[0], Random(luck)
        self._aims = []

        def locking(piece):
            if self._aims:
                ended = fingerprint_of(game.pieces, game.can_hold, piece)
                self.pieces += 1
                self.as_first_planned += ended == self._aims[0]
                self.as_last_planned += ended == self._aims[-1]
            self._aims = []
            if chance.random() < 0.08:
                game.garbage.waiting += [chance.randrange(WIDTH)] * chance.randint(1, 4)

        def late_ms():
            if chance.random() < strays:
                match.press(0, chance.choice((LEFT, RIGHT)))
            return chance.randint(0, LATE_MS)

        on_lock(game, locking)
        play_out(match, ENGINE, self, [level], luck, lambda: game.pieces >= pieces, late_ms)
