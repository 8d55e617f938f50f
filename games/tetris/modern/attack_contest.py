"""What versus and battle share: sides, handicaps, garbage between players, and knockouts."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from games.core import keys
from games.core.match import Contest
from games.core.rng import Stream
from games.core.round_events import Figures
from games.core.setup import MAX_ATTACK_PERCENT, SMALL_FIELD, SetupError
from games.tetris.modern.game import ModernTetris
from games.tetris.modern.garbage import Garbage
from games.tetris.modern.rules import Rules
from games.tetris.setup import TetrisSetup
from games.tetris.well import WIDTH

G = TypeVar("G", bound=ModernTetris)


class AttackContest(Contest[G]):
    """A round in which sides send each other garbage. A side is a team, or one player."""

    def __init__(
        self, rules: Rules, setup: TetrisSetup, make: Callable[[Rules, TetrisSetup, Garbage], G]
    ) -> None:
        self._sides, self._has_teams = _sides(setup), len(set(setup.teams)) > 1
        games = [make(rules, setup, garbage) for garbage in _garbage(setup, self._sides)]
        super().__init__(setup, games, rules.round_ms)
        seats = range(setup.seats)
        self._mates = [[each for each in seats if self._sides[each] == own] for own in self._sides]
        self.has_handicap = any(each != 100 for each in setup.attack) or any(setup.shield)
        self._holes = Stream(setup.seed, "garbage")
        self._last_target = list(seats)
        self._last_hit: dict[int, tuple[int, int]] = {}  # by target: the attacker, and when
        self._sent = [0] * setup.seats
        self._aimed_at = [0] * setup.seats  # rows, before any shield
        self._knockouts = [0] * setup.seats
        for seat in seats:
            self.press(seat, keys.ENTER)

    def figures(self, seat: int) -> Figures:
        return Figures(
            knockouts=self._knockouts[seat], sent=self._sent[seat], pace=self._pace(seat)
        )

    def team_of(self, seat: int) -> int | None:
        return self._sides[seat] if self._has_teams else None

    def _may_win(self, seat: int) -> bool:
        return super()._may_win(seat) or self.games[seat].rules.leavers_keep_their_place

    def _is_side_in(self, seat: int) -> bool:
        return any(mate not in self.ended_at for mate in self._mates[seat])

    @property
    def _sides_in(self) -> int:
        return len({side for seat, side in enumerate(self._sides) if seat not in self.ended_at})

    def _after_change(self, seat: int) -> None:
        garbage = self.games[seat].garbage
        if garbage.outgoing:
            self._send(seat, garbage.outgoing)
            garbage.outgoing = 0
        super()._after_change(seat)

    def _after_out(self, seat: int) -> None:
        if seat in self.withdrawn:
            super()._after_out(seat)
        else:
            self._after_top_out(seat)

    def _after_top_out(self, seat: int) -> None:
        attacker, hit_at = self._last_hit.get(seat, (None, 0))
        if attacker is None or self.now - hit_at > self.games[seat].rules.knockout_within_ms:
            self._add_event("out", seat)
        else:
            self._knockouts[attacker] += 1
            self._add_event("out", seat, attacker)

    def _send(self, attacker: int, rows: int) -> None:
        target = self._next_target(attacker)
        if target is None:
            return
        self._last_target[attacker] = target
        self._aimed_at[target] += rows
        if arrived := self.games[target].garbage.receive(rows, self._holes.pick(range(WIDTH))):
            self._sent[attacker] += arrived
            self._last_hit[target] = (attacker, self.now)
            self._add_event("attack", target, attacker, arrived)
            self.changed.add(target)

    def _next_target(self, attacker: int) -> int | None:
        """Surviving opponents take it in turn.

        In a large field no turn would come round, and whoever sits next to a strong player would
        get the most. There it goes to the first of those who have had the fewest rows.
        """
        count, side = len(self.games), self._sides[attacker]
        seats = ((self._last_target[attacker] + step) % count for step in range(1, count + 1))
        targets = (e for e in seats if self._sides[e] != side and not self.games[e].finished)
        if count <= SMALL_FIELD:
            return next(targets, None)
        return min(targets, key=self._aimed_at.__getitem__, default=None)


def _sides(setup: TetrisSetup) -> tuple[int, ...]:
    if setup.teams and (len(setup.teams) != setup.seats or not set(setup.teams) <= {0, 1}):
        raise SetupError("teams must be 0 or 1 for each player")
    return setup.teams if len(set(setup.teams)) > 1 else tuple(range(setup.seats))


def _garbage(setup: TetrisSetup, sides: tuple[int, ...]) -> list[Garbage]:
    """Each seat's. A smaller team's attack is scaled up by the ratio of the sizes."""
    attacks = _shares("attack", setup.attack or (100,) * setup.seats, MAX_ATTACK_PERCENT, setup)
    shields = _shares("shield", setup.shield or (0,) * setup.seats, 100, setup)
    sizes = Counter(sides)
    return [
        Garbage(attack * max(sizes.values()) / sizes[side], 1 - shield)
        for attack, shield, side in zip(attacks, shields, sides, strict=True)
    ]


def _shares(name: str, percents: tuple[int, ...], most: int, setup: TetrisSetup) -> list[Fraction]:
    if len(percents) != setup.seats or not all(0 <= each <= most for each in percents):
        raise SetupError(f"{name} must be 0 to {most} percent for each player")
    return [Fraction(each, 100) for each in percents]
