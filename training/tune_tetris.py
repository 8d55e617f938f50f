"""Tunes the weights of the Tetris bot, and writes them where the game reads them.

    python -m training.tune_tetris --generations 60

It needs training/requirements.txt beside the project's own, and about eleven minutes of one core.

An evolution strategy plays a narrow search on the bot's own compiled code, alone and under
garbage, and moves toward the weights that attack most without dying. It starts from FIRST_GUESS.
"""

import argparse
import json
import time
from pathlib import Path

import numpy as np
from numba import njit

import games
from games.tetris.bot.bits import CELLS, ROW
from games.tetris.bot.futures import (
    BACK_TO_BACK,
    COMBO,
    DOOM,
    FIRST_MOVE,
    HELD,
    NOTHING,
    PROMISE,
    WELL,
    Future,
    Outlook,
)
from games.tetris.bot.weights import WEIGHTS_FILE, Weights
from games.tetris.well import WIDTH
from training.compiled_tetris import COMPILED, Wide

FIRST_GUESS = Weights(
    height=-0.05,
    high=-0.04,
    cell=0.0,
    middle=0.0,
    side=0.02,
    hole=-0.6,
    overhang=0.3,
    hole_row=-1.2,
    burden=-0.1,
    transition=-0.1,
    step=-0.08,
    cliff=-0.08,
    high_cliff=0.0,
    shaft=0.0,
    deep_shaft=-0.1,
    ready_row=0.35,
    notch=0.2,
    ready_notch=0.4,
    slot=1.8,
    single_slot=2.2,
    double_slot=2.8,
    slot_gap=-0.1,
    slot_wait=-0.08,
    back_to_back=1.0,
    held_t=0.5,
    held_i=0.2,
    attack=1.0,
    single=-1.2,
    double=-2.0,
    triple=-2.4,
    quad=-0.8,
    mini_spin=-1.2,
    spin_single=-1.5,
    spin_double=0.0,
    spin_triple=0.0,
    combo=0.1,
    wasted_t=-1.2,
    landing_height=-0.04,
)
BEAM_WIDTH, BEAM_DEPTH = 5, 5
POPULATION, PARENTS = 32, 10
PIECES = 500  # in each game
PRESSURES = (0.0, 0.0, 0.45)  # a game for each: rows of garbage for each piece
DEATH = 20  # rows of attack that a top-out costs
SPREAD, LAST_SPREAD = 0.35, 0.15  # of a trial, as a share of each weight's scale
LEAST_SCALE = 0.06

_successors, _attack_of = COMPILED["successors"], COMPILED["attack_of"]
_landings, _choices, _after = COMPILED["landings"], COMPILED["choices"], COMPILED["after"]
_full_rows = COMPILED["full_rows"]
_EMPTY, _FULL_ROW = Wide(0), CELLS & (1 << ROW) - 1


@njit
def _narrowed(futures: list[Future]) -> list[Future]:
    """As in the bot's search, whose sorting and dictionary would be slow here."""
    promises = np.array([-future[PROMISE] for future in futures])
    beam = futures[:0]
    for _ in range(min(BEAM_WIDTH, len(futures))):
        best = promises.argmin()
        beam.append(futures[best])
        promises[promises == promises[best]] = np.inf
    return beam


@njit
def _best_move(now: Future, outlook: Outlook) -> tuple[Future, int]:
    """The position after the best move, and the attack that the move makes."""
    firsts, attacks = [now][:0], [0][:0]
    for choice in _choices(outlook.queue, now[HELD], 0):
        places = _landings(now[WELL], choice[0], False)
        for (cells, spin), future in zip(places, _after(now, choice, places, outlook)):  # noqa: B905
            rows = _full_rows(now[WELL] | cells).bit_count()
            back_to_back = now[BACK_TO_BACK] and future[BACK_TO_BACK]
            attack = _attack_of(rows, spin, back_to_back, now[COMBO], not future[WELL])
            attacks.append(attack if rows else 0)
            firsts.append(future[:FIRST_MOVE] + (len(firsts),))  # noqa: RUF005
    beam = _narrowed(firsts)
    for _ in range(BEAM_DEPTH - 1):
        futures, is_settled = beam[:0], True
        for future in beam:
            is_settled &= future[FIRST_MOVE] == beam[0][FIRST_MOVE]
        if is_settled:
            break
        for future in beam:
            futures.extend(_successors(future, outlook))
        beam = _narrowed(futures)
    return firsts[beam[0][FIRST_MOVE]], attacks[beam[0][FIRST_MOVE]]


