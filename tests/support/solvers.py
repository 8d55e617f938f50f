"""Made-up players of known skill, who solve tactics by chance."""

from random import Random
from typing import NamedTuple

from games.learning.tactics import tactics
from games.play.learning.learner import Learner

SKILLS = (700, 1200, 1700)
SETTLED_AFTER = 20


class Career(NamedTuple):
    skill: int
    rating: int  # after 20 tactics
    later: list[bool]  # whether each of the next 15 was solved


def careers(world, game, players):
    """Each tactic is truly up to 200 points harder or easier than its estimate."""
    chance = Random(1)
    hardness = {k: each.estimate + chance.uniform(-200, 200) for k, each in tactics(game).items()}

    def attempt(learner, skill):
        tactic = learner.next_id()
        is_solved = chance.random() < 1 / (1 + 10 ** ((hardness[tactic] - skill) / 400))
        learner.count_try(tactic, is_solved, is_hinted=False)
        return is_solved

    for number in range(players):
        skill = SKILLS[number % len(SKILLS)]
        learner = Learner(world.hall.services, world.player(f"player {number}"), game)
        for _ in range(SETTLED_AFTER):
            attempt(learner, skill)
        yield Career(
            skill, learner.record.rating.shown, [attempt(learner, skill) for _ in range(15)]
        )


def share_in_order(found):
    """Of the pairs of players whose skills are one step apart."""
    step = SKILLS[1] - SKILLS[0]
    pairs = [(a, b) for a in found for b in found if b.skill - a.skill == step]
    return sum(a.rating < b.rating for a, b in pairs) / len(pairs)
