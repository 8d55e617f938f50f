"""Rounds between bots of any rating, and bots that are rated as if they were people."""

from itertools import count
from math import log10
from random import Random
from statistics import fmean

from games import catalog
from games.core.autopilot import Autopilot
from games.core.engine import BOT_RATINGS, RATING_PER_LEVEL, level_for_round
from games.core.keys import HOME, RIGHT, SPACE, UP
from games.core.rating import FIRST_OPPONENT, Rating, after_round
from tests.support.bots import play_out
from tests.support.exercises import planner_of
from tests.support.matches import best_keys, start

FORMATS = {"2048": "2048/race", "tetris": "tetris/versus"}
MS_PER_SLOW_PIECE = 4000
CARELESS_SHARE = 0.25


def places(game, ratings, seed):
    match = start(FORMATS[game], f"{seed} {ratings}", seats=len(ratings))
    chance = Random(match.setup.seed)
    levels = [level_for_round(each, chance) for each in ratings]
    play_out(match, catalog.TITLES[game].engine, planner_of(game), levels, luck=seed)
    return match.places


def career(game, strength, seed):
    """Yields, without end, the rating after each round against its own level, and the place."""
    rating, opponent = Rating(), FIRST_OPPONENT
    for number in count():
        result = places(game, (strength, opponent), 1000 * seed + number)
        rating, _ = after_round([rating, Rating(opponent, 0)], result)
        opponent = min(max(rating.shown, BOT_RATINGS[0]), BOT_RATINGS[-1])
        yield rating.shown, result


def slow_beginner_against_the_lowest(seed):
    """A piece every four seconds, and one in four anywhere at all. Returns the match."""
    match, chance = start("tetris/versus", str(seed), seats=2), Random(seed)
    person, engine = match.games[0], catalog.TITLES["tetris"].engine
    pilot = Autopilot(engine.observer, match.games[1], BOT_RATINGS[0] / RATING_PER_LEVEL, seed)
    next_piece_at = MS_PER_SLOW_PIECE
    while not match.finished:
        if pilot.due_at is None:
            asked = pilot.ask(match.now)
            pilot.follow(asked, planner_of("tetris").plan(*asked[:2]), match.now)
        match.advance(min(pilot.due_at, next_piece_at))
        if match.finished:
            break
        if match.now == next_piece_at:
            next_piece_at += MS_PER_SLOW_PIECE
            anywhere = [*[UP] * chance.randrange(4), HOME, *[RIGHT] * chance.randrange(9), SPACE]
            for key in anywhere if chance.random() < CARELESS_SHARE else best_keys(person):
                match.press(0, key)
        elif (key := pilot.take_key()) is not None:
            match.press(1, key)
    return match


def errors_in_a_room(players, rounds, seed):
    """After each round, the mean error among made-up players whose strengths are 800 to 1200."""
    chance, ratings = Random(seed), [Rating()] * players
    strengths = [800 + 400 * number / (players - 1) for number in range(players)]
    for _ in range(rounds):
        # With this spread, 400 points more is ten times as likely to win.
        forms = [each - 400 * log10(chance.expovariate(1)) for each in strengths]
        ratings = after_round(ratings, [sum(other > each for other in forms) for each in forms])
        yield fmean(abs(r.mean - s) for r, s in zip(ratings, strengths, strict=True))