@njit
def play(weights: Weights, kinds: np.ndarray, garbage: np.ndarray, holes: np.ndarray) -> np.ndarray:
    """The attack and the top-outs of one game, which starts afresh after each top-out."""
    start = (0.0, 0.0, _EMPTY, NOTHING, 0, False, 0, 0, 0, 0)
    now, dealt, attack, deaths = start, 0, 0, 0
    for turn in range(len(garbage)):
        shown = kinds[dealt:]
        queue = (shown[0], shown[1], shown[2], shown[3], shown[4], shown[5])
        future, sent = _best_move(now, Outlook(queue, weights, True, True, False))
        _, earned, well, held, taken, back_to_back, combo, waiting, risen, _ = future
        attack += sent
        dealt += taken
        for row in range(risen):
            well = well << ROW | _FULL_ROW ^ 1 << holes[turn, row // 4]
        now = (0.0, 0.0, well, held, 0, back_to_back, combo, waiting + garbage[turn], 0, 0)
        if earned < DOOM / 2:
            now, deaths = start, deaths + 1
    return np.array([attack, deaths])


def deal(chance: np.random.Generator, pressure: float) -> tuple[np.ndarray, ...]:
    kinds = np.concatenate([chance.permutation(7) for _ in range(PIECES // 3)])
    sizes = chance.choice([1, 2, 4, 5, 5, 6], PIECES)
    garbage = sizes * (chance.random(PIECES) < pressure / sizes.mean())
    return kinds, garbage, chance.integers(WIDTH, size=(PIECES, 3))


def tune(generations: int, output: Path) -> None:
    chance = np.random.default_rng(1)
    mean = np.array(FIRST_GUESS)
    scale = np.maximum(np.abs(mean), LEAST_SCALE)
    scale[Weights._fields.index("attack")] = 0  # the unit of all the others
    shares = np.log(PARENTS + 0.5) - np.log(np.arange(1, PARENTS + 1))
    shipped = mean
    for generation, spread in enumerate(np.geomspace(SPREAD, LAST_SPREAD, generations), 1):
        deals = [deal(chance, pressure) for pressure in PRESSURES]
        nudges = chance.normal(size=(POPULATION // 2, len(mean))) * spread
        nudges *= np.where(scale, np.maximum(scale, np.abs(mean)), 0)
        trials = mean + np.concatenate([nudges, -nudges])
        results = np.array([[play(Weights(*trial), *each) for each in deals] for trial in trials])
        attack, deaths = results[..., 0], results[..., 1]
        best = np.argsort((DEATH * deaths - attack).sum(axis=1))[:PARENTS]
        mean = np.average(trials[best], axis=0, weights=shares)
        shipped = 0.75 * shipped + 0.25 * mean  # the mean wanders, so ship its recent average
        named = dict(zip(Weights._fields, shipped.round(3).tolist(), strict=True))
        output.write_text(json.dumps(named, indent=2) + "\n")
        print(
            f"{generation}: attack a piece {(attack.mean(axis=0) / PIECES).round(3)},",
            f"top-outs {deaths.mean(axis=0).round(2)}, {time.process_time():.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--output", type=Path, default=Path(games.__file__).parent / WEIGHTS_FILE)
    options = parser.parse_args()
    tune(options.generations, options.output)
