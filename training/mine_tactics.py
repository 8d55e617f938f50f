"""Mines the tactics from the computer's own games, and writes them where the server reads them.

    python -m training.mine_tactics 2048
    python -m training.mine_tactics tetris

It needs only the project's own requirements. Each takes five to ten minutes of one core.
Every game is seeded, so the same code writes the same files.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec

import games
from games import catalog
from games.core import keys
from games.core.engine import Planner
from games.core.exercise import SOLVED, ExerciseMatch
from games.core.game import Game
from games.core.title import Title
from games.learning.tactics import Tactic, path_of
from training import tactics_2048, tactics_tetris
from training.tactic_candidates import Candidate, Miner, Turn

MINERS: dict[str, Miner] = {"2048": tactics_2048.MINER, "tetris": tactics_tetris.MINER}
MOST_GAMES = 3000
MOST_IDEAS = 5000  # for one theme and length


class Player(NamedTuple):
    """A title's computer player, which presses its keys with no time between them."""

    title: Title
    planner: Planner

    def game(self, mode: str, turn: Turn, seed: int, turns: int) -> Iterator[Game]:
        """The game before each of its turns."""
        title, chance = self.title, Random(seed)
        match = catalog.start(title.setup(title.variant(mode), f"tactics {seed}", {}))
        game = match.games[0]
        match.press(0, keys.ENTER)
        while game.status == "playing" and game.turns < turns:
            yield game
            observation = title.engine.observer.observe(game, 0)
            for key in turn(self.planner, observation, chance):
                match.press(0, key)

    def prove(self, tactic: Tactic) -> list[int] | None:
        """The keys of the hints, if following them solves it by the real rules."""
        match, pressed = self.start(tactic), []
        while not match.finished:
            observation = self.title.engine.observer.observe(match.games[0], 0)
            if not (turn := self.planner.solve(observation, match.remaining_goal).keys):
                return None
            pressed += [key for key in turn if match.press(0, key)]
        return pressed if match.ending == SOLVED else None

    def solves_blindly(self, tactic: Tactic, cycle: tuple[int, ...]) -> bool:
        match = self.start(tactic)
        for key in cycle * 4 * tactic.goal.turns:
            match.press(0, key)
        return match.ending == SOLVED

    def start(self, tactic: Tactic) -> ExerciseMatch:
        exercise = tactic.exercise(self.title.name)
        match = catalog.start(self.title.exercise_setup(tactic.id, exercise))
        match.press(0, keys.ENTER)
        return match


def mine(player: Player, miner: Miner, report: Callable[[str], None]) -> list[Tactic]:
    found: list[Tactic] = []
    wanted = Counter(miner.quotas)
    for seed in range(MOST_GAMES):
        mode, turn = miner.games[seed % len(miner.games)]
        positions = player.game(mode, turn, seed, miner.turns_per_game)
        for candidate in miner.candidates(positions, mode, Random(seed), wanted):
            if tactic := _accepted(player, miner, candidate, found):
                found.append(tactic)
                wanted[tactic.theme, tactic.goal.turns] -= 1
        report(f"game {seed}: {len(found)} found; wanted {dict(+wanted)}")
        if len(found) >= miner.enough:
            break
    make_up(player, miner, found)
    return sorted(found, key=lambda each: (each.estimate, each.id))


def make_up(player: Player, miner: Miner, found: list[Tactic]) -> None:
    """Add to those that were found."""
    for (theme, turns), count in miner.made_up_quotas.items():
        chance = Random(f"{theme} {turns}")
        ideas = (each for _ in range(MOST_IDEAS) for each in miner.make_up(theme, turns, chance))
        for tactic in islice(
            filter(None, (_accepted(player, miner, e, found) for e in ideas)), count
        ):
            found.append(tactic)  # one by one, so that the next is not its twin


def _accepted(
    player: Player, miner: Miner, candidate: Candidate, found: list[Tactic]
) -> Tactic | None:
    tactic = _as_tactic(player.title.name, candidate)
    if any(miner.are_twins(tactic, other) for other in found):
        return None
    cycles = () if tactic.goal.kind == "safe" else miner.blind_cycles
    if any(player.solves_blindly(tactic, cycle) for cycle in cycles):
        return None
    if not (solution := player.prove(tactic)):
        return None
    tactic.solution = solution
    tactic.estimate = int(round(miner.estimate(tactic, candidate.ways), -1))
    return tactic


def _as_tactic(title: str, candidate: Candidate) -> Tactic:
    """Its id comes from what it is, so mining again leaves players' results true."""
    theme, goal, options, _ = candidate
    digest = hashlib.sha256(msgspec.json.encode([goal, options])).hexdigest()
    return Tactic(f"{title}-{digest[:8]}", 0, theme, goal, options, [])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("title", choices=MINERS)
    title = catalog.TITLES[parser.parse_args().title]
    planner = title.engine.make_planner(lambda name: (Path(games.__path__[0]) / name).read_bytes())
    found = mine(Player(title, planner), MINERS[title.name], lambda line: print(line, flush=True))
    path_of(title.name).write_bytes(msgspec.json.Encoder().encode_lines(found))


if __name__ == "__main__":
    main()
