"""What decides a match, short of its inputs. Each title adds its own options."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct

MAX_SEATS = 48
SMALL_FIELD = 16  # the most players who can all keep an eye on each other
MAX_ATTACK_PERCENT = 200

Options = Mapping[str, Any]  # as they came from outside, not checked yet


class SetupError(ValueError):
    """A game cannot start this way. The text names the cause."""

    def __init__(self, text: str, code: str = "bad_message") -> None:
        super().__init__(text)
        self.code = code


class UnknownRulesError(SetupError):
    """A setup names rules that only a newer version has."""


class Entrant(Struct, frozen=True):
    """The terms on which one player enters a round. A rule set takes those that it has."""

    attack: int = 100  # percent of what they would send
    shield: int = 0  # percent of what they would receive that is kept off
    team: int | None = None


class Goal(Struct, frozen=True, omit_defaults=True):
    """What an exercise asks for. Each title has its own kinds and rules."""

    kind: str
    amount: int = 1  # such as the tile to make, or the rows to clear
    turns: int = 1
    rules: tuple[str, ...] = ()  # breaking one ends the try
    outline: tuple[str, ...] = ()  # the bottom rows, with a marked tile or where pieces may go
    has_chance: bool = False  # new tiles or further pieces come, as in a game
    done: int = 0  # how much of the amount there is already
    # Where it asks for a better move than the one played, as `Game.last_move` numbers them.
    played: int = 0
    solution: tuple[int, ...] = ()  # the best
    good: tuple[int, ...] = ()  # all that solve it
    better: tuple[int, ...] = ()  # and those that only come nearer


class Setup(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a match begins. It is stored, so a field's name and default never change."""

    rules: str
    seed: str
    practice: bool = False  # something was chosen, if only the seed
    seats: int = 1
    day: str = ""  # of a daily
    challenge: str = ""  # the id of the replay that it is played against
    duel: str = ""  # the id of the one that it is dealt for
    forked: bool = False  # it carries on from a replay of a daily, and is no attempt at it
    inherited: tuple[int, int] | None = None  # the inputs and milliseconds that a replay gave it
    exercise: str = ""  # its id
    goal: Goal | None = None  # of an exercise
    theme: str = ""  # of a tactic, if the player asked for one
    shown: bool = False  # the computer plays the exercise, so solving it proves nothing

    choices: ClassVar[frozenset[str]] = frozenset({"seed"})  # the fields that a client may set

    @classmethod
    def read(cls, fields: Options) -> Self:
        """The one way in, from a socket, the database or a file."""
        try:
            return msgspec.convert(fields, cls)
        except msgspec.ValidationError as error:
            raise SetupError(str(error)) from None

    @classmethod
    def spell_out(cls, options: Options) -> Options:
        """Replace a client's shorthand with the fields that it stands for."""
        return options

    @classmethod
    def size_implied_by(cls, options: Options) -> int | None:
        return None

    @property
    def board_size(self) -> int | None:
        return None

    @property
    def is_dealt_by_seed(self) -> bool:
        """Whether the seed alone would give a friend the same start."""
        return True

    @property
    def has_chance(self) -> bool:
        """Whether more is dealt than what the setup gives."""
        return self.goal is None or self.goal.has_chance

    @property
    def is_practice(self) -> bool:
        return self.practice or bool(self.challenge or self.duel) or not self.is_dealt_by_seed

    @property
    def has_round_terms(self) -> bool:
        """Whether it has any of what `for_round` adds."""
        return self.seats != 1

    def for_round(self, seed: str, entrants: Sequence[Entrant]) -> Self:
        """The same for these players, by seat."""
        return msgspec.structs.replace(self, seed=seed, seats=len(entrants))
