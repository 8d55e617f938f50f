"""The levels: how far each looks, how quick their hands are, and what they get wrong."""

from dataclasses import dataclass, replace
from random import Random

from games.core.engine import levels_around
from games.tetris.bot.routes import MOST_KEYS, QUICKEST_MS
from games.tetris.bot.search import Beam

_UNEVENNESS = 0.3  # of each pause, as the deviation of its logarithm
_HESITATION = 2.5  # times the usual look at a piece


@dataclass(frozen=True)
class Skill:
    """How well and how quickly one level plays."""

    beam: Beam
    look_ms: int = 0  # from seeing a piece to its first key
    key_ms: int = 0  # between keys
    holds: bool = True
    spins: bool = True  # builds for T-spins
    tucks: bool = True  # slides pieces under overhangs
    quads: bool = True  # saves rows for a quad, and does not just clear them as they come
    misjudgement: float = 0  # how far off its opinion of a landing is, in rows of attack
    misdrops: float = 0  # the share of pieces that end one column off
    hesitations: float = 0  # the share of pieces that it stares at

    def pauses(self, chance: Random, has_looked: bool) -> list[int]:
        """The wait before each key of a turn, for as many keys as one can have."""
        look_ms = self.look_ms * (_HESITATION if chance.random() < self.hesitations else 1)
        usual = [self.key_ms if has_looked else look_ms] + [self.key_ms] * (MOST_KEYS + 1)
        return [max(round(ms * chance.lognormvariate(0, _UNEVENNESS)), QUICKEST_MS) for ms in usual]


FULL_STRENGTH = Skill(Beam(15, 6), look_ms=110, key_ms=50)
SKILLS: dict[float, Skill] = {
    # It tops out by itself, and sooner than a beginner who takes their time.
    0.5: Skill(
        Beam(1, 1),
        look_ms=1400,
        key_ms=450,
        holds=False,
        tucks=False,
        spins=False,
        quads=False,
        misjudgement=4,
        misdrops=0.5,
        hesitations=0.15,
    ),
    1: Skill(
        Beam(1, 1),
        look_ms=1400,
        key_ms=450,
        holds=False,
        tucks=False,
        spins=False,
        quads=False,
        misjudgement=0.3,
        misdrops=0.06,
        hesitations=0.15,
    ),
    2: Skill(
        Beam(1, 1),
        look_ms=640,
        key_ms=215,
        tucks=False,
        spins=False,
        misjudgement=0.15,
        misdrops=0.03,
        hesitations=0.1,
    ),
    3: Skill(
        Beam(2, 2),
        look_ms=440,
        key_ms=150,
        spins=False,
        misjudgement=0.15,
        misdrops=0.025,
        hesitations=0.08,
    ),
    4: Skill(
        Beam(2, 2), look_ms=270, key_ms=102, misjudgement=0.1, misdrops=0.006, hesitations=0.05
    ),
    5: Skill(Beam(3, 3), look_ms=165, key_ms=68, misdrops=0.002, hesitations=0.03),
    6: Skill(Beam(6, 5), look_ms=112, key_ms=50),
}


def skill_at(level: float) -> Skill:
    """Between two levels, it has the nearer one's technique, and a pace and slips in between."""
    below, above, share = levels_around(level, [*SKILLS])
    lower, upper = SKILLS[below], SKILLS[above]

    def between(name: str) -> float:
        low, high = getattr(lower, name), getattr(upper, name)
        return float(low * (high / low) ** share if low and high else low + (high - low) * share)

    return replace(
        upper if share > 0.5 else lower,
        look_ms=round(between("look_ms")),
        key_ms=round(between("key_ms")),
        misjudgement=between("misjudgement"),
        misdrops=between("misdrops"),
        hesitations=between("hesitations"),
    )
